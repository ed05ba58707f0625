//! What surrounds a game: the desk, the header, and the cards that explain it.

use breadcade_arcade::{Action, Game};
use eframe::egui::containers::scroll_area::{DragScroll, ScrollSource};
use eframe::egui::{
    Align2, Label, Painter, Rect, RichText, ScrollArea, Stroke, Ui, UiBuilder, Vec2, pos2, vec2,
};

use super::View;
use crate::paint::dots;
use crate::theme;
use crate::widgets::{self, BUTTON_HEIGHT};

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
pub(super) fn header(ui: &Ui, view: &mut View<'_>, game: &Game, bar: Rect) {
    let back = bar.with_max_x(bar.left() + if view.is_touch { 78.0 } else { 122.0 });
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
    if bar.width() >= 620.0 {
        room = bar;
    }
    let pitch = (room.width() / (title.len() as f32 * dots::CELL.x + 3.0)).min(4.0);
    if pitch >= 1.3 {
        let (colour, middle) = (theme::colour(game.colour), Align2::CENTER_CENTER);
        dots::write(ui.painter(), room.center(), middle, &title, pitch, colour);
    }
    widgets::describe(
        ui,
        room,
        ui.scope_id().with("title"),
        &format!("Playing {}", game.title),
    );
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

/// A place to lay things out from the top of `area`.
pub(super) fn within(ui: &mut Ui, area: Rect, name: &str) -> Ui {
    ui.new_child(UiBuilder::new().id_salt(name).max_rect(area))
}

/// None is ever put inside another, where it would take the swipes meant for that one.
pub(super) fn scroller() -> ScrollArea {
    // By default egui waits to have seen a finger, and so misses the first swipe.
    let source = ScrollSource {
        drag: DragScroll::Always,
        ..ScrollSource::default()
    };
    (ScrollArea::vertical().scroll_source(source))
        .auto_shrink(false)
        .min_scrolled_height(0.0)
}

/// Lays `contents` out from the top of `area`, and scrolls if they do not fit.
pub(super) fn scrolling(ui: &mut Ui, area: Rect, contents: impl FnOnce(&mut Ui)) {
    scroller().show(&mut within(ui, area, "cards"), contents);
}

/// A column in the middle of `area`, at most `width` wide.
pub(super) fn column(area: Rect, width: f32) -> Rect {
    Rect::from_center_size(area.center(), vec2(width.min(area.width()), area.height()))
}

pub(super) fn how_to_play(ui: &mut Ui, view: &View<'_>, game: &Game) {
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
        if view.is_touch {
            return;
        }
        ui.add_space(2.0);
        ui.horizontal_wrapped(|ui| {
            for (key, meaning) in game.keys {
                widgets::key_hint(ui, key, meaning);
            }
        });
    });
}
