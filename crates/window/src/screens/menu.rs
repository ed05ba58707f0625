//! Match-3's menu, and its list of boards.

use breadcade_arcade::match3::{Match3Session, Mode, mode_name};
use breadcade_arcade::{Action, Game};
use eframe::egui::{Align2, FontId, RichText, Ui, vec2};

use super::{View, frame};
use crate::paint::{dots, field};
use crate::theme::{self, rgb};
use crate::widgets;

const RANKS: usize = 5;

pub(super) fn show(ui: &mut Ui, view: &mut View<'_>, game: &Game, session: &Match3Session) {
    let area = frame::column(ui.available_rect_before_wrap(), 900.0);
    frame::scrolling(ui, area, |ui| {
        let mut choices = |ui: &mut Ui| {
            widgets::notice(ui, view.arcade.notice());
            widgets::card(ui, "Player", |ui| {
                view.text_field(ui, session.name(), "Player1")
            });
            widgets::card(ui, "Play", |ui| {
                view.buttons(ui, 1, |action| {
                    matches!(action, Action::Resume | Action::NewGame(_))
                })
            });
            widgets::card(ui, "Saved games", |ui| {
                view.buttons(ui, 1, |action| matches!(action, Action::Load(_)))
            });
            view.buttons(ui, 1, |action| action == Action::Boards);
        };
        let boards = |ui: &mut Ui| {
            Mode::ALL
                .into_iter()
                .for_each(|mode| leaderboard(ui, session, mode));
            frame::how_to_play(ui, game);
        };
        if frame::is_narrow(area) {
            choices(ui);
            boards(ui);
        } else {
            ui.columns_const(|[left, right]| {
                choices(left);
                boards(right);
            });
        }
    });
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

pub(super) fn boards(ui: &mut Ui, view: &mut View<'_>) {
    frame::scrolling(
        ui,
        frame::column(ui.available_rect_before_wrap(), 520.0),
        |ui| {
            let (_, poster) = ui.allocate_space(vec2(ui.available_width(), 150.0));
            field::poster(ui.painter(), poster);
            widgets::notice(ui, view.arcade.notice());
            widgets::card(ui, "Choose a board", |ui| {
                let words = "The board deals, scores and saves. Use the built-in one, or a real STM32 on a serial port.";
                ui.label(RichText::new(words).size(15.0));
                view.buttons(ui, 1, |action| {
                    matches!(
                        action,
                        Action::BuiltIn | Action::Connect(_) | Action::Refresh
                    )
                });
            });
        },
    );
}
