//! A stand-in for the classic C firmware, with a switch for each habit that differs between its
//! versions. It has its own rules, and so shares none of their faults with our board.

use std::collections::VecDeque;
use std::time::Duration;

use breadcade_kit::random::Rng;

use crate::bench::{Board, Cells, has_line, legal_swaps, packet, swapped};

const FRAME_PAUSE: Duration = Duration::from_millis(150);
const FLASH_TIME: Duration = Duration::from_millis(40);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Habits {
    /// Characters of a name that it sends: 10, 12 or 15.
    pub(crate) name_length: usize,
    /// `11 … AA` comes before the cascade, and `11 … DD` after it at a dead end.
    pub(crate) acknowledges_first: bool,
    /// Finish is answered with `DD` and a fresh deal.
    pub(crate) deals_after_finish: bool,
    /// Names are padded with `?`.
    pub(crate) pads_with_question_marks: bool,
}

impl Habits {
    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        (0..12).map(|n| Self {
            name_length: [10, 12, 15][n % 3],
            acknowledges_first: n & 1 == 1,
            deals_after_finish: n & 2 == 2,
            pads_with_question_marks: n >= 6,
        })
    }
}

pub(crate) struct Classic {
    habits: Habits,
    rng: Rng,
    pub(crate) cells: Cells,
    pub(crate) score: u32,
    name: [u8; 18],
    slots: [Option<([u8; 18], u32, Cells)>; 3],
    /// Every recorded game, best first. Older versions keep a name more than once.
    pub(crate) leaders: Vec<([u8; 18], u32)>,
    pub(crate) moves_made: usize,
    pub(crate) new_games: usize,
    pub(crate) dropped_while_busy: usize,
    partial: Vec<u8>,
    last_byte: Duration,
    busy_until: Duration,
    outgoing: VecDeque<(Duration, [u8; 6])>,
}

impl Classic {
    pub(crate) fn new(seed: u32, habits: Habits) -> Self {
        let mut board = Self {
            habits,
            rng: Rng::new(seed),
            cells: Cells::default(),
            score: 0,
            name: [0; 18],
            slots: [None; 3],
            leaders: Vec::new(),
            moves_made: 0,
            new_games: 0,
            dropped_while_busy: 0,
            partial: Vec::new(),
            last_byte: Duration::ZERO,
            busy_until: Duration::ZERO,
            outgoing: VecDeque::new(),
        };
        board.deal();
        board
    }

    fn answer(&mut self, [command, a, b, c, d]: [u8; 5]) {
        let slot = usize::from(a % 3);
        match command {
            0x10 => {
                self.new_games += 1;
                self.deal();
                self.status(0x10, 0, 0xAA);
                self.send_changes(Cells::default());
            }
            0x11 => self.swap([a, b, c, d]),
            0x12 => self.finish(),
            0x14 => {
                let colour = self.cells[usize::from(a % 8)][usize::from(b % 8)];
                self.send([0x14, a, b, colour, 0xAA]);
            }
            0x15 => self.send_score(),
            0x20 => {
                self.name[usize::from(a % 6) * 3..][..3].copy_from_slice(&[b, c, d]);
                self.status(0x20, a, 0xAA);
            }
            0x30 => {
                self.slots[slot] = Some((self.name, self.score, self.cells));
                self.busy_until += FLASH_TIME;
                self.status(0x30, a, 0xAA);
            }
            0x31 | 0x32 => match self.slots[slot] {
                None => self.status(command, a, 0xEE),
                Some((name, ..)) if command == 0x32 => self.send_slot_name(a, name),
                Some(saved) => {
                    (self.name, self.score, self.cells) = saved;
                    self.status(0x31, a, 0xAA);
                    self.send_slot_name(a, self.name);
                    self.send_score();
                    self.send_changes(Cells::default());
                }
            },
            0x40 => self.send_leaders(),
            _ => self.status(command, 0, 0xFF),
        }
    }

    fn deal(&mut self) {
        self.score = 0;
        loop {
            self.cells = Cells::default().map(|row| row.map(|_| 1 + self.rng.below(6)));
            if !(0..64).any(|i| has_line(&self.cells, i / 8, i % 8)) && !self.is_dead() {
                return;
            }
        }
    }

    pub(crate) fn is_dead(&self) -> bool {
        legal_swaps(&self.cells).is_empty()
    }

