//! The 8×8 field and what lies on it. No rule of the game is here.

use core::ops::{Index, IndexMut};

use breadcade_kit::crc::crc16;

use crate::{Colour, Gem, Special};

/// A place on the grid. Row 0 is on top and column 0 on the left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

impl Cell {
    /// The cell at `row` and `column`, if the grid has one there.
    pub const fn new(row: u8, column: u8) -> Option<Self> {
        if row < Grid::SIDE && column < Grid::SIDE {
            Some(Self(row * Grid::SIDE + column))
        } else {
            None
        }
    }

    /// Every cell, row by row.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..Grid::CELLS as u8).map(Self)
    }

    /// Its row, 0 to 7.
    pub const fn row(self) -> u8 {
        self.0 / Grid::SIDE
    }

    /// Its column, 0 to 7.
    pub const fn column(self) -> u8 {
        self.0 % Grid::SIDE
    }

    /// Its place in [`Cell::all`].
    pub const fn index(self) -> usize {
        // The remainder changes nothing, but lets the compiler drop bounds checks.
        self.0 as usize % Grid::CELLS
    }

    /// The cell so many rows `down` and columns to the `right`, unless that is off the grid.
    pub const fn step(self, down: i8, right: i8) -> Option<Self> {
        Self::new(
            self.row().wrapping_add_signed(down),
            self.column().wrapping_add_signed(right),
        )
    }

    /// Whether the two cells share a side.
    pub const fn touches(self, other: Self) -> bool {
        self.row().abs_diff(other.row()) + self.column().abs_diff(other.column()) == 1
    }
}

/// All 64 cells. Indexing by [`Cell`] reaches only a colour, which is all that a cell has outside
/// Blitz; [`Grid::gem`] and [`Grid::put`] take in bombs and stars.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    colours: [Colour; Self::CELLS],
    /// A byte for each row, with a bit for each column. A board holds six grids in its RAM.
    bombs: [u8; Self::SIDE as usize],
    stars: [u8; Self::SIDE as usize],
}

impl Grid {
    /// The number of rows, and of columns.
    pub const SIDE: u8 = 8;
    /// The number of cells.
    pub const CELLS: usize = 64;
    /// A grid of holes.
    pub const EMPTY: Self = Self {
        colours: [Colour::Empty; _],
        bombs: [0; _],
        stars: [0; _],
    };

    /// What lies in a cell.
    pub fn gem(&self, cell: Cell) -> Gem {
        let (row, bit) = row_and_bit(cell);
        let bomb = (self.bombs[row] & bit != 0).then_some(Special::Bomb);
        let star = (self.stars[row] & bit != 0).then_some(Special::Star);
        Gem::new(self[cell], bomb.or(star))
    }

    /// Replaces what lies in a cell.
    pub fn put(&mut self, cell: Cell, gem: Gem) {
        let (row, bit) = row_and_bit(cell);
        self[cell] = gem.colour();
        self.bombs[row] &= !bit;
        self.stars[row] &= !bit;
        match gem.special() {
            Some(Special::Bomb) => self.bombs[row] |= bit,
            Some(Special::Star) => self.stars[row] |= bit,
            None => {}
        }
    }

    /// Whether no cell is empty.
    pub fn is_full(&self) -> bool {
        !self.colours.contains(&Colour::Empty)
    }

    /// Whether it has neither a bomb nor a star.
    pub(crate) fn is_plain(&self) -> bool {
        self.bombs.iter().chain(&self.stars).all(|&row| row == 0)
    }

    /// The first cell, row by row, in which `other` has something else. It runs between two bytes
    /// of a reply, so it builds no gems.
    pub(crate) fn first_difference(&self, other: &Self) -> Option<Cell> {
        Cell::all().find(|&cell| {
            let (row, bit) = row_and_bit(cell);
            let specials =
                (self.bombs[row] ^ other.bombs[row]) | (self.stars[row] ^ other.stars[row]);
            self[cell] != other[cell] || specials & bit != 0
        })
    }

    /// Exchanges what lies in two cells.
    pub fn swap(&mut self, a: Cell, b: Cell) {
        let moved = self.gem(a);
        self.put(a, self.gem(b));
        self.put(b, moved);
    }

    /// The CRC-16 that a board sends once it has settled, for a client to check its own copy.
    pub fn checksum(&self) -> u16 {
        let mut bytes = [0; Self::CELLS];
        for cell in Cell::all() {
            bytes[cell.index()] = self.gem(cell).to_byte();
        }
        crc16(&bytes)
    }
}

fn row_and_bit(cell: Cell) -> (usize, u8) {
    (cell.index() / usize::from(Grid::SIDE), 1 << cell.column())
}

impl Default for Grid {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Index<Cell> for Grid {
    type Output = Colour;

    fn index(&self, cell: Cell) -> &Colour {
        &self.colours[cell.index()]
    }
}

impl IndexMut<Cell> for Grid {
    fn index_mut(&mut self, cell: Cell) -> &mut Colour {
        &mut self.colours[cell.index()]
    }
}
