//! An HD44780 controller and its glass, with D4–D7 wired.

use std::time::Duration;

use breadcade_kit::lcd::Glyph;

use super::font::rom_glyph;
use super::lcd_bus::{LcdBus, LcdPins};
use crate::Fault;

const POWER_UP: Duration = Duration::from_millis(40);
/// The waits after the first two instructions from power.
const WAKE_UP: [Duration; 2] = [Duration::from_micros(4100), Duration::from_micros(100)];
const SLOW: Duration = at_slowest_clock(1520);
const FAST: Duration = at_slowest_clock(37);

/// The datasheet's execution times hold at 270 kHz, and its oscillator may run at 190.
const fn at_slowest_clock(micros: u64) -> Duration {
    Duration::from_nanos(micros * 1000 * 270 / 190)
}

const LINE_LENGTH: usize = 40;
/// How [`Hd44780::text`] spells Decoder's glyphs. It goes by their dots, not by their codes.
const GLYPH_NAMES: [char; 3] = ['█', '▓', '♥'];

/// A text display, decoded from its pins.
#[derive(Debug)]
pub struct Hd44780 {
    columns: usize,
    rows: usize,
    bus: LcdBus,
    glass: Glass,
    counter: Counter,
    steps_right: bool,
    shifts_on_write: bool,
    is_eight_bit: bool,
    high_nibble: Option<u8>,
    instructions: usize,
    busy_until: Duration,
    excused_until: Duration,
    fault: Option<Fault>,
    changed_at: Duration,
}

/// All that decides what a viewer sees.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Glass {
    lines: [[u8; LINE_LENGTH]; 2],
    glyphs: [Glyph; 8],
    shift: usize,
    is_on: bool,
    shows_cursor: bool,
    is_two_line: bool,
}

#[derive(Clone, Copy, Debug)]
enum Counter {
    /// 0–79, over both lines.
    Cell(usize),
    GlyphRow(usize),
}

impl Hd44780 {
    /// A display that gets power at `at`.
    pub fn new(columns: usize, rows: usize, at: Duration) -> Self {
        Self {
            columns,
            rows,
            bus: LcdBus::default(),
            glass: Glass {
                lines: [[b' '; _]; 2],
                // Glyph memory powers up with whatever is in it.
                glyphs: [[0b10101, 0b01010, 0, 0b11011, 0, 0b00100, 0b10001, 0]; 8],
                shift: 0,
                is_on: false,
                shows_cursor: false,
                is_two_line: false,
            },
            counter: Counter::Cell(0),
            steps_right: true,
            shifts_on_write: false,
            is_eight_bit: true,
            high_nibble: None,
            instructions: 0,
            busy_until: at + POWER_UP,
            excused_until: Duration::ZERO,
            fault: None,
            changed_at: at,
        }
    }

    /// Cuts the display's power and restores it.
    pub fn power_cycle(&mut self, at: Duration) {
        *self = Self::new(self.columns, self.rows, at);
    }

    /// Characters in a row.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Rows of characters.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// What each row shows. A character with no spelling here is `?`.
    pub fn text(&self) -> Vec<String> {
        let spell = |row, column| match self.code(row, column) {
            code @ b' '..=b'}' => char::from(code),
            _ => {
                let dots = self.dots(row, column);
                let known = breadcade_decoder::GLYPHS
                    .iter()
                    .position(|glyph| *glyph == dots);
                known.map_or('?', |index| GLYPH_NAMES[index])
            }
        };
        (0..self.rows)
            .map(|row| (0..self.columns).map(|column| spell(row, column)).collect())
            .collect()
    }

    /// The dots of one cell: eight rows from the top, the leftmost of five dots in bit 4.
    pub fn dots(&self, row: usize, column: usize) -> Glyph {
        match self.code(row, column) {
            code @ 0..16 => self.glass.glyphs[usize::from(code % 8)],
            code => rom_glyph(code),
        }
    }

    /// When a write last changed what the display holds or how it shows it.
    pub fn changed_at(&self) -> Duration {
        self.changed_at
    }

    /// The levels now on the pins.
    pub fn pins(&self) -> LcdPins {
        self.bus.pins
    }

    /// Moves the pins. `at` never goes back.
    pub fn set_pins(&mut self, at: Duration, pins: LcdPins) {
        let before = self.bus.pins;
        if let Some(rule) = self.bus.drive(at, pins) {
            self.object(at, rule);
        }
        match before {
            _ if !before.e || pins.e => {}
            LcdPins {
                rw: false,
                rs,
                data,
                ..
            } => self.take_nibble(at, rs, data),
            // A read counts as a nibble.
            _ if self.is_eight_bit => {}
            _ => self.high_nibble = self.high_nibble.xor(Some(0)),
        }
    }

