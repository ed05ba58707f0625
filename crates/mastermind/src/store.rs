//! Keeps the settings and statistics in EEPROM, whatever moment the power fails.
//!
//! Each change is a new mirrored record in the next of 64 slots, written a byte at a time between
//! turns of the game. `docs/storage.md` has the format.

use breadcade_kit::mirror;
use breadcade_kit::time::{Instant, Span, Tick};

use crate::board::{EEPROM_SIZE, Eeprom};
use crate::settings::{Setting, Settings, Stats};

const VERSION: u8 = 1;
const PAYLOAD_SIZE: usize = 8;
const SLOT_SIZE: u8 = 2 * PAYLOAD_SIZE as u8;
const WRITE_POLL: Span = Span::micros(500);
const SLOTS: u8 = (EEPROM_SIZE / SLOT_SIZE as u16) as u8;

/// The version, five bytes of values, and the record's number, which also picks its slot. The
/// number's low byte comes last. Its mirror is the final byte written, and differs from what the
/// slot held, so it is the byte that makes a record whole.
type Payload = [u8; PAYLOAD_SIZE];

fn number(&[.., high, low]: &Payload) -> u16 {
    u16::from_le_bytes([low, high])
}

/// Sets a setting in an EEPROM before the board starts, keeping all else that is stored.
/// It waits for the writes to end, and returns false if the EEPROM is worn or from a later firmware.
pub fn store_setting(eeprom: &mut impl Eeprom, setting: Setting, is_on: bool) -> bool {
    let mut store = Store::NEW;
    store.mount(eeprom);
    store.settings.set(setting, is_on);
    while store.poll(eeprom, &mut Tick::at(Instant::from_micros(0))) == Progress::Writing {}
    !store.is_closed
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    Idle,
    Writing,
    /// No slot took the change, so it has been undone.
    Failed,
}

#[derive(Debug)]
pub(crate) struct Store {
    /// Change these freely: [`Store::poll`] notices.
    pub(crate) settings: Settings,
    pub(crate) stats: Stats,
    /// Nothing more is written: a later firmware owns the EEPROM, or every slot has failed.
    pub(crate) is_closed: bool,
    /// The newest record, or the one being written.
    record: Payload,
    /// How many bytes of `record` have yet to be written and read back.
    bytes_left: u8,
    /// Whether the next of those has been written.
    is_byte_written: bool,
    failed_slots: u8,
}

impl Store {
    pub(crate) const NEW: Self = Self {
        settings: Settings::NONE,
        stats: Stats::NONE,
        is_closed: false,
        record: [0; _],
        bytes_left: 0,
        is_byte_written: false,
        failed_slots: 0,
    };

    pub(crate) fn mount(&mut self, eeprom: &mut impl Eeprom) {
        self.record = [0; _];
        for slot in 0..SLOTS {
            let Some(record) = mirror::open(|index| eeprom.read(address(slot, index as u8))) else {
                continue;
            };
            match record[0] {
                VERSION if self.is_outranked_by(&record) => self.record = record,
                // 0xFF is what an erased half next to a cleared half would claim.
                version => self.is_closed |= (VERSION + 1..0xFF).contains(&version),
            }
        }
        let [_, flags, played @ .., won_low, won_high, _, _] = self.record;
        self.record[0] = VERSION;
        self.settings.restore(flags);
        self.stats = Stats {
            played: u16::from_le_bytes(played),
            won: u16::from_le_bytes([won_low, won_high]),
            best: flags >> 4,
        };
    }

    /// Numbers wrap, but those in use at one time are far less than half the way round apart.
    fn is_outranked_by(&self, record: &Payload) -> bool {
        self.record[0] != VERSION || number(record).wrapping_sub(number(&self.record)) as i16 > 0
    }

    /// Moves a write on by one byte.
    pub(crate) fn poll(&mut self, eeprom: &mut impl Eeprom, tick: &mut Tick) -> Progress {
        if self.is_closed || (self.bytes_left == 0 && !self.begin_record()) {
            return Progress::Idle;
        }
        // One more slot would be the one with the last good record.
        if self.failed_slots == SLOTS - 1 {
            self.is_closed = true;
            self.mount(eeprom);
            return Progress::Failed;
        }
        if eeprom.is_writing() {
            tick.wake_in(WRITE_POLL);
        } else {
            self.write_byte(eeprom);
            tick.again();
        }
        Progress::Writing
    }

    fn begin_record(&mut self) -> bool {
        let Stats { played, won, best } = self.stats;
        let [played_low, played_high] = played.to_le_bytes();
        let [won_low, won_high] = won.to_le_bytes();
        let flags = best << 4 | self.settings.stored().0;
        let values = [flags, played_low, played_high, won_low, won_high];
        let mut is_changed = false;
        for (stored, &value) in self.record[1..].iter_mut().zip(&values) {
            is_changed |= core::mem::replace(stored, value) != value;
        }
        if is_changed {
            self.failed_slots = 0;
            self.begin_next_slot();
        }
        is_changed
    }

    fn begin_next_slot(&mut self) {
        [self.record[7], self.record[6]] = number(&self.record).wrapping_add(1).to_le_bytes();
        self.bytes_left = SLOT_SIZE;
    }

    fn write_byte(&mut self, eeprom: &mut impl Eeprom) {
        let index = SLOT_SIZE - self.bytes_left;
        let address = address(number(&self.record) as u8 % SLOTS, index);
        let byte = mirror::byte(&self.record, index.into());
        let was_written = core::mem::take(&mut self.is_byte_written);
        if eeprom.read(address) == byte {
            self.bytes_left -= 1;
        } else if !was_written {
            eeprom.write(address, byte);
            self.is_byte_written = true;
        } else {
            self.failed_slots += 1;
            self.begin_next_slot();
        }
    }
}

fn address(slot: u8, index: u8) -> u16 {
    u16::from(slot) * u16::from(SLOT_SIZE) + u16::from(index)
}
