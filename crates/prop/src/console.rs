//! The conversation with one prop: one question at a time, with its log heard in between.

use std::time::{Duration, Instant};

use breadcade_boards::CONSOLE_BAUD;
use breadcade_port::{PortError, Serial};

use crate::lines::Lines;
use crate::{Command, Event, Identity, PropKind, Reply, Status, Transport};

/// Long enough for a board that the opening of its port has reset. An Uno's bootloader takes 2 s.
pub const BOOT_WAIT: Duration = Duration::from_millis(3_500);
const REPLY_WAIT: Duration = Duration::from_millis(2_500);
const KNOCK_EVERY: Duration = Duration::from_millis(250);
/// After this long with no reply, no more are on their way.
const QUIET: Duration = Duration::from_millis(100);

/// Ctrl-U comes first, so that a `solve` which someone left half sent is dropped and not finished.
/// The capitals are for an Uno that is still in its bootloader, where `d` means "write a page".
const KNOCK: &[u8] = b"\x15ID\n";

/// Why a prop gave no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Its port failed.
    #[error(transparent)]
    Port(#[from] PortError),
    /// Nothing that a prop would say came in time. This holds the port's name.
    #[error("no prop answers on port {0}: check its power and cable, and that it has been flashed")]
    Silent(String),
    /// It has booted, and may be another board by now: [`Console::greet`] it again.
    #[error("the prop on port {0} has restarted")]
    Restarted(String),
}

/// Who answers on a port, if Decoder or Mastermind does within [`BOOT_WAIT`].
pub fn identify(port: &str) -> Result<Option<Identity>, PortError> {
    match Console::open(port)?.greet(BOOT_WAIT) {
        Err(Error::Port(fault)) => Err(fault),
        greeted => Ok(greeted.ok()),
    }
}

/// A prop's console. Lines that no prop would send, such as those of a boot ROM, are skipped.
pub struct Console<T = Serial> {
    transport: T,
    lines: Lines,
    listener: Box<dyn FnMut(&Event) + Send>,
}

impl Console {
    /// Opens a serial port, with what the system allows to keep this opening and the next from
    /// resetting the board. It may reset all the same, so [`Console::greet`] comes next.
    pub fn open(port: &str) -> Result<Self, PortError> {
        let mut port = Serial::open(port, CONSOLE_BAUD)?;
        port.keep_dtr_on_close();
        Ok(Self::new(port))
    }
}

impl<T: Transport> Console<T> {
    /// A console at the far end of `transport`.
    pub fn new(transport: T) -> Self {
        Self {
            transport,
            lines: Lines::new(),
            listener: Box::new(|_| {}),
        }
    }

    /// What carries its bytes.
    pub fn transport(&mut self) -> &mut T {
        &mut self.transport
    }

    /// From now on each event goes to `listener` as it is read, even while a reply is awaited.
    pub fn on_event(&mut self, listener: impl FnMut(&Event) + Send + 'static) {
        self.listener = Box::new(listener);
    }

    /// Asks who is there until a prop answers, and gets in step with it. It changes nothing.
    pub fn greet(&mut self, patience: Duration) -> Result<Identity, Error> {
        let deadline = Instant::now() + patience;
        let mut is_first = true;
        while Instant::now() < deadline {
            match self.knock(std::mem::take(&mut is_first), deadline) {
                Ok(Some(identity)) => return Ok(identity),
                Err(Error::Port(fault)) => return Err(fault.into()),
                _ => {}
            }
        }
        Err(self.silence())
    }

    fn knock(&mut self, is_first: bool, deadline: Instant) -> Result<Option<Identity>, Error> {
        self.transport.send(KNOCK)?;
        if self.next_reply(Instant::now() + KNOCK_EVERY)?.is_none() {
            return Ok(None);
        }
        // Earlier knocks may yet be answered.
        while !is_first && self.next_reply(Instant::now() + QUIET)?.is_some() {
            if Instant::now() > deadline {
                return Ok(None);
            }
        }
        if let Some(identity) = self.identity()? {
            return Ok(Some(identity));
        }
        let status = Status::parse(&self.exchange("status")?);
        // A later firmware's `id` fails only if it was damaged on its way.
        let status = status.filter(|status| status.get("output").is_none());
        Ok(status.map(|status| Identity {
            game: status.game(),
            version: None,
            name: None,
        }))
    }

