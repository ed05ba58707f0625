//! The emulated board on a real line, where it stands in for `breadcade board`.
//!
//! Emulated time runs as fast as it can. Real time enters only as pauses: those in the input are
//! put on the emulated line, and those on the emulated line are put in the output. Each request is
//! held back until the one before is answered, so none is dropped however many wait.

use std::collections::VecDeque;
use std::time::Duration;

use anyhow::Result;
use breadcade_match3::wire::{Packet, PacketReader};
use breadcade_runner::{Exit, Responder};
use breadcade_sim::flash::FlashError;

use super::{Signal, Stm32};

const TIMEOUT: Duration = Duration::from_micros(PacketReader::TIMEOUT.as_micros() as u64);
/// A byte takes time on the emulated line and none in a pipe, so a pause is shortened by this.
const MARGIN: Duration = Duration::from_millis(1);
/// With more packets than this waiting for their turn, no more requests are read.
const BACKLOG: usize = 10_000;

/// An [`Stm32`] as a [`Responder`].
pub struct Served {
    board: Stm32,
    /// How many bytes of a request have come, and when the last of them did.
    unanswered: usize,
    heard_at: Duration,
    /// Packets that the board has sent, each with the real time at which it is passed on.
    replies: VecDeque<(Duration, [u8; Packet::LEN])>,
    output: Vec<u8>,
}

impl Served {
    /// Lets `board` start.
    pub fn boot(mut board: Stm32) -> Result<Self> {
        board.boot().map_err(|error| explain(&mut board, error))?;
        Ok(Self {
            board,
            unanswered: 0,
            heard_at: Duration::ZERO,
            replies: VecDeque::new(),
            output: Vec::new(),
        })
    }

    fn hear(&mut self, now: Duration, received: &[u8]) -> Result<()> {
        let pause = now.saturating_sub(self.heard_at);
        if self.unanswered > 0 && !received.is_empty() {
            let pause = pause.min(TIMEOUT).saturating_sub(MARGIN);
            self.board.signal(Signal::Pause(pause));
        } else if self.unanswered > 0 && pause > TIMEOUT {
            self.answer(now)?;
        }
        for &byte in received {
            self.board.signal(Signal::Byte(byte));
            (self.unanswered, self.heard_at) = (self.unanswered + 1, now);
            if self.unanswered == Packet::LEN {
                self.answer(now)?;
            }
        }
        Ok(())
    }

    /// Runs the board until it is quiet, and queues the whole packets that it sent, even if it
    /// then lost power.
    fn answer(&mut self, now: Duration) -> Result<()> {
        self.unanswered = 0;
        let ending = self.board.run_until_quiet();
        let mut due = self.replies.back().map_or(now, |(due, _)| now.max(*due));
        let mut previous_start = None;
        for packet in self.board.take_sent().as_chunks::<{ Packet::LEN }>().0 {
            let [first, .., last] = packet;
            if let Some(previous_start) = previous_start.replace(last.start) {
                // Whole milliseconds are the board's pace; the rest is the time of a byte.
                let gap: Duration = first.start - previous_start;
                due += Duration::from_millis((gap.as_micros() as u64 + 500) / 1000);
            }
            self.replies.push_back((due, packet.map(|sent| sent.byte)));
        }
        ending.map_err(|error| explain(&mut self.board, error))
    }
}

fn explain(board: &mut Stm32, error: anyhow::Error) -> anyhow::Error {
    let flash = board.flash();
    if error.downcast_ref() == Some(&FlashError::PowerCut) {
        return Exit::power_cut(format_args!(" in flash operation {}", flash.operations()));
    }
    flash.take_memory_error().map_or(error, Into::into)
}

impl Responder for Served {
    fn update(&mut self, now: Duration, received: &[u8]) -> Result<()> {
        let outcome = self.hear(now, received);
        let is_due = |(due, _): &mut (Duration, _)| *due <= now || outcome.is_err();
        while let Some((_, packet)) = self.replies.pop_front_if(is_due) {
            self.output.extend(packet);
        }
        outcome
    }

    fn take_output(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.output)
    }

    fn wake_at(&self) -> Option<Duration> {
        let timeout = (self.unanswered > 0).then(|| self.heard_at + TIMEOUT + MARGIN);
        let reply = self.replies.front().map(|(due, _)| *due);
        timeout.into_iter().chain(reply).min()
    }

    fn is_behind(&self) -> bool {
        self.unanswered == 0 && self.replies.len() > BACKLOG
    }
}
