//! The client against whole boards: ours, a classic one, and either over a bad line.

mod bad_line;
mod classic;
mod classic_board;
mod newer_store;
mod our_board;
mod pair;
#[cfg(all(feature = "serial", target_os = "linux"))]
mod serial;
