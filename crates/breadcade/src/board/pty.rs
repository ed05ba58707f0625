//! A pseudo-terminal that serves one client after another.
//!
//! The master side reports a hang-up for as long as nobody has the port open. So while no client
//! has spoken, the board holds the port itself and can sleep. It lets go at the first byte, and the
//! next hang-up is then that client leaving.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;
use rustix::event::PollFlags;
use rustix::fs::{Mode, OFlags};
use rustix::io::Errno;
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, OptionalActions, QueueSelector};

use super::line::{Line, Peer};
use super::unix::{read_some, wait_for, write_all};

/// How often a vacant port is freed of a claim by a client that died before it spoke.
const RELEASE_EVERY: Duration = Duration::from_millis(200);

pub(super) struct Pty {
    master: File,
    path: PathBuf,
    /// The board's own hold on the port, while no client has spoken.
    vacancy: Option<File>,
}

impl Pty {
    pub(super) fn open() -> anyhow::Result<Self> {
        Self::try_open().context("cannot make a pseudo-terminal (--stdio needs none)")
    }

    fn try_open() -> io::Result<Self> {
        let master = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
        pty::grantpt(&master)?;
        pty::unlockpt(&master)?;
        let name = pty::ptsname(&master, Vec::new())?;
        let mut pty = Self {
            master: master.into(),
            path: OsString::from_vec(name.into_bytes()).into(),
            vacancy: None,
        };
        pty.vacate()?;
        rustix::io::ioctl_fionbio(&pty.master, true)?;
        Ok(pty)
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// Takes hold of the port, drops the replies that are still in it, and makes it raw.
    fn vacate(&mut self) -> io::Result<()> {
        let port = rustix::fs::open(&self.path, OFlags::RDWR | OFlags::NOCTTY, Mode::empty())
            .map_err(|error| {
                let path = self.path.display();
                io::Error::other(format!(
                    "cannot reopen {path}: {error}; start the board again"
                ))
            })?;
        termios::tcflush(&port, QueueSelector::IFlush)?;
        let mut settings = termios::tcgetattr(&port)?;
        settings.make_raw();
        termios::tcsetattr(&port, OptionalActions::Now, &settings)?;
        self.vacancy = Some(port.into());
        Ok(())
    }

    /// Serial libraries claim a port for themselves. On a pseudo-terminal the claim outlives a
    /// killed client, and only someone who has the port open can lift it.
    fn lift_claim(&self) -> io::Result<()> {
        let port = self.vacancy.as_ref();
        Ok(port.map_or(Ok(()), termios::ioctl_tiocnxcl)?)
    }

    fn see_off(&mut self, received: &mut Vec<u8>) -> io::Result<Peer> {
        while let Ok(Some(1..)) = read_some(&self.master, received) {}
        self.vacate()?;
        Ok(Peer::Gone)
    }
}

/// Linux says this where macOS reports the end of the file.
fn is_hang_up(error: &io::Error) -> bool {
    Errno::from_io_error(error) == Some(Errno::IO) || error.kind() == ErrorKind::BrokenPipe
}

impl Line for Pty {
    fn receive(&mut self, wait: Option<Duration>, received: &mut Vec<u8>) -> io::Result<Peer> {
        let wait = wait.or(self.vacancy.as_ref().map(|_| RELEASE_EVERY));
        let events = wait_for(&self.master, PollFlags::IN, wait)?;
        self.lift_claim()?;
        if events.contains(PollFlags::HUP) {
            return self.see_off(received);
        }
        if events.is_empty() {
            return Ok(Peer::Present);
        }
        self.vacancy = None;
        match read_some(&self.master, received) {
            Ok(Some(0)) => self.see_off(received),
            Err(error) if is_hang_up(&error) => self.see_off(received),
            other => other.map(|_| Peer::Present),
        }
    }

    fn pause(&mut self, wait: Duration, received: &mut Vec<u8>) -> io::Result<Peer> {
        match wait_for(&self.master, PollFlags::empty(), Some(wait))? {
            events if events.contains(PollFlags::HUP) => self.see_off(received),
            _ => Ok(Peer::Present),
        }
    }

    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        match write_all(&self.master, bytes) {
            // The next look at the line finds the client gone.
            Err(error) if is_hang_up(&error) => Ok(()),
            other => other,
        }
    }
}
