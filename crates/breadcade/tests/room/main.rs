//! `breadcade console`, `check` and `room`, as processes that talk to props on pseudo-terminals.
#![cfg(target_os = "linux")]

mod check;
mod console;
mod evening;
mod file;
mod http;
mod mqtt;
mod page;
mod ports;
mod support;
#[path = "../support/xtask.rs"]
mod xtask;
