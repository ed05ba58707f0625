//! The Uno's firmware on avr8js, wired to the simulator's models of the parts.

mod board;
mod chip;
pub mod measure;
pub mod script;

pub use board::Uno;
