//! A DevKit at the end of its USB cable.
//!
//! A flasher works the board's EN and BOOT pins through DTR and RTS, which a pseudo-terminal lacks.
//! So the board goes by what it is sent. A flasher's first packet resets it into the ROM's loader,
//! and the first byte outside a packet resets it into the game.

use std::time::Duration;

use breadcade_runner::Prop;
use breadcade_sim::{Device, Fault};

use super::board::Esp;
use super::bus::Reset;
use super::ticks::{MILLISECOND, SECOND, Ticks};

/// SLIP's mark at both ends of a packet. It never occurs inside one.
const END: u8 = 0xC0;
/// How the loader's SYNC command begins, and its whole length.
const SYNC_START: [u8; 5] = [END, 0x00, 0x08, 0x24, 0x00];
const SYNC_LEN: usize = 46;
/// A loader that has used neither the line nor the flash for this long has done what it was asked.
const QUIET: Ticks = 50 * MILLISECOND;
/// More than the ROM takes to come to its loader.
const LOADER_START: Ticks = 30 * MILLISECOND;
/// More than erasing the whole flash takes.
const LONGEST_COMMAND: Ticks = 15 * SECOND;
/// The chip's own events come microseconds apart, and are better served many at a time.
const SHORTEST_REST: Duration = Duration::from_millis(2);

/// A board that takes and gives bytes, be it playing or being flashed.
pub struct Usb {
    esp: Esp,
    is_in_loader: bool,
    is_in_packet: bool,
    latest: [u8; SYNC_START.len()],
    /// Bytes since the start of the latest SYNC, if the loader has been running since.
    since_sync: Option<usize>,
}

impl Usb {
    pub(super) fn new(mut esp: Esp, holds_boot: bool) -> Result<Self, Fault> {
        esp.to_computer = Some(Vec::new());
        let mut usb = Self {
            esp,
            is_in_loader: false,
            is_in_packet: false,
            latest: [0; _],
            since_sync: None,
        };
        match holds_boot {
            true => usb.enter_loader().and_then(|()| usb.let_loader_finish())?,
            false => usb.esp.start()?,
        }
        Ok(usb)
    }

    fn take(&mut self, byte: u8) -> Result<(), Fault> {
        self.latest.rotate_left(1);
        self.latest[SYNC_START.len() - 1] = byte;
        self.since_sync = self.since_sync.map(|count| count + 1);
        self.is_in_packet ^= byte == END;
        if self.latest == SYNC_START {
            // The ROM spends one SYNC on finding the speed, so a second must not reset it.
            let is_repeat = self.since_sync.replace(0) == Some(SYNC_LEN);
            self.is_in_packet = true;
            if !is_repeat {
                self.enter_loader()?;
                self.esp.type_bytes(&SYNC_START);
                return Ok(());
            }
        } else if self.is_in_loader && !self.is_in_packet && byte != END {
            self.let_loader_finish()?;
            self.since_sync = None;
            if std::mem::take(&mut self.is_in_loader) {
                self.esp.start()?;
            }
        }
        self.esp.type_bytes(&[byte]);
        Ok(())
    }

    fn enter_loader(&mut self) -> Result<(), Fault> {
        self.is_in_loader = true;
        self.esp.machine.bus.parts.gpio.holds_boot = true;
        self.esp.reset(Reset::PowerOn);
        self.esp.run_unseen(LOADER_START, |_| false)
    }

    /// Lets the loader deal with all that it was sent, however long that takes it.
    fn let_loader_finish(&mut self) -> Result<(), Fault> {
        let mut seen = None;
        for _ in 0..LONGEST_COMMAND / QUIET {
            let bus = &self.esp.machine.bus;
            let work = Some((bus.parts.line.traffic, bus.flash.commands));
            self.is_in_loader &= !self.esp.is_playing();
            self.esp.is_parked = self.is_in_loader && seen == work;
            if !self.is_in_loader || self.esp.is_parked {
                break;
            }
            seen = work;
            self.esp.run_unseen(QUIET, |_| false)?;
        }
        Ok(())
    }
}

impl Prop for Usb {
    fn device(&self) -> &dyn Device {
        &self.esp
    }

    fn device_mut(&mut self) -> &mut dyn Device {
        &mut self.esp
    }

    fn idle_for(&self) -> Duration {
        self.esp.idle_for().max(SHORTEST_REST)
    }

    fn receive(&mut self, bytes: &[u8]) -> Result<(), Fault> {
        for &byte in bytes {
            self.take(byte)?;
        }
        self.let_loader_finish()
    }

    fn take_sent(&mut self) -> Vec<u8> {
        self.esp.to_computer.replace(Vec::new()).unwrap_or_default()
    }
}
