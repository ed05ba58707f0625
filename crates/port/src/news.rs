//! What an open port has to tell.

use crate::PortError;

/// What has happened on a port that reopens itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum News {
    /// These bytes arrived.
    Bytes(Vec<u8>),
    /// The port is closed, for this reason.
    Down(PortError),
    /// It is open again.
    Up,
}
