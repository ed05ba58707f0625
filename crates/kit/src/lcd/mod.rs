//! An HD44780 text display in 4-bit mode, driven without ever waiting.
//!
//! A game draws on a [`Screen`]. The [`Lcd`] turns what changed into [`Transfer`]s, and either
//! [`Parallel`] pins or an I2C [`Backpack`] carries them.

mod backpack;
mod driver;
mod parallel;
mod screen;

pub use backpack::{Backpack, I2c, I2cStatus};
pub use driver::{Glyph, Lcd, Transfer};
pub use parallel::{Parallel, Pin};
pub use screen::{Pen, Screen};
