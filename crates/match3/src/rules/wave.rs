//! Finds the lines on a grid, and the groups that they form.

use super::{DOWN, Direction, RIGHT};
use crate::{Cell, Colour, Grid};

/// All the lines that cleared at one time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Wave {
    pub(crate) groups: u8,
    pub(crate) points: u16,
}

impl Wave {
    /// Empties every cell of a full grid that is in a line. Returns nothing if none is.
    pub(super) fn clear(grid: &mut Grid) -> Option<Self> {
        let lines = Lines::on(grid);
        let mut wave = Self::default();
        for group in lines.groups() {
            wave.groups += 1;
            wave.points += points_for(group);
        }
        cells_of(lines.cells()).for_each(|cell| grid[cell] = Colour::Empty);
        (wave.groups > 0).then_some(wave)
    }
}

pub(super) fn points_for(group: Cells) -> u16 {
    match group.count_ones() {
        ..=3 => 30,
        4 => 60,
        _ => 100,
    }
}

/// A set of cells: bit `n` stands for the cell with index `n`. So a shift by one moves the set a
/// column, and a shift by [`ROW`] moves it a row.
pub(super) type Cells = u64;

pub(super) fn only(cell: Cell) -> Cells {
    1 << cell.index()
}

/// The cells of a set, row by row.
pub(super) fn cells_of(mut set: Cells) -> impl Iterator<Item = Cell> {
    Cell::all().filter(move |_| {
        let is_in = set & 1 != 0;
        set >>= 1;
        is_in
    })
}

const ROW: u8 = Grid::SIDE;

/// The lines on a grid, as links between neighbours. Two lines that merely touch have no link
/// between them, and so are two groups.
pub(super) struct Lines {
    /// The cells that are in one line with the cell on their right.
    right: Cells,
    /// The cells that are in one line with the cell below them.
    down: Cells,
}

impl Lines {
    pub(super) fn on(grid: &Grid) -> Self {
        // Two pairs that overlap are three in a line.
        let links = |pairs: Cells, step: u8| pairs & (pairs >> step | pairs << step);
        Self {
            right: links(pairs(grid, RIGHT), 1),
            down: links(pairs(grid, DOWN), ROW),
        }
    }

    pub(super) fn cells(&self) -> Cells {
        self.right | self.right << 1 | self.down | self.down << ROW
    }

    pub(super) fn groups(&self) -> impl Iterator<Item = Cells> {
        let mut left = self.cells();
        core::iter::from_fn(move || {
            let first = left & left.wrapping_neg();
            let group = self.group_of(first);
            left &= !group;
            (group != 0).then_some(group)
        })
    }

    fn group_of(&self, mut group: Cells) -> Cells {
        loop {
            let sideways = (group & self.right) << 1 | (group >> 1) & self.right;
            let upright = (group & self.down) << ROW | (group >> ROW) & self.down;
            if (sideways | upright) & !group == 0 {
                return group;
            }
            group |= sideways | upright;
        }
    }
}

/// The cells that have the colour of their neighbour in one direction.
fn pairs(grid: &Grid, (down, right): Direction) -> Cells {
    Cell::all().rev().fold(0, |pairs, cell| {
        let neighbour = cell.step(down, right);
        pairs << 1 | Cells::from(neighbour.is_some_and(|other| grid[other] == grid[cell]))
    })
}
