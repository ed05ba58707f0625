//! Why a serial port gives no game of Match-3.

use std::fmt;

use breadcade_port::PortError as Cause;

/// A serial port that cannot be played on. Each variant but the last holds the port's name.
///
/// It converts to and from [`breadcade_port::PortError`], which has the words for most of them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PortError {
    /// There is no such port.
    Missing(String),
    /// Another program holds the port.
    Busy(String),
    /// This user may not open the port.
    Forbidden(String),
    /// The port opens, but no board answers on it.
    Silent(String),
    /// The port went away while it was open.
    Unplugged(String),
    /// Anything else, such as a path that is not a serial port.
    Unusable {
        /// The port's name.
        port: String,
        /// The system's own words.
        cause: String,
    },
    /// A browser's refusal, in its host's own words.
    Other(String),
}

impl fmt::Display for PortError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Silent(port) => write!(
                f,
                "no answer on port {port}: check the board's power, and that TX goes to PA10, \
                 RX to PA9 and GND to GND"
            ),
            other => Cause::from(other.clone()).fmt(f),
        }
    }
}

impl std::error::Error for PortError {}

impl From<Cause> for PortError {
    fn from(cause: Cause) -> Self {
        match cause {
            Cause::Missing(port) => Self::Missing(port),
            Cause::Busy(port) => Self::Busy(port),
            Cause::Forbidden(port) => Self::Forbidden(port),
            Cause::Silent(port) => Self::Silent(port),
            Cause::Unplugged(port) => Self::Unplugged(port),
            Cause::Unusable { port, cause } => Self::Unusable { port, cause },
            other => Self::Other(other.to_string()),
        }
    }
}

impl From<PortError> for Cause {
    fn from(error: PortError) -> Self {
        match error {
            PortError::Missing(port) => Self::Missing(port),
            PortError::Busy(port) => Self::Busy(port),
            PortError::Forbidden(port) => Self::Forbidden(port),
            PortError::Silent(port) => Self::Silent(port),
            PortError::Unplugged(port) => Self::Unplugged(port),
            PortError::Unusable { port, cause } => Self::Unusable { port, cause },
            PortError::Other(words) => Self::Other(words),
        }
    }
}
