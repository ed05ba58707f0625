//! The few controls that all screens are built from.

mod buttons;
mod lettering;

use eframe::egui::{
    Align2, Color32, CursorIcon, FontId, Frame, Id, Painter, Pos2, Rect, Response, RichText, Role,
    Sense, Ui, Vec2, WidgetInfo, vec2,
};

pub(crate) use self::buttons::{BUTTON_HEIGHT, button, button_width, field, surface, tile};
#[cfg(test)]
pub(crate) use self::lettering::is_whole;
pub(crate) use self::lettering::write;
use crate::paint::dots;
use crate::theme::{self, shade};

const KEYCAP_HEIGHT: f32 = 22.0;

/// A titled panel as wide as there is room.
pub(crate) fn card(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    let panel = Frame::new().fill(theme::CARD).inner_margin(12);
    panel.corner_radius(theme::ROUNDING).show(ui, |ui| {
        ui.set_width(ui.available_width());
        caption(ui, title);
        contents(ui);
    });
}

pub(crate) fn caption(ui: &mut Ui, text: &str) {
    ui.label(
        RichText::new(text.to_uppercase())
            .monospace()
            .extra_letter_spacing(1.5)
            .color(theme::MUTED),
    );
}

/// A line in the LCD's font, shrunk if need be, which a screen reader reads as `meaning`.
pub(crate) fn dot_text(
    ui: &mut Ui,
    text: &str,
    meaning: &str,
    pitch: f32,
    colour: Color32,
) -> Rect {
    let pitch = dots::fit(text, pitch, ui.available_width());
    let (rect, response) =
        ui.allocate_exact_size(dots::measure(ui.painter(), text, pitch), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, meaning));
    dots::write(
        ui.painter(),
        rect.center(),
        Align2::CENTER_CENTER,
        text,
        pitch,
        colour,
    );
    rect
}

/// Tells a screen reader what is painted in `rect`.
pub(crate) fn describe(ui: &Ui, rect: Rect, id: Id, meaning: &str) {
    ui.interact(rect, id, Sense::hover())
        .widget_info(|| WidgetInfo::labeled(Role::Label, true, meaning));
}

/// Makes `rect` a button. The arcade handles all keys, so it is not one of egui's stops for Tab.
pub(crate) fn clickable(ui: &Ui, rect: Rect, label: &str) -> Response {
    let response = ui.interact(rect, ui.scope_id().with(label), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, label));
    response.on_hover_cursor(CursorIcon::PointingHand)
}

/// Paints a key whose left edge is at `left_centre`.
pub(crate) fn keycap(painter: &Painter, left_centre: Pos2, word: &str) -> Rect {
    let cap = Align2::LEFT_CENTER.anchor_size(left_centre, keycap_size(word));
    painter.rect_filled(
        cap.translate(vec2(0.0, 1.5)),
        5.0,
        shade(theme::MUTED, -0.45),
    );
    painter.rect_filled(
        cap.translate(vec2(0.0, -0.5)),
        5.0,
        shade(theme::MUTED, 0.55),
    );
    painter.text(
        cap.center(),
        Align2::CENTER_CENTER,
        word,
        FontId::monospace(12.5),
        theme::DESK,
    );
    cap
}

fn keycap_size(word: &str) -> Vec2 {
    vec2(word.chars().count() as f32 * 7.5 + 14.5, KEYCAP_HEIGHT)
}

/// A key and what it does, on one line.
pub(crate) fn key_hint(ui: &mut Ui, word: &str, meaning: &str) {
    let text =
        ui.painter()
            .layout_no_wrap(meaning.to_owned(), FontId::proportional(14.0), theme::MUTED);
    let (rect, response) = ui.allocate_exact_size(
        keycap_size(word) + vec2(text.size().x + 12.0, 0.0),
        Sense::hover(),
    );
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{word}: {meaning}")));
    let cap = keycap(ui.painter(), rect.left_center(), word);
    let at = Align2::LEFT_CENTER.anchor_size(cap.right_center() + vec2(7.0, 0.0), text.size());
    ui.painter().galley(at.min, text, theme::MUTED);
}
