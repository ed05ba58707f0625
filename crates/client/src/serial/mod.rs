//! Real serial ports: finding them, and carrying a [`Client`](crate::Client)'s bytes over one.

mod connection;
mod link;
mod list;

pub use connection::Connection;
pub use link::Link;
pub use list::{Port, ports};