    fn swap(&mut self, [r1, c1, r2, c2]: [u8; 4]) {
        let legal = legal_swaps(&self.cells);
        if !legal.contains(&[r1, c1, r2, c2]) && !legal.contains(&[r2, c2, r1, c1]) {
            return self.status(0x11, 0, 0xEE);
        }
        self.moves_made += 1;
        if self.habits.acknowledges_first {
            self.status(0x11, 0, 0xAA);
        }
        self.frame(|board| board.cells = swapped(board.cells, [r1, c1, r2, c2]));
        while (0..64).any(|i| has_line(&self.cells, i / 8, i % 8)) {
            self.frame(Self::clear_lines);
            while self.cells.as_flattened().contains(&0) {
                self.frame(Self::fall);
            }
        }
        if self.is_dead() {
            self.status(0x11, 0, 0xDD);
        } else if !self.habits.acknowledges_first {
            self.status(0x11, 0, 0xAA);
        }
    }

    fn frame(&mut self, change: impl FnOnce(&mut Self)) {
        let before = self.cells;
        change(self);
        self.send_changes(before);
        self.busy_until += FRAME_PAUSE;
    }

    fn clear_lines(&mut self) {
        let before = self.cells;
        for i in (0..64).filter(|i| has_line(&before, i / 8, i % 8)) {
            self.cells[i / 8][i % 8] = 0;
            self.score += 10;
        }
    }

    fn fall(&mut self) {
        for column in 0..8 {
            if let Some(hole) = (0..8).rfind(|&row| self.cells[row][column] == 0) {
                for row in (0..hole).rev() {
                    self.cells[row + 1][column] = self.cells[row][column];
                }
                self.cells[0][column] = 1 + self.rng.below(6);
            }
        }
    }

    fn finish(&mut self) {
        if self.score > 0 {
            let rank = self.leaders.partition_point(|entry| entry.1 >= self.score);
            self.leaders.insert(rank, (self.name, self.score));
        }
        self.busy_until += FLASH_TIME;
        if self.habits.deals_after_finish {
            self.status(0x12, 0, 0xDD);
            self.deal();
            self.send_changes(Cells::default());
        } else {
            self.status(0x12, 0, if self.score > 0 { 0xAA } else { 0xBB });
        }
    }

    fn send_leaders(&mut self) {
        for rank in 0..5 {
            let (name, score) = self.leaders.get(rank).copied().unwrap_or_default();
            self.send_name([0x41, 0x43, 0x44, 0x45, 0x46], rank as u8, name);
            let [_, high, middle, low] = score.to_be_bytes();
            self.send([0x42, rank as u8, high, middle, low]);
        }
    }

    fn send_slot_name(&mut self, slot: u8, name: [u8; 18]) {
        self.send_name([0x33, 0x34, 0x35, 0x36, 0x37], slot, name);
        self.status(0x32, slot, 0xAA);
    }

    fn send_name(&mut self, commands: [u8; 5], index: u8, mut name: [u8; 18]) {
        if self.habits.pads_with_question_marks {
            name = name.map(|byte| if byte == 0 { b'?' } else { byte });
        }
        name[self.habits.name_length..].fill(0);
        let chunks = name.chunks(3).take(self.habits.name_length.div_ceil(3));
        for (command, chunk) in commands.into_iter().zip(chunks) {
            self.send([command, index, chunk[0], chunk[1], chunk[2]]);
        }
    }

    fn send_changes(&mut self, before: Cells) {
        for (row, column) in (0..64).map(|i| (i / 8, i % 8)) {
            let colour = self.cells[row][column];
            if colour != before[row][column] {
                self.send([0x16, row as u8, column as u8, colour, 0xAA]);
            }
        }
    }

    fn send_score(&mut self) {
        let [a, b, c, d] = self.score.to_be_bytes();
        self.send([0x15, a, b, c, d]);
    }

    fn status(&mut self, command: u8, index: u8, status: u8) {
        self.send([command, index, 0, 0, status]);
    }

    fn send(&mut self, body: [u8; 5]) {
        // Six bytes at 38400 baud.
        self.busy_until += Duration::from_micros(1563);
        self.outgoing.push_back((self.busy_until, packet(body)));
    }
}

impl Board for Classic {
    fn run(&mut self, now: Duration, received: &[u8]) -> Vec<u8> {
        for &byte in received {
            if now - std::mem::replace(&mut self.last_byte, now) > Duration::from_millis(10) {
                self.partial.clear();
            }
            self.partial.push(byte);
            if let [command, a, b, c, d, _] = self.partial[..] {
                let whole = self.partial == packet([command, a, b, c, d]);
                self.partial.clear();
                if now < self.busy_until {
                    self.dropped_while_busy += 1;
                } else if whole {
                    self.busy_until = now;
                    self.answer([command, a, b, c, d]);
                }
            }
        }
        let due = self.outgoing.partition_point(|(at, _)| *at <= now);
        self.outgoing
            .drain(..due)
            .flat_map(|(_, bytes)| bytes)
            .collect()
    }

    fn wake_at(&self) -> Option<Duration> {
        self.outgoing.front().map(|(at, _)| *at)
    }
}
