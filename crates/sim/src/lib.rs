//! Strict models of breadboard parts, and Breadcade's virtual boards.

pub mod flash;
pub mod match3;
mod memory;

pub use match3::{Match3Board, Match3Fault};
pub use memory::{Memory, MemoryError};
