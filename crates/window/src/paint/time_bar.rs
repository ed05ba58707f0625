//! Blitz's time, as a bar of LEDs that go out from the right.

use eframe::egui::{Color32, Painter, Rect, Stroke, StrokeKind, vec2};

use crate::theme;

const LEDS: u8 = 30;

/// Lights `share` of the bar, from 0 to 1. The last LED that is lit fades as its time runs out.
pub(crate) fn paint(painter: &Painter, bar: Rect, share: f32, colour: Color32) {
    let edge = Stroke::new(1.5, theme::EDGE.lerp_to_gamma(colour, 0.35));
    let rounding = bar.height() * 0.3;
    painter.rect(bar, rounding, theme::WELL, edge, StrokeKind::Inside);
    let inside = bar.shrink(bar.height() * 0.22);
    let pitch = inside.width() / f32::from(LEDS);
    for led in (0..LEDS).map(f32::from) {
        let lit = (share * f32::from(LEDS) - led).clamp(0.0, 1.0);
        let corner = inside.min + vec2((led + 0.1) * pitch, 0.0);
        let body = Rect::from_min_size(corner, vec2(pitch * 0.8, inside.height()));
        painter.rect_filled(body, rounding * 0.3, theme::CARD.lerp_to_gamma(colour, lit));
    }
}
