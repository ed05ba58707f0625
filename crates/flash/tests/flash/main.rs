//! The readers of images, and the protocols against small, strict models of the bootloaders.
//! The program's own tests flash the emulated boards.

mod bench;
mod images;
mod restore;
mod rom;
mod stm32;
mod uno;
