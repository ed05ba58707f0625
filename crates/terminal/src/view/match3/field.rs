//! Match-3's field. Every colour has a shape too, and every mark its own brackets.

use breadcade_arcade::Input;
use breadcade_arcade::match3::{Burst, Cell, Colour, Grid, Piece, Points, Scene, Special};
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Color, Style};

use super::blast;
use crate::view::canvas::Canvas;
use crate::view::theme::{BLACK, GOLD, GREEN, PLAIN, WHITE};

/// The room of one cell: a gem of three columns between two for brackets.
pub(super) const CELL: Size = Size::new(5, 2);
const SIDE: u16 = Grid::SIDE as u16;
pub(super) const FIELD: Size = Size::new(CELL.width * SIDE, CELL.height * SIDE);

pub(super) struct Look {
    shape: char,
    pub(super) face: Color,
    top: Color,
}

pub(super) fn look(colour: Colour) -> Look {
    let (shape, face, top) = match colour {
        Colour::Red => ('♥', 203, 160),
        Colour::Blue => ('◆', 75, 26),
        Colour::Green => ('■', 77, 28),
        Colour::Yellow => ('★', 227, 184),
        Colour::Purple => ('▲', 177, 92),
        Colour::Orange => ('●', 215, 166),
        Colour::Empty => (' ', 233, 233),
    };
    Look {
        shape,
        face: Color::Indexed(face),
        top: Color::Indexed(top),
    }
}

/// What stands around a gem's shape.
pub(super) struct Marks {
    top: &'static str,
    pub(super) sides: [char; 2],
}

/// A bomb is round and has a lit fuse, and a star has points and rays.
pub(super) fn marks(special: Option<Special>) -> Marks {
    let (top, sides) = match special {
        None => ("▄▄▄", [' ', ' ']),
        Some(Special::Bomb) => (" ┌*", ['(', ')']),
        Some(_) => ("\\|/", ['<', '>']),
    };
    Marks { top, sides }
}

pub(super) fn draw(canvas: &mut Canvas, area: Rect, scene: &Scene) {
    let mut field = Field { canvas, area };
    scene.bursts.iter().for_each(|burst| field.burst(burst));
    scene.pieces.iter().for_each(|piece| field.piece(piece));
    for each in &scene.blasts {
        blast::draw(&mut field, each);
    }
    let flash = if scene.pulse > 0.5 { WHITE } else { GREEN };
    for &cell in scene.hint.iter().flatten() {
        field.frame(cell, [" ", " ", "»", "«"], flash);
    }
    if let Some(cell) = scene.cursor {
        // On a hinted cell, the cursor takes the hint's colour.
        let hinted = scene.hint.is_some_and(|hint| hint.contains(&cell));
        field.frame(
            cell,
            ["┏", "┓", "┗", "┛"],
            if hinted { GREEN } else { WHITE },
        );
    }
    if let Some(cell) = scene.selected {
        field.frame(cell, ["▗", "▖", "▐", "▌"], GOLD);
    }
    scene.points.iter().for_each(|points| field.points(points));
    for cell in Cell::all() {
        let (x, y) = (
            u16::from(cell.column()) * CELL.width,
            u16::from(cell.row()) * CELL.height,
        );
        let place = Rect::from((Position::new(area.x + x, area.y + y), CELL));
        canvas.targets.push((place, Input::Click(cell)));
    }
}

pub(super) struct Field<'a, 'b> {
    canvas: &'a mut Canvas<'b>,
    area: Rect,
}

/// The top left of a place on the grid, in characters from the field's own.
fn corner(row: f32, column: f32) -> (i32, i32) {
    let scaled = |place: f32, size: u16| (place * f32::from(size)).round() as i32;
    (scaled(column, CELL.width), scaled(row, CELL.height))
}

pub(super) fn corner_of(cell: Cell) -> (i32, i32) {
    corner(cell.row().into(), cell.column().into())
}

impl Field<'_, '_> {
    /// Writes what of `text` lies within the field.
    pub(super) fn print(&mut self, (x, y): (i32, i32), text: &str, style: impl Into<Style>) {
        let style = PLAIN.patch(style);
        for (x, letter) in (x..).zip(text.chars()) {
            if let (Ok(x), Ok(y)) = (u16::try_from(x), u16::try_from(y))
                && x < self.area.width
                && y < self.area.height
            {
                let position = (self.area.x + x, self.area.y + y);
                self.canvas.buffer[position]
                    .set_char(letter)
                    .set_style(style);
            }
        }
    }

    fn piece(&mut self, piece: &Piece) {
        let Look { shape, face, top } = look(piece.colour);
        let (x, y) = corner(piece.row, piece.column);
        if piece.scale < 0.7 {
            return self.print((x + 2, y + 1), &shape.to_string(), face);
        }
        let (face, top) = if piece.scale > 1.2 {
            (WHITE, face)
        } else {
            (face, top)
        };
        let marks = marks(piece.special);
        let [left, right] = marks.sides;
        self.print((x + 1, y), marks.top, piece.special.map_or(top, |_| WHITE));
        self.print(
            (x + 1, y + 1),
            &format!("{left}{shape}{right}"),
            Style::new().fg(BLACK).bg(face),
        );
    }

    fn burst(&mut self, burst: &Burst) {
        let (x, y) = corner_of(burst.cell);
        let sparks = if burst.progress < 0.5 {
            ["\\ | /", "- * -"]
        } else {
            ["·   ·", "·   ·"]
        };
        for (y, row) in (y..).zip(sparks) {
            self.print((x, y), row, look(burst.colour).face);
        }
    }

    fn points(&mut self, points: &Points) {
        let (x, y) = corner_of(points.cell);
        let risen = (points.progress * 3.0) as i32;
        let (text, back) = match points.multiplier {
            1 => (format!(" +{} ", points.points), WHITE),
            wave => (format!(" +{} (×{wave}) ", points.points), GOLD),
        };
        let x = x.min(i32::from(FIELD.width) - text.chars().count() as i32);
        self.print(
            (x, (y + 1 - risen).max(0)),
            &text,
            Style::new().fg(BLACK).bg(back).bold(),
        );
    }

    fn frame(&mut self, cell: Cell, corners: [&str; 4], colour: Color) {
        let (x, y) = corner_of(cell);
        for (at, corner) in [(x, y), (x + 4, y), (x, y + 1), (x + 4, y + 1)]
            .into_iter()
            .zip(corners)
        {
            self.print(at, corner, colour);
        }
    }
}
