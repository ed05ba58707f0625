//! Match-3's field, with whatever is moving on it.

use std::f32::consts::TAU;

use breadcade_arcade::match3::{Burst, Cell, Grid, Piece, Points, Scene};
use eframe::egui::{Align2, Color32, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, vec2};

use super::canvas::glow;
use super::{dots, gem};
use crate::theme::{self, rgb};

/// The squares of the field on screen.
#[derive(Clone, Copy)]
pub(crate) struct Field {
    squares: Rect,
    /// The side of one square.
    pub(crate) side: f32,
}

impl Field {
    /// The largest field that fits `area` with its frame.
    pub(crate) fn fit(area: Rect) -> Self {
        let count = f32::from(Grid::SIDE);
        let side = (area.size().min_elem() / (count + 0.3)).floor().max(1.0);
        Self {
            squares: Rect::from_center_size(area.center(), Vec2::splat(side * count)),
            side,
        }
    }

    pub(crate) fn square(self, cell: Cell) -> Rect {
        Rect::from_center_size(
            self.centre(cell.row().into(), cell.column().into()),
            Vec2::splat(self.side),
        )
    }

    fn centre(self, row: f32, column: f32) -> Pos2 {
        self.squares.min + vec2(column + 0.5, row + 0.5) * self.side
    }

    pub(crate) fn paint(self, painter: &Painter, scene: &Scene) {
        let frame = self.squares.expand(self.side * 0.14);
        painter.rect(
            frame,
            self.side * 0.24,
            theme::WELL,
            Stroke::new(1.5, theme::EDGE),
            StrokeKind::Inside,
        );
        for cell in Cell::all() {
            let tile =
                [rgb(0x1c_2640), rgb(0x16_1e33)][usize::from(cell.row() + cell.column()) % 2];
            painter.rect_filled(
                self.square(cell).shrink(self.side * 0.025),
                self.side * 0.12,
                tile,
            );
        }
        for cell in scene.hint.into_iter().flatten() {
            self.mark(painter, cell, theme::GOOD, 0.22 + 0.4 * scene.pulse);
        }
        if let Some(cell) = scene.cursor {
            self.mark(painter, cell, theme::TEXT, 0.08);
        }
        if let Some(cell) = scene.selected {
            self.mark(painter, cell, theme::ACCENT, 0.4);
        }

        // New pieces slide in from behind the frame.
        let inside = painter.with_clip_rect(self.squares);
        for &Piece {
            colour,
            row,
            column,
            scale,
            ..
        } in &scene.pieces
        {
            gem::paint(
                &inside,
                colour,
                self.centre(row, column),
                self.side * 0.39 * scale,
            );
        }
        scene
            .bursts
            .iter()
            .for_each(|burst| self.sparks(painter, burst));
        scene
            .points
            .iter()
            .for_each(|points| self.points(painter, points));
    }

    fn mark(self, painter: &Painter, cell: Cell, colour: Color32, strength: f32) {
        let stroke = Stroke::new((self.side * 0.04).max(1.5), colour);
        let square = self.square(cell).shrink(self.side * 0.015);
        painter.rect(
            square,
            self.side * 0.14,
            colour.gamma_multiply(strength),
            stroke,
            StrokeKind::Inside,
        );
    }

    fn sparks(self, painter: &Painter, burst: &Burst) {
        const SPARKS: u8 = 9;
        let (centre, colour) = (self.square(burst.cell).center(), gem::colour(burst.colour));
        let left = 1.0 - burst.progress;
        let flight = 1.0 - left.powi(3);
        glow(
            painter,
            centre,
            self.side * (0.6 + flight * 0.6),
            theme::shade(colour, 0.6).gamma_multiply(left.powi(2)),
        );
        for spark in 0..SPARKS {
            let angle = TAU * f32::from(spark) / f32::from(SPARKS) + burst.cell.index() as f32;
            let reach = [0.95, 0.6, 0.8][usize::from(spark % 3)] * flight;
            let sag = vec2(0.0, 0.4 * burst.progress.powi(2));
            let at = centre + (Vec2::angled(angle) * reach + sag) * self.side;
            painter.circle_filled(at, self.side * 0.07 * left, theme::shade(colour, 0.3));
        }
    }

    fn points(self, painter: &Painter, points: &Points) {
        let text = format!("+{}", points.points);
        let pitch = self.side * 0.058;
        let size = dots::measure(painter, &text, pitch) + Vec2::splat(pitch * 5.0);
        let start = self.square(points.cell).center();
        let at = self
            .squares
            .shrink2(size / 2.0)
            .clamp(start - vec2(0.0, self.side * points.progress));
        let opacity = ((1.0 - points.progress) * 3.0).min(1.0);
        painter.rect_filled(
            Rect::from_center_size(at, size),
            pitch * 3.0,
            theme::WELL.gamma_multiply(opacity * 0.8),
        );
        dots::write(
            painter,
            at,
            Align2::CENTER_CENTER,
            &text,
            pitch,
            Color32::WHITE.gamma_multiply(opacity),
        );
    }
}

/// A few rows of gems for the lobby, three of them in a line.
pub(crate) fn poster(painter: &Painter, area: Rect) {
    use breadcade_arcade::match3::Colour;
    const ROWS: [[usize; 6]; 4] = [
        [1, 4, 2, 0, 5, 1],
        [0, 3, 3, 3, 4, 2],
        [5, 2, 1, 4, 0, 5],
        [4, 0, 5, 2, 1, 3],
    ];
    let side = (area.size() / vec2(6.2, 4.2)).min_elem();
    let squares = Rect::from_center_size(area.center(), vec2(6.0, 4.0) * side);
    let field = Field { squares, side };
    painter.rect_filled(squares.expand(side * 0.1), side * 0.2, theme::WELL);
    glow(
        painter,
        field.centre(1.0, 2.0),
        side * 2.0,
        theme::ACCENT.gamma_multiply(0.5),
    );
    for (row, colours) in ROWS.into_iter().enumerate() {
        for (column, colour) in colours.into_iter().enumerate() {
            gem::paint(
                painter,
                Colour::PIECES[colour],
                field.centre(row as f32, column as f32),
                side * 0.39,
            );
        }
    }
}
