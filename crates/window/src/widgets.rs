//! The few controls that all screens are built from.

use breadcade_arcade::Choice;
use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{
    Align, Align2, Color32, CursorIcon, FontId, Frame, Id, Painter, Pos2, Rect, Response, RichText,
    Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2,
};

use crate::paint::dots;
use crate::theme::{self, shade};

/// Tall enough for a thumb.
pub(crate) const BUTTON_HEIGHT: f32 = 44.0;
const KEYCAP_HEIGHT: f32 = 22.0;

/// A titled panel as wide as there is room.
pub(crate) fn card(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    panel(theme::CARD).show(ui, |ui| {
        ui.set_width(ui.available_width());
        caption(ui, title);
        contents(ui);
    });
}

fn panel(fill: Color32) -> Frame {
    Frame::new()
        .fill(fill)
        .corner_radius(theme::ROUNDING)
        .inner_margin(12)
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
    let pitch = pitch.min(ui.available_width() / (text.len() as f32 * dots::CELL.x + 3.0));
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

/// A button for `choice` in `rect`: its key, its label, and its detail beside or below that.
pub(crate) fn button(ui: &Ui, rect: Rect, choice: &Choice) -> Response {
    let response = surface(ui, rect, choice, theme::RAISED);
    let mut painter = ui.painter().clone();
    painter.multiply_opacity(if choice.enabled { 1.0 } else { 0.45 });

    let mut inside = rect.shrink2(vec2(11.0, 0.0));
    if let Some(key) = choice.key {
        inside.min.x = keycap(&painter, inside.left_center(), &key.to_string()).right() + 10.0;
    }
    let line = |text: &str, size, colour| {
        let mut job =
            LayoutJob::simple_singleline(text.to_owned(), FontId::proportional(size), colour);
        job.wrap = TextWrapping::truncate_at_width(inside.width());
        painter.layout_job(job)
    };
    let ink = if choice.destructive {
        theme::BAD
    } else {
        theme::TEXT
    };
    let (label, detail) = (
        line(&choice.label, 16.0, ink),
        line(&choice.detail, 13.0, theme::MUTED),
    );
    let (label_at, detail_at) =
        if label.size().x + detail.size().x + 16.0 < inside.width() || choice.detail.is_empty() {
            (
                Align2::LEFT_CENTER.anchor_size(inside.left_center(), label.size()),
                Align2::RIGHT_CENTER.anchor_size(inside.right_center(), detail.size()),
            )
        } else {
            let middle = inside.left_center() + vec2(0.0, 2.0);
            (
                Align2::LEFT_BOTTOM.anchor_size(middle, label.size()),
                Align2::LEFT_TOP.anchor_size(middle, detail.size()),
            )
        };
    painter.galley(label_at.min, label, theme::TEXT);
    painter.galley(detail_at.min, detail, theme::MUTED);
    response
}

/// A narrow button for `choice`: its label on up to two lines, with its key in a corner.
pub(crate) fn tile(ui: &Ui, rect: Rect, choice: &Choice) -> Response {
    let response = surface(ui, rect, choice, theme::RAISED);
    let mut painter = ui.painter().clone();
    painter.multiply_opacity(if choice.enabled { 1.0 } else { 0.45 });

    let font = FontId::proportional(14.0);
    let mut job = LayoutJob::simple(choice.label.clone(), font, theme::TEXT, rect.width() - 6.0);
    (job.halign, job.wrap.max_rows) = (Align::Center, 2);
    let label = painter.layout_job(job);
    let top = rect.center() - vec2(0.0, label.size().y / 2.0);
    painter.galley(top, label, theme::TEXT);
    if let Some(key) = choice.key {
        let (corner, font) = (rect.left_top() + vec2(5.0, 1.0), FontId::monospace(10.0));
        painter.text(corner, Align2::LEFT_TOP, key, font, theme::ACCENT);
    }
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
    let inside = rect.shrink2(vec2(11.0, 0.0));
    let painter = ui.painter().with_clip_rect(inside.expand(1.0));
    let key = choice.key.filter(|_| choice.enabled);
    let start = key.map_or(inside.left_center(), |key| {
        keycap(&painter, inside.left_center(), &key.to_string()).right_center() + vec2(10.0, 0.0)
    });
    painter.text(start, Align2::LEFT_CENTER, text, font, colour);
    response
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
    vec2(word.len() as f32 * 7.5 + 14.5, KEYCAP_HEIGHT)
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
