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
        let mut left = lines.cells();
        while left != 0 {
            let first = left & left.wrapping_neg();
            let group = lines.group_of(first);
            left &= !group;
            wave.groups += 1;
            wave.points += points_for(group.count_ones());
        }
        let mut cleared = lines.cells();
        for cell in Cell::all() {
            if cleared & 1 != 0 {
                grid[cell] = Colour::Empty;
            }
            cleared >>= 1;
        }
        (wave.groups > 0).then_some(wave)
    }
}

fn points_for(cells: u32) -> u16 {
    match cells {
        ..=3 => 30,
        4 => 60,
        _ => 100,
    }
}

/// A set of cells: bit `n` stands for the cell with index `n`. So a shift by one moves the set a
/// column, and a shift by [`ROW`] moves it a row.
type Cells = u64;

const ROW: u8 = Grid::SIDE;

/// The lines on a grid, as links between neighbours. Two lines that merely touch have no link
/// between them, and so are two groups.
struct Lines {
    /// The cells that are in one line with the cell on their right.
    right: Cells,
    /// The cells that are in one line with the cell below them.
    down: Cells,
}

impl Lines {
    fn on(grid: &Grid) -> Self {
        // Two pairs that overlap are three in a line.
        let links = |pairs: Cells, step: u8| pairs & (pairs >> step | pairs << step);
        Self {
            right: links(pairs(grid, RIGHT), 1),
            down: links(pairs(grid, DOWN), ROW),
        }
    }

    fn cells(&self) -> Cells {
        self.right | self.right << 1 | self.down | self.down << ROW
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
