//! Breadcade's arcade in a window or a web page.
//!
//! It draws a [`breadcade_arcade::Arcade`] with egui and passes input on to it. On a desk, call
//! [`run`]. For a browser, `cargo xtask web` builds this crate into a page.

#[cfg(feature = "bench")]
mod bench;
mod clock;
mod fingers;
mod keyboard;
#[cfg(not(target_arch = "wasm32"))]
mod native;
mod paint;
mod screens;
mod sound;
#[cfg(test)]
mod tests;
mod theme;
mod typing;
#[cfg(target_arch = "wasm32")]
mod web;
mod widgets;
mod window;

#[cfg(feature = "bench")]
#[doc(hidden)]
pub use bench::{time_largest_blast, time_slowest_screen};
#[cfg(not(target_arch = "wasm32"))]
pub use native::{Error, run};
#[cfg(target_arch = "wasm32")]
#[doc(hidden)]
pub use web::{Page, Running, enter_score, format, start};
