//! An emulated board in its bootloader, a cable to it, and the outside tools that flash it.
//! The program's flashing tests use this too.

pub(crate) mod cable;
pub(crate) mod emulator;
pub(crate) mod witness;
