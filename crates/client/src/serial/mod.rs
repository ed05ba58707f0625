//! Real serial ports: finding them, and carrying a [`Client`](crate::Client)'s bytes over one.

mod link;
mod list;

pub use link::Link;
pub use list::{Port, ports};
