//! Colours, type and spacing.

use eframe::egui::{self, Color32, CornerRadius, FontId, Stroke, TextStyle, vec2};

pub(crate) const DESK: Color32 = Color32::from_rgb(0x0f, 0x15, 0x22);
pub(crate) const GRID: Color32 = Color32::from_rgb(0x16, 0x1f, 0x31);
pub(crate) const CARD: Color32 = Color32::from_rgb(0x1a, 0x23, 0x37);
pub(crate) const RAISED: Color32 = Color32::from_rgb(0x28, 0x35, 0x52);
pub(crate) const EDGE: Color32 = Color32::from_rgb(0x34, 0x44, 0x66);
pub(crate) const WELL: Color32 = Color32::from_rgb(0x0a, 0x0e, 0x18);
pub(crate) const TEXT: Color32 = Color32::from_rgb(0xf2, 0xf5, 0xfb);
pub(crate) const MUTED: Color32 = Color32::from_rgb(0xa9, 0xb7, 0xd2);
pub(crate) const ACCENT: Color32 = Color32::from_rgb(0xff, 0xbe, 0x3d);
pub(crate) const GOOD: Color32 = Color32::from_rgb(0x63, 0xe6, 0x9a);
pub(crate) const BAD: Color32 = Color32::from_rgb(0xff, 0x85, 0x7d);

/// The space between two cards, and around the window's edge.
pub(crate) const GAP: f32 = 14.0;
pub(crate) const ROUNDING: f32 = 12.0;

pub(crate) fn install(ctx: &egui::Context) {
    ctx.set_theme(egui::Theme::Dark);
    ctx.all_styles_mut(|style| {
        style.text_styles.extend([
            (TextStyle::Body, FontId::proportional(16.0)),
            (TextStyle::Small, FontId::proportional(13.0)),
            (TextStyle::Monospace, FontId::monospace(12.5)),
        ]);
        style.spacing.item_spacing = vec2(8.0, 8.0);
        style.interaction.selectable_labels = false;

        let visuals = &mut style.visuals;
        visuals.override_text_color = Some(TEXT);
        visuals.extreme_bg_color = WELL;
        visuals.selection.bg_fill = EDGE;
        visuals.selection.stroke = Stroke::new(1.5, ACCENT);
        // A blinking caret would wake an idle window twice a second.
        visuals.text_cursor.blink = false;
        visuals.text_cursor.stroke = Stroke::new(2.0, ACCENT);
        let widgets = &mut visuals.widgets;
        for state in [
            &mut widgets.inactive,
            &mut widgets.hovered,
            &mut widgets.active,
        ] {
            state.corner_radius = CornerRadius::same(8);
            state.bg_stroke = Stroke::new(1.0, EDGE);
        }
    });
}

/// `colour` moved toward white for a positive `amount`, and toward black for a negative one.
pub(crate) fn shade(colour: Color32, amount: f32) -> Color32 {
    let toward = if amount < 0.0 {
        Color32::BLACK
    } else {
        Color32::WHITE
    };
    colour.lerp_to_gamma(toward, amount.abs().min(1.0))
}

pub(crate) const fn rgb(hex: u32) -> Color32 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

pub(crate) const fn colour([red, green, blue]: breadcade_arcade::device::Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}
