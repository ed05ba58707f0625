//! A question or a message over a screen.

use breadcade_arcade::{Choice, Dialog, text};
use eframe::egui::{
    Align2, Color32, FontId, Frame, Id, Label, Modal, Rect, Stroke, StrokeKind, Ui, UiBuilder,
    Vec2, vec2,
};

use super::View;
use super::plan::{self, SPACE};
use crate::theme;
use crate::widgets::{self, BUTTON_HEIGHT};

const PADDING: f32 = 16.0;
const TITLE_HEIGHT: f32 = 26.0;

pub(super) fn show(ui: &Ui, view: &mut View<'_>, dialog: &Dialog) {
    let screen = ui.ctx().content_rect().shrink(4.0);
    let mut answers = view.offered(|_| true);
    // On a low screen the answers stand in pairs, and need the width.
    let is_low = screen.height() < 130.0 + Sheet::rows_height(answers.len(), 1);
    let width = screen.width().min(if is_low { 560.0 } else { 412.0 });
    let words = ui.painter().layout(
        dialog.text.clone(),
        FontId::proportional(16.0),
        theme::TEXT,
        width - 2.0 * PADDING,
    );
    let score_pitch = (screen.height() / 60.0).min(8.0);
    let score_height = dialog.score.map_or(0.0, |_| score_pitch * 9.0);
    let heading = TITLE_HEIGHT + score_height + words.size().y + 3.0 * SPACE;
    let sheet = Sheet::fit(screen, width, heading, answers.len());
    let sheet = sheet.avoid(View::last_clicked(ui), screen, &mut answers);

    // Each has its own identity, so that none opens at the size of the one before.
    let id = Id::unique(dialog.title);
    let offset = sheet.rect.center() - screen.center();
    let frame = Frame::new().fill(theme::CARD);
    let modal = Modal::new(id)
        .area(Modal::default_area(id).anchor(Align2::CENTER_CENTER, offset))
        .frame(frame.corner_radius(theme::ROUNDING))
        .backdrop_color(Color32::from_black_alpha(165));
    modal.show(ui.ctx(), |ui| {
        let (_, rect) = ui.allocate_space(sheet.rect.size());
        let (edge, side) = (Stroke::new(1.0, theme::EDGE), StrokeKind::Inside);
        ui.painter().rect_stroke(rect, theme::ROUNDING, edge, side);
        let mut inside = rect.shrink(PADDING);
        let mut dot_line = |height, text: &str, meaning: &str, pitch, colour| {
            let row = UiBuilder::new().max_rect(plan::take_top(&mut inside, height));
            (ui.new_child(row))
                .vertical_centered(|ui| widgets::dot_text(ui, text, meaning, pitch, colour));
        };
        let title = dialog.title.to_uppercase();
        dot_line(TITLE_HEIGHT, &title, dialog.title, 3.0, theme::TEXT);
        if let Some(score) = dialog.score {
            let (text, meaning) = (
                score.to_string(),
                text!(view.locale, "window-final-score", score = score),
            );
            dot_line(score_height, &text, &meaning, score_pitch, theme::ACCENT);
        }
        ui.place(
            plan::take_top(&mut inside, words.size().y),
            Label::new(words),
        );
        for (place, answer) in (Sheet { rect, ..sheet }).places().zip(&answers) {
            view.button(ui, place, answer);
        }
    });
}

/// Where a dialog and its answers are.
#[derive(Clone, Copy)]
struct Sheet {
    rect: Rect,
    answers: usize,
    per_row: usize,
}

impl Sheet {
    /// In the middle of `screen`, with one answer to a row if they fit so.
    fn fit(screen: Rect, width: f32, heading: f32, answers: usize) -> Self {
        let with = |per_row| {
            let height = 2.0 * PADDING + heading + Self::rows_height(answers, per_row);
            Self {
                rect: Rect::from_center_size(screen.center(), vec2(width, height)),
                answers,
                per_row,
            }
        };
        let fits = with(1).rect.height() <= screen.height();
        with(if fits { 1 } else { 2 })
    }

    fn rows_height(answers: usize, per_row: usize) -> f32 {
        answers.div_ceil(per_row) as f32 * (BUTTON_HEIGHT + SPACE) - SPACE
    }

    fn places(self) -> impl Iterator<Item = Rect> {
        let inside = self.rect.shrink(PADDING);
        let top = inside.bottom() - Self::rows_height(self.answers, self.per_row);
        let mut rows = inside.with_min_y(top);
        (0..self.answers)
            .step_by(self.per_row)
            .flat_map(move |first| {
                let count = self.per_row.min(self.answers - first);
                plan::divide(plan::take_top(&mut rows, BUTTON_HEIGHT), count)
            })
    }

    /// Keeps a double tap on the button at `asker` from giving a destructive answer. The dialog
    /// moves up or down by as little as will do, and where there is no room its answers trade places.
    fn avoid(self, asker: Option<Rect>, screen: Rect, answers: &mut [Choice]) -> Self {
        let Some(asker) = asker else { return self };
        let slack = ((screen.height() - self.rect.height()) / 2.0) as i16;
        for _ in 0..answers.len() {
            let shifts = (0..=slack.max(0)).flat_map(|shift| [shift, -shift]);
            let mut moved = shifts.map(|shift| Self {
                rect: self.rect.translate(Vec2::DOWN * f32::from(shift)),
                ..self
            });
            let is_safe = |sheet: &Self| {
                let mut places = sheet.places().zip(&*answers);
                !places.any(|(place, answer)| {
                    answer.destructive && place.intersects(asker.expand(2.0))
                })
            };
            if let Some(sheet) = moved.find(is_safe) {
                return sheet;
            }
            answers.rotate_left(1);
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use breadcade_arcade::{Arcade, Forgetful, Options};
    use eframe::egui::{Pos2, pos2};

    use super::*;

    #[test]
    fn at_any_height_no_destructive_answer_stays_under_any_button() {
        let some_choice = Arcade::new(Options::default(), Forgetful)
            .choices()
            .remove(0);
        // Finish now, Don't save and Overwrite, by their place among the answers.
        for (count, destructive) in [(2, 0), (3, 1), (4, 3)] {
            for height in (260..900).step_by(13) {
                let screen = Rect::from_min_size(Pos2::ZERO, vec2(375.0, height as f32));
                for top in (0..height).step_by(7) {
                    let asker =
                        Rect::from_min_size(pos2(0.0, top as f32), vec2(375.0, BUTTON_HEIGHT));
                    let mut answers = vec![some_choice.clone(); count];
                    answers[destructive].destructive = true;
                    let sheet = Sheet::fit(screen, 375.0, 80.0, count).avoid(
                        Some(asker),
                        screen,
                        &mut answers,
                    );
                    for (place, answer) in sheet.places().zip(&answers) {
                        let is_safe = !(answer.destructive && place.intersects(asker));
                        assert!(
                            is_safe && screen.contains_rect(place),
                            "{count}, {height}, {top}"
                        );
                    }
                }
            }
        }
    }
}
