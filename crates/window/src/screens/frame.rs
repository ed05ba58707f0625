//! What surrounds a game: the desk, the header, and the column of cards beside or below it.

use breadcade_arcade::{Action, Game};
use eframe::egui::{
    Align2, Label, Painter, Rect, RichText, ScrollArea, Sense, Stroke, Ui, UiBuilder, Vec2, pos2,
    vec2,
};

use super::View;
use crate::paint::dots;
use crate::theme::{self, GAP};
use crate::widgets::{self, BUTTON_HEIGHT};

/// Whether there is no room for two things side by side, as on a phone held upright.
pub(super) fn is_narrow(area: Rect) -> bool {
    area.width() < 620.0
}

/// A cutting mat.
pub(super) fn desk(painter: &Painter, area: Rect) {
    const SQUARE: usize = 32;
    painter.rect_filled(area, 0.0, theme::DESK);
    let line = Stroke::new(1.0, theme::GRID);
    for offset in (0..area.size().max_elem() as usize).step_by(SQUARE) {
        painter.hline(area.x_range(), area.top() + offset as f32, line);
        painter.vline(area.left() + offset as f32, area.y_range(), line);
    }
}

/// The way back, the game's name, and the full screen button.
pub(super) fn header(ui: &mut Ui, view: &mut View<'_>, game: &Game) {
    let (_, bar) = ui.allocate_space(vec2(ui.available_width(), BUTTON_HEIGHT));
    let back = Rect::from_min_size(bar.min, vec2(122.0, BUTTON_HEIGHT));
    if let Some(choice) = view
        .offered(|action| matches!(action, Action::Lobby | Action::Menu))
        .first()
    {
        view.button(ui, back, choice);
    }
    full_screen_button(ui, view, bar);

    let title = game.title.to_uppercase();
    let mut room = bar
        .with_min_x(back.right() + 8.0)
        .with_max_x(bar.right() - BUTTON_HEIGHT - 8.0);
    if !is_narrow(bar) {
        room = bar;
    }
    let pitch = (room.width() / (title.len() as f32 * dots::CELL.x + 3.0)).min(4.0);
    dots::write(
        ui.painter(),
        room.center(),
        Align2::CENTER_CENTER,
        &title,
        pitch,
        theme::colour(game.colour),
    );
    widgets::describe(
        ui,
        room,
        ui.scope_id().with("title"),
        &format!("Playing {}", game.title),
    );
    ui.add_space(GAP - ui.spacing().item_spacing.y);
}

/// Four corners, in the upper right of `area`.
pub(super) fn full_screen_button(ui: &Ui, view: &mut View<'_>, area: Rect) {
    let rect = Align2::RIGHT_TOP.anchor_size(area.right_top(), Vec2::splat(BUTTON_HEIGHT));
    let response = widgets::clickable(ui, rect, "Full screen").on_hover_text("Full screen (F11)");
    let stroke = Stroke::new(
        2.0,
        if response.hovered() {
            theme::TEXT
        } else {
            theme::MUTED
        },
    );
    for out in [
        vec2(-1.0, -1.0),
        vec2(1.0, -1.0),
        vec2(1.0, 1.0),
        vec2(-1.0, 1.0),
    ] {
        let corner = rect.center() + out * 9.0;
        ui.painter().line(
            vec![
                corner - vec2(out.x * 6.0, 0.0),
                corner,
                corner - vec2(0.0, out.y * 6.0),
            ],
            stroke,
        );
    }
    view.toggle_full_screen |= response.clicked();
}

/// Draws a picture that is `aspect` times as wide as high, with `cards` beside or below it.
pub(super) fn picture_and_cards(
    ui: &mut Ui,
    view: &mut View<'_>,
    aspect: f32,
    picture: impl FnOnce(&mut Ui, &mut View<'_>, Rect),
    cards: impl FnOnce(&mut Ui, &mut View<'_>),
) {
    let area = ui.available_rect_before_wrap();
    if is_narrow(area) {
        return scrolling(ui, area, |ui| {
            let (rect, _) =
                ui.allocate_exact_size(vec2(area.width(), area.width() / aspect), Sense::hover());
            picture(ui, view, rect);
            ui.add_space(4.0);
            cards(ui, view);
        });
    }
    let column = (area.width() * 0.33).clamp(290.0, 360.0);
    let width = (area.width() - column - GAP * 1.5).min(area.height() * aspect);
    let both = Rect::from_center_size(
        area.center(),
        vec2(width + GAP * 1.5 + column, area.height()),
    );
    picture(ui, view, both.with_max_x(both.left() + width));
    scrolling(ui, both.with_min_x(both.right() - column), |ui| {
        cards(ui, view)
    });
}

/// Lays `contents` out from the top of `area`, and scrolls if they do not fit.
pub(super) fn scrolling(ui: &mut Ui, area: Rect, contents: impl FnOnce(&mut Ui)) {
    let mut ui = ui.new_child(UiBuilder::new().max_rect(area));
    ScrollArea::vertical()
        .auto_shrink(false)
        .show(&mut ui, contents);
}

/// A column in the middle of `area`, at most `width` wide.
pub(super) fn column(area: Rect, width: f32) -> Rect {
    Rect::from_center_size(area.center(), vec2(width.min(area.width()), area.height()))
}

pub(super) fn how_to_play(ui: &mut Ui, game: &Game) {
    widgets::card(ui, "How to play", |ui| {
        ui.spacing_mut().item_spacing.y = 6.0;
        for (number, line) in (1..).zip(game.how_to) {
            ui.horizontal_top(|ui| {
                let (_, badge) = ui.allocate_space(vec2(12.0, 16.0));
                let at = pos2(badge.left(), badge.top() + 2.0);
                dots::write(
                    ui.painter(),
                    at,
                    Align2::LEFT_TOP,
                    &format!("{number}"),
                    2.0,
                    theme::colour(game.colour),
                );
                ui.add(Label::new(RichText::new(line).size(15.0)).wrap());
            });
        }
        ui.add_space(2.0);
        ui.horizontal_wrapped(|ui| {
            for (key, meaning) in game.keys {
                widgets::key_hint(ui, key, meaning);
            }
        });
    });
}
