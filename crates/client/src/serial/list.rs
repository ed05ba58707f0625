//! The list of serial ports. Nothing here opens one.

use std::io;

/// A serial port of this computer. [`breadcade_port::Port`] tells more.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Port {
    /// What to open, such as `COM5` or `/dev/ttyUSB0`.
    pub name: String,
    /// What is plugged in there, free of control characters.
    pub description: String,
    /// Whether it is the kind of adapter that a board hangs on. Only an answer proves a board.
    pub likely_board: bool,
}

/// The serial ports of this computer, likely boards first.
pub fn ports() -> io::Result<Vec<Port>> {
    let brief = |port: breadcade_port::Port| Port {
        name: port.name,
        description: port.description,
        likely_board: port.likely_board,
    };
    Ok(breadcade_port::ports()?.into_iter().map(brief).collect())
}
