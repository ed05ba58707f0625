//! A question or a message over a screen.

use breadcade_arcade::Dialog;
use eframe::egui::{Color32, Id, Modal, Stroke, Ui};

use super::View;
use crate::{theme, widgets};

pub(super) fn show(ui: &Ui, view: &mut View<'_>, dialog: &Dialog) {
    let frame = widgets::panel(theme::CARD)
        .inner_margin(18)
        .stroke(Stroke::new(1.0, theme::EDGE));
    // Each has its own identity, so that none opens at the size of the one before.
    let modal = Modal::new(Id::unique(dialog.title))
        .frame(frame)
        .backdrop_color(Color32::from_black_alpha(165));
    let width = (ui.max_rect().width() - 44.0).min(380.0);
    modal.show(ui.ctx(), |ui| {
        ui.set_width(width);
        ui.vertical_centered(|ui| {
            widgets::dot_text(
                ui,
                &dialog.title.to_uppercase(),
                dialog.title,
                3.0,
                theme::TEXT,
            );
            ui.add_space(4.0);
            if let Some(score) = dialog.score {
                widgets::dot_text(
                    ui,
                    &score.to_string(),
                    &format!("Final score: {score}"),
                    8.0,
                    theme::ACCENT,
                );
                ui.add_space(4.0);
            }
            ui.label(&dialog.text);
        });
        ui.add_space(4.0);
        view.buttons(ui, 1, |_| true);
    });
}
