//! A Match-3 engine that runs on a microcontroller and speaks over a serial line.

#![no_std]
#![forbid(unsafe_code)]

mod grid;
mod name;
mod terms;
pub mod wire;

pub use grid::{Cell, Colour, Grid};
pub use name::Name;
pub use terms::{Mode, Score, Slot};
