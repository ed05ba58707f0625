//! The client against whole boards: ours, a classic one, and either over a bad line.

mod bad_line;
mod bench;
mod classic;
mod classic_board;
mod our_board;
#[cfg(all(feature = "serial", target_os = "linux"))]
mod serial;