    /// Interference on E makes the display take a nibble that nobody sent. The garbage that follows
    /// is not the driver's fault, so timing goes unchecked for 5 s.
    pub fn glitch(&mut self, at: Duration, rs: bool, nibble: u8) {
        self.excuse(at + Duration::from_secs(5));
        self.take_nibble(at, rs, nibble & 0x0F);
    }

    /// Leaves timing unchecked for a while, as around a reset that cuts a pulse short.
    pub fn excuse(&mut self, until: Duration) {
        self.excused_until = self.excused_until.max(until);
    }

    /// The first broken rule since the last call.
    pub fn take_fault(&mut self) -> Option<Fault> {
        self.fault.take()
    }

    fn object(&mut self, at: Duration, rule: &'static str) {
        if at >= self.excused_until {
            self.fault.get_or_insert(Fault::Datasheet {
                part: "HD44780",
                at,
                rule,
            });
        }
    }

    fn code(&self, row: usize, column: usize) -> u8 {
        let Glass {
            lines,
            shift,
            is_on,
            is_two_line,
            ..
        } = &self.glass;
        if !is_on || (row % 2 == 1 && !is_two_line) {
            return b' ';
        }
        lines[row % 2][(row / 2 * self.columns + column + shift) % LINE_LENGTH]
    }

    fn take_nibble(&mut self, at: Duration, rs: bool, nibble: u8) {
        if at < self.busy_until {
            return self.object(at, "written to while busy, or within 40 ms of power");
        }
        let byte = if self.is_eight_bit {
            // D0–D3 are open, and the chip pulls them up.
            nibble << 4 | 0x0F
        } else if let Some(high) = self.high_nibble.take() {
            high << 4 | nibble
        } else {
            self.high_nibble = Some(nibble);
            return;
        };
        let seen = self.glass.clone();
        if rs {
            self.write(byte)
        } else {
            self.execute(byte)
        }
        if self.glass != seen {
            self.changed_at = at;
        }
        let usual = if !rs && byte < 4 { SLOW } else { FAST };
        self.busy_until = at
            + WAKE_UP
                .get(self.instructions)
                .map_or(usual, |&wait| wait.max(usual));
        self.instructions += 1;
    }

    fn write(&mut self, byte: u8) {
        match self.counter {
            Counter::Cell(cell) => {
                self.glass.lines.as_flattened_mut()[cell] = byte;
                if self.shifts_on_write {
                    self.shift(!self.steps_right);
                }
            }
            Counter::GlyphRow(row) => self.glass.glyphs.as_flattened_mut()[row] = byte & 0x1F,
        }
        self.step(self.steps_right);
    }

    fn execute(&mut self, byte: u8) {
        let bit = |n: u8| byte >> n & 1 == 1;
        match byte {
            0 => {}
            0x01..0x04 => {
                if byte == 0x01 {
                    (self.glass.lines, self.steps_right) = ([[b' '; _]; 2], true);
                }
                (self.counter, self.glass.shift) = (Counter::Cell(0), 0);
            }
            0x04..0x08 => (self.steps_right, self.shifts_on_write) = (bit(1), bit(0)),
            0x08..0x10 => (self.glass.is_on, self.glass.shows_cursor) = (bit(2), bit(1) || bit(0)),
            0x10..0x18 => self.step(bit(2)),
            0x18..0x20 => self.shift(bit(2)),
            0x20..0x40 => (self.is_eight_bit, self.glass.is_two_line) = (bit(4), bit(3)),
            0x40..0x80 => self.counter = Counter::GlyphRow(usize::from(byte & 0x3F)),
            0x80.. => {
                let column = usize::from(byte & 0x3F) % LINE_LENGTH;
                self.counter = Counter::Cell(usize::from(bit(6)) * LINE_LENGTH + column);
            }
        }
    }

    fn step(&mut self, right: bool) {
        match &mut self.counter {
            Counter::Cell(cell) => *cell = around(*cell, right, 2 * LINE_LENGTH),
            Counter::GlyphRow(row) => *row = around(*row, right, 64),
        }
    }

    fn shift(&mut self, right: bool) {
        self.glass.shift = around(self.glass.shift, !right, LINE_LENGTH);
    }
}

fn around(place: usize, forward: bool, len: usize) -> usize {
    (place + if forward { 1 } else { len - 1 }) % len
}
