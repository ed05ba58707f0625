//! A command on its way from a front to a prop, and what came of it.

use std::fmt::Display;
use std::sync::Arc;
use std::sync::mpsc::SyncSender;
use std::time::Instant;

use breadcade_prop::{Command, Reply};
use tokio::sync::oneshot;

/// The way to the thread that talks to a prop.
pub(crate) struct Inbox {
    pub(crate) orders: SyncSender<Order>,
    pub(crate) wake: Wake,
}

pub(crate) type Wake = Arc<dyn Fn() + Send + Sync>;

pub(crate) struct Order {
    pub(crate) command: Command,
    pub(crate) given_at: Instant,
    pub(crate) front: &'static str,
    pub(crate) outcome: oneshot::Sender<Outcome>,
}

impl Order {
    pub(crate) fn answer(self, outcome: Outcome) {
        // Whoever gave the order may have left.
        let _ = self.outcome.send(outcome);
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// The line that begins with `ok`.
    Done(String),
    /// The line that begins with `error:`, from the prop or the room.
    Refused(String),
    Offline,
    /// Too many commands are before it.
    Busy,
}

impl Outcome {
    pub(crate) fn refused(cause: impl Display) -> Self {
        Self::Refused(format!("error: {cause}"))
    }

    pub(crate) fn reply(&self) -> &str {
        match self {
            Self::Done(line) | Self::Refused(line) => line,
            Self::Offline => "error: the prop is offline",
            Self::Busy => "error: the prop has too many commands waiting",
        }
    }
}

impl From<Reply> for Outcome {
    fn from(reply: Reply) -> Self {
        if reply.is_ok() {
            Self::Done(reply.to_string())
        } else {
            Self::Refused(reply.to_string())
        }
    }
}
