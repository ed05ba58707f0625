//! The list of games.

use std::sync::LazyLock;

use breadcade_arcade::device::Picture;
use breadcade_arcade::{Action, Choice, GAMES, Input};
use eframe::egui::epaint::RectShape;
use eframe::egui::{Align2, FontId, Rect, RichText, Shape, Ui, vec2};

use super::plan::Shape as ScreenShape;
use super::{View, frame};
use crate::paint::canvas::Canvas;
use crate::paint::{bench, dots, field};
use crate::theme::{self, GAP};
use crate::widgets::{self, BUTTON_HEIGHT};

/// Each is taken from a virtual board that was played for a moment, so once is enough.
static POSTERS: LazyLock<Vec<Option<Picture>>> = LazyLock::new(|| {
    GAMES
        .iter()
        .map(|game| Some(game.bench.as_ref()?.poster()))
        .collect()
});

/// The height of a card's words.
const WORDS: f32 = 100.0;

pub(super) fn show(ui: &mut Ui, view: &mut View<'_>) {
    let area = ui.max_rect();
    let per_row = if ScreenShape::of(area) == ScreenShape::Upright && area.width() < 620.0 {
        1
    } else {
        GAMES.len().min(4)
    };
    let column = frame::column(area, (360.0 * per_row as f32).max(440.0));
    let pitch = (column.width() + GAP) / per_row as f32;
    let width = pitch - GAP;
    let size = vec2(
        width,
        if per_row == 1 {
            142.0
        } else {
            (width * 0.7).min(area.height() - WORDS - 90.0).max(56.0) + WORDS
        },
    );
    let logo_pitch = if per_row == 1 {
        5.0
    } else {
        (area.height() / 66.0).clamp(3.0, 11.0)
    };
    let cards = size.y * GAMES.len().div_ceil(per_row) as f32;
    let spare = area.height() - (cards + logo_pitch * 12.0 + 140.0);

    frame::scrolling(ui, column, |ui| {
        ui.add_space((spare / 2.0).max(8.0));
        logo(ui, logo_pitch);
        for row in view
            .offered(|action| matches!(action, Action::Open(_)))
            .chunks(per_row)
        {
            let (_, strip) = ui.allocate_space(vec2(column.width(), size.y + 6.0));
            for (place, choice) in row.iter().enumerate() {
                card(
                    ui,
                    view,
                    Rect::from_min_size(strip.min + vec2(place as f32 * pitch, 0.0), size),
                    choice,
                );
            }
        }
        for quit in view.offered(|action| action == Action::Quit) {
            let (_, strip) = ui.allocate_space(vec2(column.width(), BUTTON_HEIGHT + 12.0));
            view.button(
                ui,
                Rect::from_center_size(strip.center(), vec2(100.0, BUTTON_HEIGHT)),
                &quit,
            );
        }
    });
    if per_row > 1 {
        frame::full_screen_button(ui, view, area);
    }
}

fn logo(ui: &mut Ui, pitch: f32) {
    ui.vertical_centered(|ui| {
        let behind = ui.painter().add(Shape::Noop);
        let word = widgets::dot_text(ui, "BREADCADE", "Breadcade", pitch, theme::ACCENT);
        let glow = RectShape::filled(word, pitch * 4.0, theme::ACCENT.gamma_multiply(0.1));
        ui.painter().set(behind, glow.with_blur_width(pitch * 7.0));
        ui.add_space(pitch * 1.5);
        let line = "Breadboard games, running the same code as on their microcontrollers.";
        ui.label(RichText::new(line).size(17.0).color(theme::MUTED));
        ui.add_space(pitch * 2.5);
    });
}

fn card(ui: &Ui, view: &mut View<'_>, rect: Rect, choice: &Choice) {
    let Action::Open(index) = choice.action else {
        return;
    };
    if widgets::surface(ui, rect, choice, theme::CARD).clicked() {
        view.inputs.push(Input::Choose(choice.action));
    }
    let (game, painter) = (GAMES[index], ui.painter());
    let inside = rect.shrink(12.0);
    let (poster, words) = if rect.width() > rect.height() * 2.0 {
        let (left, right) = inside.split_left_right_at_fraction(0.46);
        (left, right.with_min_x(right.left() + 12.0))
    } else {
        inside.split_top_bottom_at_y(rect.bottom() - WORDS)
    };
    if let Some((device, picture)) = game.bench.as_ref().zip(POSTERS[index].as_ref()) {
        let layout = bench::Layout::new(device, picture);
        bench::paint(
            &Canvas::fit(painter, poster, layout.size),
            &layout,
            device,
            picture,
            |_| false,
        );
    } else {
        field::poster(painter, poster);
    }

    let line = words.left_top() + vec2(0.0, 30.0);
    let key = choice
        .key
        .map(|key| widgets::keycap(painter, line, &key.to_string()));
    let start = key.map_or(line, |key| key.right_center() + vec2(10.0, 0.0));
    let pitch = if words.width() < 220.0 { 2.0 } else { 3.0 };
    dots::write(
        painter,
        start,
        Align2::LEFT_CENTER,
        &game.title.to_uppercase(),
        pitch,
        theme::colour(game.colour),
    );
    let tagline = painter.layout(
        choice.detail.clone(),
        FontId::proportional(if words.width() < 170.0 { 13.0 } else { 15.0 }),
        theme::TEXT,
        words.width(),
    );
    painter.galley(line + vec2(0.0, 22.0), tagline, theme::TEXT);
}
