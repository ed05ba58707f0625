//! The module's flash chip: a W25Q32, with its datasheet's typical times.

use std::ops::Range;

use breadcade_decoder::{SECTOR_SIZE, STORE_SIZE};
use breadcade_sim::{Chip as _, Decoder, Fault, Memory, MemoryError, Options, Program};
use embedded_storage::nor_flash::NorFlash;

use crate::esp::ticks::{MICROSECOND, MILLISECOND, Ticks};

pub(in crate::esp) const SIZE: u32 = 4 << 20;
const PAGE: u32 = 256;
const ERASED: u8 = Memory::ERASED;
const JEDEC_ID: [u8; 3] = [0xEF, 0x40, 0x16];
/// The start of `nvs` in every standard partition table.
const SETTINGS: Range<u32> = 0x9000..0x9000 + STORE_SIZE as u32;

/// The cells of Decoder's settings are the virtual board's, with its rules, power cuts and file.
pub(in crate::esp) type Settings = breadcade_sim::flash::Flash<4, SECTOR_SIZE>;

#[derive(Debug)]
pub(in crate::esp) struct Flash {
    pub(in crate::esp) settings: Settings,
    /// The whole chip, with a copy of the settings.
    pub(in crate::esp) cells: Memory,
    status: [u8; 3],
    may_write: bool,
    busy_until: Ticks,
}

impl Flash {
    /// A chip that holds `cells`, with `settings` laid over them and prepared as `options` ask.
    pub(in crate::esp) fn new(
        cells: Memory,
        settings: Option<Memory>,
        options: &Options,
    ) -> Result<Self, Fault> {
        let has = |memory: &Memory, size| memory.bytes().len() == size;
        if !has(&cells, SIZE as usize) || settings.as_ref().is_some_and(|it| !has(it, STORE_SIZE)) {
            let sizes = format!("the flash has {SIZE} bytes, and the settings {STORE_SIZE}");
            return Err(Fault::Other(sizes));
        }
        let own = || Memory::from_bytes(cells.bytes()[range(SETTINGS)].to_vec());
        let mut settings = Settings::new(settings.unwrap_or_else(own));
        let prepared = Decoder::prepare(&mut settings, options);
        settings.take_fault().map_or(prepared, Err)?;
        let mut flash = Self {
            settings,
            cells,
            status: [0; 3],
            may_write: false,
            busy_until: 0,
        };
        flash.copy_settings()?;
        Ok(flash)
    }

    #[inline]
    pub(in crate::esp) fn word(&self, address: u32) -> u32 {
        let rest = &self.cells.bytes()[(address % SIZE) as usize..];
        u32::from_le_bytes(*rest.first_chunk().unwrap_or(&[ERASED; 4]))
    }

    pub(in crate::esp) fn power_cycle(&mut self) {
        self.settings.restore_power();
        (self.may_write, self.busy_until) = (false, 0);
    }

    pub(super) fn busy_for(&self, now: Ticks) -> Ticks {
        self.busy_until.saturating_sub(now)
    }

    /// Carries out one command: it takes `sent`, and fills `reply`.
    pub(super) fn obey(
        &mut self,
        now: Ticks,
        (opcode, address): (u8, u32),
        sent: &[u8],
        reply: &mut [u8],
    ) -> Result<(), String> {
        let is_busy = self.busy_for(now) > 0;
        let address = address % SIZE;
        reply.fill(ERASED);
        match opcode {
            0x05 => {
                let may_write = self.may_write || is_busy;
                reply.fill(self.status[0] | u8::from(may_write) << 1 | u8::from(is_busy));
            }
            0x35 => reply.fill(self.status[1]),
            0x15 => reply.fill(self.status[2]),
            // A busy chip ignores all else.
            _ if is_busy => {}
            0x03 | 0x0B | 0x3B | 0xBB | 0x6B | 0xEB => {
                for (byte, at) in reply.iter_mut().zip(address..) {
                    *byte = self.cells.bytes()[(at % SIZE) as usize];
                }
            }
            0x9F => reply.iter_mut().zip(JEDEC_ID).for_each(|(to, id)| *to = id),
            0x06 => self.may_write = true,
            0x04 => self.may_write = false,
            // Wake, resume, reset, leave continuous read, and the table of parameters, left blank.
            0xAB | 0x7A | 0x66 | 0x99 | 0xFF | 0x5A => {}
            0x01 | 0x31 | 0x11 | 0x02 | 0x32 | 0x20 | 0x52 | 0xD8 | 0x60 | 0xC7 => {
                if std::mem::take(&mut self.may_write) {
                    let time = self.change(opcode, address, sent);
                    self.busy_until = now + time.map_err(|error| error.to_string())?;
                }
            }
            _ => return Err(format!("flash command {opcode:#04x} is not modelled")),
        }
        Ok(())
    }

    /// Writes or erases, and says how long that takes.
    fn change(&mut self, opcode: u8, address: u32, sent: &[u8]) -> Result<Ticks, MemoryError> {
        let (size, millis) = match opcode {
            0x02 | 0x32 => {
                self.program(address, sent)?;
                return Ok(30 * MICROSECOND + sent.len() as Ticks * 5 * MICROSECOND / 2);
            }
            0x20 => (4 << 10, 45),
            0x52 => (32 << 10, 120),
            0xD8 => (64 << 10, 150),
            0x60 | 0xC7 => (SIZE, 10_000),
            _ => {
                let first = [0x01, 0x31].iter().position(|&code| code == opcode);
                let registers = self.status[first.unwrap_or(2)..].iter_mut();
                registers.zip(sent).for_each(|(to, byte)| *to = *byte);
                self.status[0] &= !3;
                return Ok(10 * MILLISECOND);
            }
        };
        let start = address / size * size;
        self.erase(start..start + size)?;
        Ok(millis * MILLISECOND)
    }

    // The settings remember their own errors, and the board asks for them.

    fn program(&mut self, address: u32, sent: &[u8]) -> Result<(), MemoryError> {
        let mut page = [ERASED; PAGE as usize];
        for (byte, at) in sent.iter().zip(address..) {
            page[(at % PAGE) as usize] &= byte;
        }
        let start = address / PAGE * PAGE;
        if SETTINGS.contains(&start) {
            let words = page.chunks(4).zip((start - SETTINGS.start..).step_by(4));
            for (word, at) in words.filter(|(word, _)| *word != [ERASED; 4]) {
                let _ = self.settings.write(at, word);
            }
            return self.copy_settings();
        }
        let old = &self.cells.bytes()[start as usize..];
        page.iter_mut().zip(old).for_each(|(new, old)| *new &= old);
        self.cells.write(start as usize, &page)
    }

    fn erase(&mut self, span: Range<u32>) -> Result<(), MemoryError> {
        (self.cells).write(span.start as usize, &vec![ERASED; span.len()])?;
        let (start, end) = (span.start.max(SETTINGS.start), span.end.min(SETTINGS.end));
        if start < end {
            let _ = (self.settings).erase(start - SETTINGS.start, end - SETTINGS.start);
        }
        self.copy_settings()
    }

    fn copy_settings(&mut self) -> Result<(), MemoryError> {
        (self.cells).write(SETTINGS.start as usize, self.settings.memory().bytes())
    }
}

fn range(addresses: Range<u32>) -> Range<usize> {
    addresses.start as usize..addresses.end as usize
}
