//! Characters of 5×8 dots: the LCD's, and the titles and scores that borrow its font.

use eframe::egui::{Align2, Color32, Mesh, Painter, Pos2, Rect, Vec2, pos2, vec2};

use super::letters;

/// The eight rows of a character, top first; bit 4 is the leftmost dot.
pub(crate) type Glyph = [u8; 8];

/// A character and the gap after it, in dots.
pub(crate) const CELL: Vec2 = vec2(6.0, 9.0);

/// The pitch of the dots, measured in the gaps between them.
const DOTS_TO_A_GAP: f32 = 8.0;

/// How much wider than asked for dots may become, to cover whole pixels.
const STRETCH: f32 = 1.06;

/// Collects dots of one size. Each covers whole pixels, so they are sharp and all alike.
pub(crate) struct Matrix {
    mesh: Mesh,
    pixel: f32,
    pitch: f32,
    dot: f32,
}

impl Matrix {
    /// The largest dots that fit `pitch` points apart, given that the gap between two characters
    /// may give up some of its width.
    pub(crate) fn new(painter: &Painter, pitch: f32) -> Self {
        let pixel = 1.0 / painter.pixels_per_point();
        let whole = (pitch / pixel * STRETCH).floor();
        // Tiny dots read better uneven than at half their size.
        let pixels = if whole < 2.0 { pitch / pixel } else { whole };
        let gap = if pixels < 3.0 {
            0.0
        } else {
            (pixels / DOTS_TO_A_GAP).round().max(1.0)
        };
        Self {
            mesh: Mesh::default(),
            pixel,
            pitch: pixels * pixel,
            dot: (pixels - gap) * pixel,
        }
    }

    /// Adds a character centred on `centre`. Dots that are off get `unlit`, if there is one.
    pub(crate) fn add(&mut self, centre: Pos2, glyph: Glyph, lit: Color32, unlit: Option<Color32>) {
        let corner = centre - vec2(2.5, 4.0) * self.pitch;
        let corner = (corner / self.pixel).round() * self.pixel;
        for (row, bits) in glyph.into_iter().enumerate() {
            for column in 0..5_u8 {
                let on = bits & (0x10 >> column) != 0;
                if let Some(colour) = if on { Some(lit) } else { unlit } {
                    let at = corner + vec2(column.into(), row as f32) * self.pitch;
                    self.add_dot(at, colour);
                }
            }
        }
    }

    fn add_dot(&mut self, corner: Pos2, colour: Color32) {
        let square = |side| Rect::from_min_size(corner, Vec2::splat(side));
        // A gap is never under a pixel wide. Between small dots that is too much, so it is tinted.
        let excess = 1.0 - self.pitch / self.pixel / DOTS_TO_A_GAP;
        if excess > 0.0 && self.dot < self.pitch {
            self.mesh
                .add_colored_rect(square(self.pitch), colour.gamma_multiply(excess));
        }
        self.mesh.add_colored_rect(square(self.dot), colour);
    }

    pub(crate) fn paint(self, painter: &Painter) {
        painter.add(self.mesh);
    }
}

/// The size of `text` written with dots `pitch` points apart.
pub(crate) fn measure(painter: &Painter, text: &str, pitch: f32) -> Vec2 {
    let pitch = Matrix::new(painter, pitch).pitch;
    vec2(text.chars().count() as f32 * CELL.x - 1.0, 7.0) * pitch
}

/// The largest pitch up to `pitch` at which `text` is no wider than `width`.
pub(crate) fn fit(text: &str, pitch: f32, width: f32) -> f32 {
    pitch.min(width / (text.chars().count() as f32 * CELL.x * STRETCH))
}

/// Writes `text` in the LCD's font.
pub(crate) fn write(
    painter: &Painter,
    at: Pos2,
    align: Align2,
    text: &str,
    pitch: f32,
    ink: Color32,
) {
    let area = align.anchor_size(at, measure(painter, text, pitch));
    let mut matrix = Matrix::new(painter, pitch);
    let pitch = matrix.pitch;
    for (index, letter) in text.chars().enumerate() {
        let centre = area.min + pos2(index as f32 * CELL.x + 2.5, 4.0).to_vec2() * pitch;
        let glyphs = letters::glyphs(letter);
        debug_assert!(glyphs.is_some(), "the dot font has no {letter:?}");
        let (glyph, accent) = glyphs.unwrap_or_default();
        matrix.add(centre, glyph, ink, None);
        matrix.add(centre - vec2(0.0, CELL.y * pitch), accent, ink, None);
    }
    matrix.paint(painter);
}
