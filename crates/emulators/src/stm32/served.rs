//! The emulated board on a real line, where it stands in for `breadcade board`.
//!
//! Emulated time runs as fast as it can. Real time enters only as pauses: those in the input are
//! put on the emulated line, and those on the emulated line are put in the output. Between exchanges
//! the board sleeps for as long as the real line is quiet, so a Blitz clock keeps real time. Each
//! request is held back until the one before is answered, so none is dropped however many wait.

use std::collections::VecDeque;
use std::time::Duration;

use anyhow::Result;
use breadcade_match3::wire::{Command, Marker, Packet, PacketReader};
use breadcade_runner::{Exit, Responder};
use breadcade_sim::flash::FlashError;

use super::{Sent, Signal, Stm32};

const TIMEOUT: Duration = Duration::from_micros(PacketReader::TIMEOUT.as_micros() as u64);
/// A byte takes time on the emulated line and none in a pipe, so a pause is shortened by this.
const MARGIN: Duration = Duration::from_millis(1);
/// How often a sleeping board is looked at, in case it has something to say unasked.
const GLANCE: Duration = Duration::from_millis(50);
/// With more packets than this waiting for their turn, no more requests are read.
const BACKLOG: usize = 10_000;

/// An [`Stm32`] as a [`Responder`].
pub struct Served {
    board: Stm32,
    /// How many bytes of a request have come, and when the last of them did.
    unanswered: usize,
    heard_at: Duration,
    /// The real time up to which the board has lived.
    lived_until: Duration,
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
            lived_until: Duration::ZERO,
            replies: VecDeque::new(),
            output: Vec::new(),
        })
    }

    fn hear(&mut self, now: Duration, received: &[u8]) -> Result<()> {
        if self.unanswered == 0 && now > self.lived_until {
            self.sleep_until(now)?;
        }
        let pause = now.saturating_sub(self.heard_at);
        if self.unanswered > 0 && !received.is_empty() {
            let pause = pause.min(TIMEOUT).saturating_sub(MARGIN);
            self.board.signal(Signal::Pause(pause));
        } else if self.unanswered > 0 && pause > TIMEOUT {
            self.board.signal(Signal::Pause(TIMEOUT + MARGIN));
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

    /// Firmware that never sleeps could not be run as fast as real time, and is left standing.
    fn sleep_until(&mut self, now: Duration) -> Result<()> {
        if !self.board.is_asleep() {
            self.lived_until = now;
            return Ok(());
        }
        (self.board.run(now - self.lived_until))
            .map_err(|error| explain(&mut self.board, error))?;
        self.answer(now)
    }

    /// Runs the board until it is quiet, and queues the whole packets that it sent, even if it
    /// then lost power.
    fn answer(&mut self, now: Duration) -> Result<()> {
        self.unanswered = 0;
        let ending = self.board.run_until_quiet_or(is_whole_reply);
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
        self.lived_until = due;
        ending.map_err(|error| explain(&mut self.board, error))
    }
}

/// The board goes on by itself only after a frame, whose marker is followed by a pause.
fn is_whole_reply(sent: &[Sent]) -> bool {
    let last = (sent.last_chunk()).and_then(|last| Packet::from_bytes(last.map(|sent| sent.byte)));
    last.is_none_or(|last| {
        last.command != Command::MARKER
            || matches!(Marker::from_packet(last), Some(Marker::Settled { .. }))
    })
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
        let next = timeout.into_iter().chain(reply).min();
        next.or(Some(self.lived_until + GLANCE))
    }

    fn has_answered(&self) -> bool {
        self.unanswered == 0 && self.replies.is_empty()
    }

    fn is_behind(&self) -> bool {
        self.unanswered == 0 && self.replies.len() > BACKLOG
    }
}
