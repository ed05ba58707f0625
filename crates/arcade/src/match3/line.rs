//! A client and the board at its other end: the built-in one, or one on a serial port.

use std::time::Duration;

use breadcade_client::{Client, PortError, Request};
use breadcade_sim::Match3Board;

use super::FLASH;
use crate::vault::Vault;
use crate::{Host, Link, Notice, Tone, earliest};

pub(super) struct Line {
    pub(super) client: Client,
    end: End,
}

enum End {
    BuiltIn(Box<BuiltIn>),
    Port { name: String, link: Box<dyn Link> },
}

struct BuiltIn {
    board: Match3Board,
    vault: Vault,
    fault: Option<Notice>,
}

impl Line {
    pub(super) fn built_in(host: &mut dyn Host, seed: u32) -> Self {
        let (vault, memory) = Vault::open(host, FLASH);
        let board = Match3Board::new(seed, memory);
        Self::to(End::BuiltIn(Box::new(BuiltIn {
            board,
            vault,
            fault: None,
        })))
    }

    pub(super) fn port(host: &mut dyn Host, name: &str) -> Result<Self, PortError> {
        Ok(Self::to(End::Port {
            name: name.to_owned(),
            link: host.connect(name)?,
        }))
    }

    fn to(end: End) -> Self {
        let mut client = Client::new();
        // The arcade times its own animation, and wants a move's frames all at once.
        client.request(Request::SetPace(0));
        Self { client, end }
    }

    /// The port's name, unless the board is the built-in one.
    pub(super) fn port_name(&self) -> Option<&str> {
        match &self.end {
            End::BuiltIn(_) => None,
            End::Port { name, .. } => Some(name),
        }
    }

    /// Why the board gives no answer.
    pub(super) fn silence(&self) -> String {
        match &self.end {
            End::BuiltIn(_) => "the built-in board has stopped: start the arcade again".to_owned(),
            End::Port { name, link } => link
                .fault()
                .unwrap_or_else(|| PortError::Silent(name.clone()))
                .to_string(),
        }
    }

    /// What is wrong with the built-in board's memory.
    pub(super) fn warning(&self) -> Option<Notice> {
        match &self.end {
            End::BuiltIn(built_in) => built_in.fault.clone().or_else(|| built_in.vault.warning()),
            End::Port { .. } => None,
        }
    }

    /// Carries bytes both ways, and returns when that is next due.
    pub(super) fn pump(&mut self, host: &mut dyn Host, now: Duration) -> Option<Duration> {
        match &mut self.end {
            End::Port { link, .. } => {
                link.pump(&mut self.client, now);
                self.client.wake_at()
            }
            End::BuiltIn(built_in) => {
                built_in.converse(&mut self.client, now);
                built_in.vault.keep(host, built_in.board.memory());
                earliest([self.client.wake_at(), built_in.board.wake_at()])
            }
        }
    }
}

impl BuiltIn {
    /// Lets client and board talk until both are silent. No time passes meanwhile.
    fn converse(&mut self, client: &mut Client, now: Duration) {
        let (mut requests, revision) = (Vec::new(), self.board.memory().revision());
        let mut fault = None;
        loop {
            fault = self.board.update(now, &requests).err().or(fault);
            let replies = self.board.take_output();
            client.update(now, &replies);
            requests = client.take_output();
            if requests.is_empty() && replies.is_empty() {
                break;
            }
        }
        if fault.is_some() || revision != self.board.memory().revision() {
            self.fault =
                fault.map(|fault| Notice::new(Tone::Bad, format!("Nothing was stored: {fault}")));
        }
    }
}
