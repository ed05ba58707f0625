//! Match-3's menu, and its list of boards.

use breadcade_arcade::match3::{Match3Session, Mode, NAME_PLACEHOLDER, mode_name};
use breadcade_arcade::{Action, Game};
use eframe::egui::{Align2, FontId, Rect, RichText, Ui, vec2};

use super::note::Note;
use super::{View, frame, plan};
use crate::paint::{dots, field};
use crate::theme::{self, rgb};
use crate::widgets::{self, BUTTON_HEIGHT};

const RANKS: usize = 5;

pub(super) fn show(ui: &mut Ui, view: &mut View<'_>, game: &Game, session: &Match3Session) {
    let area = below_header(ui, view, game, 900.0);
    frame::scrolling(ui, area, |ui| {
        if area.width() < 540.0 {
            choices(ui, view, session);
            records(ui, view, game, session);
        } else {
            ui.columns_const(|[left, right]| {
                choices(left, view, session);
                records(right, view, game, session);
            });
        }
    });
}

/// Shows the header and the news, and returns the rest of a column at most `width` wide.
fn below_header(ui: &Ui, view: &mut View<'_>, game: &Game, width: f32) -> Rect {
    let mut area = ui.max_rect();
    frame::header(ui, view, game, plan::take_top(&mut area, BUTTON_HEIGHT));
    let mut column = frame::column(area, width);
    Note::pin(
        Note::news(ui, view.arcade.notice(), column.width()),
        ui,
        &mut column,
    );
    column
}

fn choices(ui: &mut Ui, view: &mut View<'_>, session: &Match3Session) {
    widgets::card(ui, "Player", |ui| {
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), super::field::HEIGHT));
        let name = if view.arcade.is_typing() {
            session.typed_name()
        } else {
            session.name()
        };
        super::field::show(ui, view, rect, name, NAME_PLACEHOLDER);
        // The line is always there, or the buttons would move under the click that ends the typing.
        let note = (session.name_note()).unwrap_or_else(|| "Scores go under this name.".into());
        ui.label(RichText::new(note).size(14.0).color(theme::MUTED));
    });
    widgets::card(ui, "Play", |ui| {
        view.list(ui, |action| {
            matches!(action, Action::Resume | Action::NewGame(_))
        });
    });
    widgets::card(ui, "Saved games", |ui| {
        view.list(ui, |action| matches!(action, Action::Load(_)));
    });
    view.list(ui, |action| action == Action::Boards);
}

fn records(ui: &mut Ui, view: &View<'_>, game: &Game, session: &Match3Session) {
    for mode in Mode::ALL {
        leaderboard(ui, session, mode);
    }
    frame::how_to_play(ui, view, game);
}

pub(super) fn leaderboard(ui: &mut Ui, session: &Match3Session, mode: Mode) {
    let Some(entries) = session.leaderboard(mode) else {
        return;
    };
    widgets::card(ui, &format!("Best scores: {}", mode_name(mode)), |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for rank in 0..RANKS {
            let (id, row) = ui.allocate_space(vec2(ui.available_width(), 24.0));
            let (painter, number) = (ui.painter(), (rank + 1).to_string());
            let medal = [theme::ACCENT, rgb(0xd5_dceb), rgb(0xe0_9560)]
                .get(rank)
                .copied()
                .unwrap_or(theme::MUTED);
            let Some(entry) = entries.get(rank) else {
                dots::write(
                    painter,
                    row.left_center(),
                    Align2::LEFT_CENTER,
                    &format!("{number} ---"),
                    2.0,
                    theme::EDGE,
                );
                continue;
            };
            let (name, score) = (entry.name.as_str(), entry.score.to_string());
            dots::write(
                painter,
                row.left_center(),
                Align2::LEFT_CENTER,
                &number,
                2.0,
                medal,
            );
            painter.text(
                row.left_center() + vec2(24.0, 0.0),
                Align2::LEFT_CENTER,
                name,
                FontId::monospace(15.0),
                theme::TEXT,
            );
            dots::write(
                painter,
                row.right_center(),
                Align2::RIGHT_CENTER,
                &score,
                2.0,
                medal,
            );
            widgets::describe(ui, row, id, &format!("{number}. {name}, {score}"));
        }
    });
}

pub(super) fn boards(ui: &mut Ui, view: &mut View<'_>, game: &Game) {
    let area = below_header(ui, view, game, 520.0);
    frame::scrolling(ui, area, |ui| {
        if area.height() > 480.0 {
            let (_, poster) = ui.allocate_space(vec2(ui.available_width(), 150.0));
            field::poster(ui.painter(), poster);
        }
        widgets::card(ui, "Choose a board", |ui| {
            let words = "The board deals, scores and saves. Use the built-in one, or a real STM32 on a serial port.";
            ui.label(RichText::new(words).size(15.0));
            view.list(ui, |action| {
                matches!(
                    action,
                    Action::BuiltIn | Action::Connect(_) | Action::Refresh
                )
            });
        });
    });
}
