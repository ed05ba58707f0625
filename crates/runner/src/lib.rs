//! Runs a board for a command line: from a script, or in real time on a serial line.
//!
//! `breadcade sim` and `breadcade board` use it for the virtual boards, and `cargo xtask emulate`
//! for the emulated ones, so both have the same options and the same behaviour. It is a part of
//! those programs, and not meant for others.

#![doc(hidden)]
#![forbid(unsafe_code)]

mod exit;
mod options;
mod prop;
mod responder;

pub use exit::{Exit, report, warn};
pub use options::{FlashOptions, LcdOptions, LineOptions, ScriptOptions, Seed};
pub use prop::Prop;
pub use responder::Responder;
