//! The header's signs. The fonts have none, and a sign needs no translation.

use eframe::egui::{Color32, Painter, Pos2, Shape, Stroke, Vec2, vec2};

const LINE_WIDTH: f32 = 2.0;

/// Four corners.
pub(crate) fn full_screen(painter: &Painter, centre: Pos2, ink: Color32) {
    for (x, y) in [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)] {
        let corner = [(3.0, 9.0), (9.0, 9.0), (9.0, 3.0)];
        let points = corner.map(|(across, down)| centre + vec2(x * across, y * down));
        painter.line(points.to_vec(), Stroke::new(LINE_WIDTH, ink));
    }
}

/// A loudspeaker, with waves or with a cross.
pub(crate) fn speaker(painter: &Painter, centre: Pos2, is_muted: bool, ink: Color32) {
    let at = |(x, y)| centre + vec2(x, y);
    let stroke = Stroke::new(LINE_WIDTH, ink);
    let upper = [(-11.0, -3.5), (-7.0, -3.5), (-1.0, -8.5)];
    let lower = upper.into_iter().rev().map(|(x, y)| (x, -y));
    let outline = upper.into_iter().chain(lower).map(at).collect();
    painter.add(Shape::closed_line(outline, stroke));
    if is_muted {
        for y in [-4.0, 4.0] {
            painter.line_segment([(4.0, y), (12.0, -y)].map(at), stroke);
        }
        return;
    }
    for radius in [6.0, 11.0] {
        let arc = (-4..=4_i8).map(|step| centre + Vec2::angled(f32::from(step) * 0.2) * radius);
        painter.line(arc.collect(), stroke);
    }
}
