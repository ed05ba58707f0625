//! The 8×8 field and what lies on it. No rule of the game is here.

use core::ops::{Index, IndexMut};

use breadcade_kit::crc::crc16;

/// What a cell holds. The discriminant is its byte on the wire.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(u8)]
#[expect(missing_docs, reason = "a colour's name says it all")]
pub enum Colour {
    /// A hole, seen only in the middle of a move.
    #[default]
    Empty,
    Red,
    Blue,
    Green,
    Yellow,
    Purple,
    Orange,
}

impl Colour {
    /// The six colours that a piece can have.
    pub const PIECES: [Self; 6] = [
        Self::Red,
        Self::Blue,
        Self::Green,
        Self::Yellow,
        Self::Purple,
        Self::Orange,
    ];

    /// The colour that a byte from 0 to 6 stands for.
    pub fn from_byte(byte: u8) -> Option<Self> {
        match byte.checked_sub(1) {
            None => Some(Self::Empty),
            Some(index) => Self::PIECES.get(usize::from(index)).copied(),
        }
    }
}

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

/// The colours of all 64 cells, indexed by [`Cell`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid([Colour; Self::CELLS]);

impl Grid {
    /// The number of rows, and of columns.
    pub const SIDE: u8 = 8;
    /// The number of cells.
    pub const CELLS: usize = 64;
    /// A grid of holes.
    pub const EMPTY: Self = Self([Colour::Empty; Self::CELLS]);

    /// Whether no cell is empty.
    pub fn is_full(&self) -> bool {
        !self.0.contains(&Colour::Empty)
    }

    /// Exchanges the colours of two cells.
    pub fn swap(&mut self, a: Cell, b: Cell) {
        (self[a], self[b]) = (self[b], self[a]);
    }

    /// The CRC-16 that a board sends once it has settled, for a client to check its own copy.
    pub fn checksum(&self) -> u16 {
        crc16(&self.0.map(|colour| colour as u8))
    }
}

impl Default for Grid {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Index<Cell> for Grid {
    type Output = Colour;

    fn index(&self, cell: Cell) -> &Colour {
        &self.0[cell.index()]
    }
}

impl IndexMut<Cell> for Grid {
    fn index_mut(&mut self, cell: Cell) -> &mut Colour {
        &mut self.0[cell.index()]
    }
}
