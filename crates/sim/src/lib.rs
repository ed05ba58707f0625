//! Strict models of breadboard parts, and Breadcade's virtual boards.

pub mod flash;
mod memory;

pub use memory::{Memory, MemoryError};