    /// Sends a command, once, and waits for its reply.
    pub fn ask(&mut self, command: &Command) -> Result<Reply, Error> {
        self.exchange(command.as_str())
    }

    /// Its answer to `id`; none from the first release.
    pub fn identity(&mut self) -> Result<Option<Identity>, Error> {
        Ok(Identity::parse(&self.exchange("id")?))
    }

    /// Its state and settings.
    pub fn status(&mut self) -> Result<Status, Error> {
        // One damaged line is no reason to give a prop up.
        for _ in 0..2 {
            if let Some(status) = Status::parse(&self.exchange("status")?) {
                return Ok(status);
            }
        }
        Err(self.silence())
    }

    /// The rows of its display, with Decoder's glyphs as `█`, `▓` and `♥`. The first release has
    /// none to give.
    pub fn screen(&mut self, status: &Status) -> Result<Vec<String>, Error> {
        let count = if status.get("lcd") == Some("20x4") {
            4
        } else {
            2
        };
        let glyph = |letter| match (status.game(), letter) {
            (PropKind::Decoder, '#') => '█',
            (PropKind::Decoder, '@') => '▓',
            (PropKind::Decoder, '+') => '♥',
            _ => letter,
        };
        let mut rows = Vec::new();
        for row in 0..count {
            let reply = self.exchange(&format!("row {row}"))?;
            let Some(text) = reply.as_str().strip_prefix("ok |") else {
                break;
            };
            let text = text.strip_suffix('|').unwrap_or(text);
            rows.push(text.chars().map(glyph).collect());
        }
        Ok(rows)
    }

    /// The names of the contacts that are closed; unknown on the first release.
    pub fn closed_buttons(&mut self) -> Result<Option<Vec<String>>, Error> {
        let reply = self.exchange("buttons")?;
        Ok(reply.field("closed").map(|names| {
            let names = names.split(',').filter(|&name| name != "none");
            names.map(str::to_owned).collect()
        }))
    }

    /// Hears the log. It returns when something has arrived, after `wait`, or when the transport
    /// is woken.
    pub fn listen(&mut self, wait: Duration) -> Result<(), Error> {
        if !self.hear_all()? {
            self.lines.fill(&mut self.transport, wait)?;
            self.hear_all()?;
        }
        Ok(())
    }

    /// Says whether there was any line to hear.
    fn hear_all(&mut self) -> Result<bool, Error> {
        let mut has_heard = false;
        while let Some(line) = self.lines.next() {
            self.hear(&line)?;
            has_heard = true;
        }
        Ok(has_heard)
    }

    fn exchange(&mut self, command: &str) -> Result<Reply, Error> {
        self.hear_all()?;
        self.transport.send(format!("{command}\n").as_bytes())?;
        let deadline = Instant::now() + REPLY_WAIT;
        while let Some(reply) = self.next_reply(deadline)? {
            // After `echo on` the command itself comes back, and a knock may be answered late.
            let is_late = reply.field("game").is_some() && command != "id";
            if !is_late && reply.as_str() != command {
                self.lines.excuse(reply.as_str());
                return Ok(reply);
            }
        }
        Err(self.silence())
    }

    fn next_reply(&mut self, deadline: Instant) -> Result<Option<Reply>, Error> {
        let mut is_over = false;
        loop {
            while let Some(line) = self.lines.next() {
                if let Some(reply) = Reply::parse(&line) {
                    return Ok(Some(reply));
                }
                self.hear(&line)?;
            }
            if is_over {
                return Ok(None);
            }
            // The last read comes after the deadline: it may be this computer that was held up.
            let wait = deadline.saturating_duration_since(Instant::now());
            is_over = wait.is_zero();
            self.lines.fill(&mut self.transport, wait)?;
        }
    }

    fn hear(&mut self, line: &str) -> Result<(), Error> {
        let Some(event) = Event::parse(line) else {
            return Ok(());
        };
        (self.listener)(&event);
        match event.kind() {
            "boot" => Err(Error::Restarted(self.transport.name().to_owned())),
            _ => Ok(()),
        }
    }

    /// What was not answered must not be carried out when the prop wakes up.
    fn silence(&mut self) -> Error {
        self.transport.discard_output();
        Error::Silent(self.transport.name().to_owned())
    }
}
