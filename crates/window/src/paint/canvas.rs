//! Drawing in a picture's own units, whatever size it has on screen.

use eframe::egui::epaint::{CubicBezierShape, RectShape};
use eframe::egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, Vec2, vec2};

use super::light::lone_glow;

/// A picture scaled to fit a part of the screen.
pub(crate) struct Canvas {
    pub(crate) painter: Painter,
    origin: Pos2,
    scale: f32,
}

impl Canvas {
    /// Centres a picture of `size` units in `area`, as large as it fits.
    pub(crate) fn fit(painter: &Painter, area: Rect, size: Vec2) -> Self {
        let scale = (area.size() / size).min_elem().max(0.01);
        let origin = area.center() - size * scale / 2.0;
        Self {
            painter: painter.clone(),
            origin,
            scale,
        }
    }

    pub(crate) fn point(&self, at: Pos2) -> Pos2 {
        self.origin + at.to_vec2() * self.scale
    }

    pub(crate) fn area(&self, rect: Rect) -> Rect {
        Rect::from_min_max(self.point(rect.min), self.point(rect.max))
    }

    pub(crate) fn rect(&self, rect: Rect, rounding: f32, fill: Color32) {
        self.painter
            .rect_filled(self.area(rect), rounding * self.scale, fill);
    }

    /// A rectangle whose edge fades out over `blur` units: a shadow, or spilt light.
    pub(crate) fn haze(&self, rect: Rect, blur: f32, fill: Color32) {
        let shape = RectShape::filled(self.area(rect), blur * self.scale / 2.0, fill);
        self.painter.add(shape.with_blur_width(blur * self.scale));
    }

    /// A part that stands `height` units above what is under it.
    pub(crate) fn block(&self, rect: Rect, rounding: f32, height: f32, fill: Color32) {
        let down = vec2(0.0, height);
        self.haze(
            rect.translate(down * 1.8),
            height * 4.0,
            Color32::from_black_alpha(90),
        );
        self.rect(
            rect.translate(down),
            rounding,
            crate::theme::shade(fill, -0.35),
        );
        self.rect(rect, rounding, fill);
    }

    pub(crate) fn disc(&self, centre: Pos2, radius: f32, fill: Color32) {
        self.painter
            .circle_filled(self.point(centre), radius * self.scale, fill);
    }

    pub(crate) fn glow(&self, centre: Pos2, radius: f32, colour: Color32) {
        (self.painter).add(lone_glow(self.point(centre), radius * self.scale, colour));
    }

    pub(crate) fn line(&self, points: &[Pos2], width: f32, colour: Color32) {
        let points = points.iter().map(|&at| self.point(at)).collect();
        self.painter
            .line(points, Stroke::new(width * self.scale, colour));
    }

    pub(crate) fn curve(&self, points: [Pos2; 4], width: f32, colour: Color32) {
        self.painter.add(CubicBezierShape::from_points_stroke(
            points.map(|at| self.point(at)),
            false,
            Color32::TRANSPARENT,
            Stroke::new(width * self.scale, colour),
        ));
    }

    /// Centred lettering, as printed on a part.
    pub(crate) fn print(&self, centre: Pos2, height: f32, text: &str, ink: Color32) {
        // Whole sizes keep the font atlas small while the window is being resized.
        let font = FontId::monospace((height * self.scale).floor().max(1.0));
        self.painter
            .text(self.point(centre), Align2::CENTER_CENTER, text, font, ink);
    }
}
