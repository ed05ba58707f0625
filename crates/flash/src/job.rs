//! A conversation with a bootloader, as steps for someone else to carry out.
//!
//! The protocols are `async` functions over an [`Exchange`]. Each `await` on it hands one [`Step`] to
//! whoever calls [`Job::next`], so there is no runtime.

use std::cell::Cell;
use std::fmt;
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use breadcade_boards::{Board, Bootloader, Stm32Rom};

use crate::driver::{self, stm32};
use crate::saves::Saves;
use crate::{Error, Image};

/// How long a bootloader that has been answering may take. The slowest reply is that to an STM32's
/// erase: 58 pages, of up to 40 ms each.
const PATIENCE: Duration = Duration::from_secs(4);

type Outcome = Result<Vec<u8>, Error>;

/// One thing that a [`Job`] needs done.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// Open the port like this, or change it if it is open.
    Open {
        /// The speed.
        baud: u32,
        /// Whether the line is 8E1 and not 8N1. A port that cannot do that is no failure.
        even_parity: bool,
    },
    /// Assert or release both DTR and RTS. A port that has neither is no failure.
    Signals(bool),
    /// Let this much time pass.
    Pause(Duration),
    /// Drop what has arrived and not been handed over.
    Discard,
    /// Send these bytes.
    Send(Vec<u8>),
    /// Give the next [`Job::next`] what arrives, and keep any more for later.
    Receive {
        /// How many bytes to wait for, and the most to hand over.
        len: usize,
        /// When to make do with fewer.
        within: Duration,
    },
    /// Show how far the job is.
    Progress(Progress),
    /// Show this. The job goes on.
    Warning(&'static str),
    /// The job is over. A backup gives the flash that it read, and the others give no bytes.
    Done(Result<Vec<u8>, Error>),
}

/// How far a job is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What it is doing.
    pub stage: Stage,
    /// How many bytes of that are done.
    pub done: usize,
    /// How many there are in all.
    pub total: usize,
}

/// What a job is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Reading the flash.
    Reading,
    /// Erasing and writing it.
    Writing,
    /// Checking what was written.
    Verifying,
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Reading => "Reading",
            Self::Writing => "Writing",
            Self::Verifying => "Verifying",
        })
    }
}

/// A conversation with the bootloader of an Uno or an STM32.
///
/// Carry out each [`Step`] until [`Step::Done`]. If the port is lost, hand over no more bytes: the
/// job then ends with an error. It may be dropped at any step, as a cable may be pulled at any.
pub struct Job {
    line: Exchange,
    talk: Pin<Box<dyn Future<Output = Outcome>>>,
    outcome: Option<Outcome>,
}

impl Job {
    /// Writes an image, verifies it and starts it. Saves and settings are not touched.
    pub fn flash(image: &Image) -> Result<Self, Error> {
        driver::of(image.board())?.job(image)
    }

    /// Reads the whole flash of a Match-3 board, and leaves that in its bootloader.
    pub fn backup(board: &Board) -> Result<Self, Error> {
        let chip = match3_chip(board)?;
        Ok(Self::new(|line| stm32::backup(line, chip)))
    }

    /// Gives a Match-3 board the saves and leaderboards of a backup, and leaves it in its
    /// bootloader. Wherever that is cut short, the board has all of its own or all of the backup's.
    pub fn restore(board: &Board, backup: &[u8]) -> Result<Self, Error> {
        let (chip, saves) = (match3_chip(board)?, Saves::of_backup(backup)?);
        Ok(Self::acting(|line| stm32::restore(line, chip, saves)))
    }

    /// The next thing to do. `received` is what a [`Step::Receive`] got, and otherwise empty.
    pub fn next(&mut self, received: &[u8]) -> Step {
        self.line.0.received.set(received.to_vec());
        loop {
            if let Some(outcome) = &self.outcome {
                return Step::Done(outcome.clone());
            }
            let mut context = Context::from_waker(Waker::noop());
            if let Poll::Ready(outcome) = self.talk.as_mut().poll(&mut context) {
                self.outcome = Some(outcome);
            }
            if let Some(step) = self.line.0.step.take() {
                return step;
            }
        }
    }

    fn new<F: Future<Output = Outcome> + 'static>(talk: impl FnOnce(Exchange) -> F) -> Self {
        let line = Exchange::default();
        Self {
            talk: Box::pin(talk(line.clone())),
            line,
            outcome: None,
        }
    }

    /// A job that has no bytes to give.
    pub(crate) fn acting<F>(talk: impl FnOnce(Exchange) -> F) -> Self
    where
        F: Future<Output = Result<(), Error>> + 'static,
    {
        Self::new(|line| {
            let talk = talk(line);
            async { talk.await.map(|()| Vec::new()) }
        })
    }
}

impl fmt::Debug for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Job").finish_non_exhaustive()
    }
}

fn match3_chip(board: &Board) -> Result<&'static Stm32Rom, Error> {
    match board.bootloader {
        Bootloader::Stm32Rom(chip) => Ok(chip),
        _ => Err(Error::Unsupported("only a Match-3 board has backups")),
    }
}

/// How a protocol reaches the serial line: by steps, which it exchanges for what was received.
#[derive(Clone, Default)]
pub(crate) struct Exchange(Rc<Mailbox>);

#[derive(Default)]
struct Mailbox {
    step: Cell<Option<Step>>,
    received: Cell<Vec<u8>>,
}

impl Exchange {
    pub(crate) async fn step(&self, step: Step) {
        let mut step = Some(step);
        poll_fn(|_| match step.take() {
            Some(step) => {
                self.0.step.set(Some(step));
                Poll::Pending
            }
            None => Poll::Ready(()),
        })
        .await;
    }

    pub(crate) async fn send(&self, bytes: &[u8]) {
        self.step(Step::Send(bytes.to_vec())).await;
    }

    /// Up to `len` bytes.
    pub(crate) async fn listen(&self, len: usize, within: Duration) -> Vec<u8> {
        self.step(Step::Receive { len, within }).await;
        self.0.received.take()
    }

    /// Exactly `len` bytes, from a bootloader that owes them.
    pub(crate) async fn receive(&self, len: usize) -> Result<Vec<u8>, Error> {
        let bytes = self.listen(len, PATIENCE).await;
        (bytes.len() == len)
            .then_some(bytes)
            .ok_or(Error::Interrupted)
    }

    /// Waits, and then drops whatever came meanwhile.
    pub(crate) async fn settle(&self, time: Duration) {
        self.step(Step::Pause(time)).await;
        self.step(Step::Discard).await;
    }

    pub(crate) async fn progress(&self, stage: Stage, done: usize, total: usize) {
        let progress = Progress { stage, done, total };
        self.step(Step::Progress(progress)).await;
    }
}
