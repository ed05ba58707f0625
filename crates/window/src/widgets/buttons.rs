//! The ways to draw a choice.

use breadcade_arcade::{Choice, Locale};
use eframe::egui::{
    Align2, Color32, CursorIcon, FontId, Painter, Rect, Response, Role, Sense, Stroke, StrokeKind,
    Ui, WidgetInfo, vec2,
};

use super::{keycap, keycap_size, write};
use crate::theme::{self, shade};

/// Tall enough for a thumb.
pub(crate) const BUTTON_HEIGHT: f32 = 44.0;
/// At each end of a button, and after its key.
const PADDING: f32 = 10.0;
const LABEL_FONT: FontId = FontId::proportional(16.0);
const DETAIL_FONT: FontId = FontId::proportional(13.0);

/// Makes `rect` stand for `choice`, and paints its background.
pub(crate) fn surface(ui: &Ui, rect: Rect, choice: &Choice, fill: Color32) -> Response {
    let sense = match (choice.enabled, choice.focused) {
        (false, _) => Sense::hover(),
        (true, false) => Sense::CLICK,
        (true, true) => Sense::click(),
    };
    let response = ui.interact(rect, ui.scope_id().with(choice.action), sense);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, choice.enabled, &choice.label));
    if choice.focused && !response.has_focus() && !ui.input(|input| input.pointer.any_down()) {
        response.request_focus();
        if ui.input(|input| !input.keys_down.is_empty()) {
            response.scroll_to_me(None);
        }
    }
    let lift = match (
        choice.enabled,
        response.is_pointer_button_down_on(),
        response.hovered(),
    ) {
        (false, ..) => -0.25,
        (_, true, _) => -0.12,
        (_, _, true) => 0.07,
        _ => 0.0,
    };
    let edge = if choice.focused {
        Stroke::new(2.0, theme::ACCENT)
    } else {
        Stroke::new(1.0, shade(fill, lift + 0.07))
    };
    let rounding = (rect.height() * 0.22).min(theme::ROUNDING + 4.0);
    ui.painter()
        .rect(rect, rounding, shade(fill, lift), edge, StrokeKind::Inside);
    if choice.enabled {
        response.on_hover_cursor(CursorIcon::PointingHand)
    } else {
        response
    }
}

/// A painter for what stands on `choice`, which is faint if that cannot be picked.
fn painter_for(ui: &Ui, choice: &Choice) -> Painter {
    let mut painter = ui.painter().clone();
    painter.multiply_opacity(if choice.enabled { 1.0 } else { 0.45 });
    painter
}

fn key_name(choice: &Choice, locale: Locale) -> Option<String> {
    Some(locale.translate(&choice.key?.to_string()).to_owned())
}

/// Paints a button's `key`, if it has one, and returns the room that is left for its words.
fn beside_key(painter: &Painter, button: Rect, key: Option<String>) -> Rect {
    let inside = button.shrink2(vec2(PADDING, 1.0));
    key.map_or(inside, |key| {
        inside.with_min_x(keycap(painter, inside.left_center(), &key).right() + PADDING)
    })
}

fn natural_width(painter: &Painter, text: &str, font: FontId) -> f32 {
    let line = painter.layout_no_wrap(text.to_owned(), font, theme::TEXT);
    line.size().x.ceil()
}

/// The width at which a [`button`] shows its key and its label at full size.
pub(crate) fn button_width(ui: &Ui, choice: &Choice, locale: Locale) -> f32 {
    let key = key_name(choice, locale).map_or(0.0, |key| keycap_size(&key).x + PADDING);
    key + natural_width(ui.painter(), &choice.label, LABEL_FONT) + 2.0 * PADDING + 2.0
}

/// A button for `choice` in `rect`: its key, its label, and its detail beside or below that.
pub(crate) fn button(ui: &Ui, rect: Rect, choice: &Choice, locale: Locale) -> Response {
    let response = surface(ui, rect, choice, theme::RAISED);
    let painter = painter_for(ui, choice);
    let inside = beside_key(&painter, rect, key_name(choice, locale));
    let ink = if choice.destructive {
        theme::BAD
    } else {
        theme::TEXT
    };
    let (label, detail) = (&choice.label, &choice.detail);
    let in_one_row =
        natural_width(&painter, label, LABEL_FONT) + natural_width(&painter, detail, DETAIL_FONT);
    if detail.is_empty() || in_one_row + 16.0 < inside.width() {
        write(
            &painter,
            inside,
            Align2::LEFT_CENTER,
            label,
            LABEL_FONT,
            ink,
        );
        write(
            &painter,
            inside,
            Align2::RIGHT_CENTER,
            detail,
            DETAIL_FONT,
            theme::MUTED,
        );
    } else {
        let (upper, lower) = inside.split_top_bottom_at_fraction(0.54);
        write(&painter, upper, Align2::LEFT_BOTTOM, label, LABEL_FONT, ink);
        write(
            &painter,
            lower,
            Align2::LEFT_TOP,
            detail,
            DETAIL_FONT,
            theme::MUTED,
        );
    }
    response
}

/// A narrow button for `choice`: its label on up to two lines, with its key in a corner.
pub(crate) fn tile(ui: &Ui, rect: Rect, choice: &Choice, locale: Locale) -> Response {
    let response = surface(ui, rect, choice, theme::RAISED);
    let painter = painter_for(ui, choice);
    let mut inside = rect.shrink(2.0);
    if let Some(key) = key_name(choice, locale) {
        let (corner, font) = (rect.left_top() + vec2(5.0, 1.0), FontId::monospace(10.0));
        inside.min.y = (painter.text(corner, Align2::LEFT_TOP, key, font, theme::ACCENT)).bottom();
    }
    let font = FontId::proportional(14.0);
    write(
        &painter,
        inside,
        Align2::CENTER_CENTER,
        &choice.label,
        font,
        theme::TEXT,
    );
    response
}

/// A line of text that is not being typed at the moment, with the key that starts that.
pub(crate) fn field(
    ui: &Ui,
    rect: Rect,
    choice: &Choice,
    text: &str,
    placeholder: &str,
) -> Response {
    let response = surface(ui, rect, choice, theme::WELL);
    let (text, font, colour) = if text.is_empty() {
        (placeholder, FontId::proportional(15.0), theme::MUTED)
    } else {
        (text, FontId::monospace(15.0), theme::TEXT)
    };
    let key = choice.key.filter(|_| choice.enabled);
    let inside = beside_key(ui.painter(), rect, key.map(|key| key.to_string()));
    write(
        ui.painter(),
        inside,
        Align2::LEFT_CENTER,
        text,
        font,
        colour,
    );
    response
}
