//! Match-3's field, with whatever is moving on it.

use std::ops::Add;

use breadcade_arcade::match3::{Blast, Cell, Colour, Grid, Piece, Scene};
use eframe::egui::{Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use super::effects;
use super::gem::Gems;
use super::light::lone_glow;
use crate::theme::{self, rgb};

/// In squares.
const GEM_RADIUS: f32 = 0.39;

/// The squares of the field on screen.
#[derive(Clone, Copy)]
pub(crate) struct Field {
    pub(super) squares: Rect,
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

    pub(crate) fn frame(self) -> Rect {
        self.squares.expand(self.side * 0.14)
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
        let frame = self.frame();
        painter.rect(
            frame,
            self.side * 0.24,
            theme::WELL,
            Stroke::new(1.5, theme::EDGE),
            StrokeKind::Inside,
        );
        painter.extend(Cell::all().map(|cell| self.tile(cell)));
        for cell in scene.hint.into_iter().flatten() {
            self.mark(painter, cell, theme::GOOD, 0.22 + 0.4 * scene.pulse);
        }
        if let Some(cell) = scene.cursor {
            self.mark(painter, cell, theme::TEXT, 0.08);
        }
        if let Some(cell) = scene.selected {
            self.mark(painter, cell, theme::ACCENT, 0.4);
        }

        let mut gems = Gems::new(painter, scene.pieces.len());
        let (mut blasts, mut bursts) = (Mesh::default(), Mesh::default());
        for piece in &scene.pieces {
            let radius = self.side * GEM_RADIUS * piece.scale;
            gems.add(
                piece.colour,
                piece.special,
                self.place(piece, &scene.blasts),
                radius,
            );
        }
        for blast in &scene.blasts {
            effects::blast(&mut blasts, self, blast, scene.blasts.len());
        }
        for burst in &scene.bursts {
            effects::burst(&mut bursts, self, burst);
        }
        // New pieces slide in from behind the frame.
        gems.paint(&painter.with_clip_rect(self.squares.expand(self.side * 0.08)));
        painter.with_clip_rect(frame).add(blasts);
        painter.add(bursts);
        for points in &scene.points {
            effects::points(painter, self, points);
        }
    }

    fn tile(self, cell: Cell) -> Shape {
        let fill = [rgb(0x1c_2640), rgb(0x16_1e33)][usize::from(cell.row() + cell.column()) % 2];
        let tile = self.square(cell).shrink(self.side * 0.025);
        Shape::rect_filled(tile, self.side * 0.12, fill)
    }

    /// Where `piece` is, with the shock waves that pass it.
    fn place(self, piece: &Piece, blasts: &[Blast]) -> Pos2 {
        let place = self.centre(piece.row, piece.column);
        let pushes = blasts.iter().map(|blast| effects::push(self, blast, place));
        let most = Vec2::splat(self.side * 0.25);
        place + pushes.fold(Vec2::ZERO, Vec2::add).clamp(-most, most)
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
}

/// A few rows of gems for the lobby, three of them in a line.
pub(crate) fn poster(painter: &Painter, area: Rect) {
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
    let light = theme::ACCENT.gamma_multiply(0.5);
    painter.add(lone_glow(field.centre(1.0, 2.0), side * 2.0, light));
    let mut gems = Gems::new(painter, ROWS.as_flattened().len());
    for (row, colours) in ROWS.into_iter().enumerate() {
        for (column, colour) in colours.into_iter().enumerate() {
            let (colour, centre) = (
                Colour::PIECES[colour],
                field.centre(row as f32, column as f32),
            );
            gems.add(colour, None, centre, side * GEM_RADIUS);
        }
    }
    gems.paint(painter);
}
