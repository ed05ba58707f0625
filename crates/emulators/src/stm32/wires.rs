//! The serial line between the board and the computer.

use std::collections::VecDeque;
use std::time::Duration;

use super::ticks::{self, NEVER, SECOND, Ticks};

pub(super) const BIT: Ticks = SECOND / breadcade_boards::MATCH3_STM32F0.baud as Ticks;
pub(super) const FRAME_BITS: Ticks = 10;

/// What the computer can put on the line.
#[derive(Clone, Copy, Debug)]
pub enum Signal {
    /// A well-formed byte.
    Byte(u8),
    /// A byte whose stop bit is low.
    FramingError,
    /// The line held low for this long.
    Break(Duration),
    /// The line left high for this long.
    Pause(Duration),
}

/// A byte that the board sent.
#[derive(Clone, Copy, Debug)]
pub struct Sent {
    /// Its value.
    pub byte: u8,
    /// When its start bit began.
    pub start: Duration,
    /// When its stop bit ended.
    pub end: Duration,
}

/// Ten bit times that begin with a falling edge.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// `None` if the stop bit is low.
    pub(super) byte: Option<u8>,
    pub(super) end: Ticks,
}

/// Both wires. They outlast a reset of the chip.
#[derive(Default)]
pub(super) struct Wires {
    incoming: VecDeque<Frame>,
    /// When the computer will have finished all that it has queued.
    pub(super) incoming_ends: Ticks,
    pub(super) sent: Vec<Sent>,
    /// When the board's latest byte ended.
    pub(super) sent_ends: Ticks,
    /// Well-formed bytes that never reached the firmware's memory.
    pub(super) lost: usize,
}

impl Wires {
    pub(super) fn queue(&mut self, signal: Signal, now: Ticks) {
        const FRAME: Ticks = FRAME_BITS * BIT;
        let start = self.incoming_ends.max(now);
        let (frame, length) = match signal {
            Signal::Byte(byte) => (Some(Some(byte)), FRAME),
            Signal::FramingError => (Some(None), FRAME + BIT),
            Signal::Break(low) => (Some(None), ticks::from_duration(low).max(FRAME) + BIT),
            Signal::Pause(high) => (None, ticks::from_duration(high)),
        };
        let end = start + FRAME;
        self.incoming.extend(frame.map(|byte| Frame { byte, end }));
        self.incoming_ends = start + length;
    }

    pub(super) fn next_arrival(&self) -> Ticks {
        self.incoming.front().map_or(NEVER, |frame| frame.end)
    }

    pub(super) fn arrived(&mut self, now: Ticks) -> Option<Frame> {
        self.incoming.pop_front_if(|frame| frame.end <= now)
    }

    /// Whether a frame has begun and not ended.
    pub(super) fn is_receiving(&self, now: Ticks) -> bool {
        self.next_arrival() <= now + FRAME_BITS * BIT
    }

    pub(super) fn deliver(&mut self, byte: u8, start: Ticks, end: Ticks) {
        self.sent_ends = end;
        let (start, end) = (ticks::to_duration(start), ticks::to_duration(end));
        self.sent.push(Sent { byte, start, end });
    }
}
