//! What is left to the `espflash` crate: making an image of an ELF file, and the loader's protocol.

use std::sync::mpsc::{self, Sender};
use std::time::Duration;
use std::{panic, thread};

use breadcade_boards::EspRom;
use breadcade_port::Serial;
use espflash::connection::{Connection, ResetAfterOperation, ResetBeforeOperation};
use espflash::flasher::{FlashData, FlashSettings, Flasher};
use espflash::image_format::idf::IdfBootloaderFormat;
use espflash::image_format::{Metadata, Segment};
use espflash::target::efuse::{esp32, esp32c3};
use espflash::target::{Chip, ProgressCallbacks, XtalFrequency};
use object::elf::{EM_RISCV, EM_XTENSA};
use serialport::{SerialPort, UsbPortInfo};

use super::format;
use crate::desk::News;
use crate::image::elf;
use crate::{Error, Image, Part, Progress, Stage};

/// The speed at which a ROM listens, and the one that ESP-IDF goes on to.
const ROM_BAUD: u32 = 115_200;
const FAST_BAUD: u32 = 460_800;

/// `espflash` waits up to 12 s for a board that falls silent, and without end for one that chatters.
/// Its seven resets of a board that has no bootloader take 6 s.
const PATIENCE: Duration = Duration::from_secs(8);

const WAY_IN: &str = "check the port. Then hold the BOOT button, tap EN (or RST), let go of BOOT, \
                      and try again";
const FUSED: &str = "flash encryption or secure boot is fused on for good, and a plain image would \
                     leave the chip unable to start. Use another board";

fn chip_of(rom: &EspRom) -> Result<Chip, Error> {
    let unknown = |_| Error::Unsupported("espflash does not know this chip");
    rom.chip.parse().map_err(unknown)
}

pub(super) fn parts_of_elf(rom: &EspRom, file: &[u8]) -> Result<Vec<Part>, Error> {
    let chip = chip_of(rom)?;
    let machine = match chip {
        Chip::Esp32 => EM_XTENSA,
        _ => EM_RISCV,
    };
    elf::parts(file, machine)?;
    let entry = elf::header(file, machine)?
        .e_entry
        .get(object::LittleEndian);
    let metadata = Metadata::from_bytes(Some(file));
    let is_named_otherwise = metadata.chip_name().is_some_and(|name| name != rom.chip);
    if is_named_otherwise || !starts_on(chip, entry) {
        let why = "the ELF file was linked for another chip";
        return Err(Error::OtherBoard(why.into()));
    }
    let crystal = XtalFrequency::_40Mhz;
    let settings = FlashData::new(FlashSettings::default(), 0, None, chip, crystal);
    // It indexes by what the file says of itself.
    let convert = || IdfBootloaderFormat::new(file, &settings, None, None, None, None);
    let image = panic::catch_unwind(convert).map_err(|_| elf::damaged("its sections clash"))?;
    let segments = image.map_err(elf::damaged)?.flash_segments();
    Ok((segments.map(|segment| Part::new(segment.addr, segment.data))).collect())
}

/// Whether `entry` is in the chip's instruction RAM or its flash.
fn starts_on(chip: Chip, entry: u32) -> bool {
    let ram = match chip {
        Chip::Esp32 => 0x4007_0000..0x400C_0000,
        _ => 0x4037_C000..0x403E_0000,
    };
    ram.contains(&entry) || chip.addr_is_flash(entry)
}

/// What the thread that talks to the board has to say.
enum Report {
    Progress(Progress),
    Done(Result<(), Error>),
}

/// The talk has a thread of its own, which is left behind if it stalls.
pub(super) fn flash(
    rom: &EspRom,
    mut port: Serial,
    image: &Image,
    tell: &mut dyn FnMut(News),
) -> Result<(), Error> {
    let (chip, image) = (chip_of(rom)?, image.clone());
    port.set_baud(ROM_BAUD).map_err(|_| Error::Interrupted)?;
    let (reports, reported) = mpsc::channel();
    thread::spawn(move || {
        let outcome = talk(chip, port, &image, &reports);
        let _ = reports.send(Report::Done(outcome));
    });
    let mut if_stalled = Err(Error::NoBootloader(WAY_IN));
    loop {
        match reported.recv_timeout(PATIENCE) {
            Ok(Report::Progress(progress)) => {
                let is_verified = progress.stage == Stage::Verifying;
                if_stalled = is_verified.then_some(()).ok_or(Error::Interrupted);
                tell(News::Progress(progress));
            }
            Ok(Report::Done(outcome)) => return outcome,
            Err(_) => return if_stalled,
        }
    }
}

fn talk(chip: Chip, port: Serial, image: &Image, reports: &Sender<Report>) -> Result<(), Error> {
    let mut flasher = connect(connection(port))?;
    let mut meter = Meter {
        reports,
        image,
        part: 0,
        blocks: 1,
    };
    meter.update(0);
    let written = prepare(&mut flasher, chip, image).and_then(|()| {
        let parts = image.parts().iter();
        let segments = Vec::from_iter(parts.map(|part| Segment::new(part.address, &part.bytes)));
        let written = flasher.write_bins_to_flash(&segments, &mut meter);
        match (written, image.parts().get(meter.part)) {
            (Err(error), Some(part)) => Err(explain(&error, part.address)),
            _ => Ok(()),
        }
    });
    // A port without RTS cannot, and then the owner presses the button.
    let _ = flasher.connection().reset();
    written
}

/// One that resets the chip into its loader, if the port has the wires for that.
fn connection(port: Serial) -> Connection {
    let listed = breadcade_port::ports().unwrap_or_default();
    let path = |name: &str| std::fs::canonicalize(name).unwrap_or(name.into());
    let listed = listed
        .iter()
        .find(|other| path(&other.name) == path(port.name()));
    // `espflash` reads only this: a C3 on its own USB is reset in another way.
    let usb = UsbPortInfo {
        vid: 0,
        pid: listed.and_then(|port| port.usb).map_or(0, |(_, pid)| pid),
        serial_number: None,
        manufacturer: None,
        product: None,
    };
    let mut port = port.into_native();
    let before = match port.write_data_terminal_ready(false) {
        Ok(()) => ResetBeforeOperation::DefaultReset,
        Err(_) => ResetBeforeOperation::NoReset,
    };
    let after = ResetAfterOperation::NoResetNoStub;
    Connection::new(port, usb, after, before, ROM_BAUD)
}

fn connect(mut connection: Connection) -> Result<Flasher, Error> {
    // Its stub in RAM takes compressed blocks of 16 KB, where the ROM alone takes 1 KB.
    let (use_stub, verify, skip) = (true, true, false);
    let mut tries_left = 2;
    loop {
        let error;
        (error, connection) =
            match Flasher::try_connect(connection, use_stub, verify, skip, None, None) {
                Ok(flasher) => return Ok(flasher),
                Err(failure) => *failure,
            };
        // The reply to the command that starts the stub gets 50 ms, which a busy computer can miss.
        let is_late = matches!(&error, espflash::Error::Flashing(cause) if cause.to_string().contains("MemEnd"));
        if !is_late || tries_left == 0 {
            return Err(explain(&error, 0));
        }
        tries_left -= 1;
    }
}

/// Checks that the chip can run the image, and speeds the line up.
fn prepare(flasher: &mut Flasher, chip: Chip, image: &Image) -> Result<(), Error> {
    if flasher.chip() != chip {
        return Err(Error::OtherChip {
            found: format!("an {}", flasher.chip()),
            wanted: format!("an {chip}"),
        });
    }
    let fuses = match chip {
        Chip::Esp32 => vec![esp32::FLASH_CRYPT_CNT, esp32::ABS_DONE_0, esp32::ABS_DONE_1],
        _ => vec![esp32c3::SPI_BOOT_CRYPT_CNT, esp32c3::SECURE_BOOT_EN],
    };
    if flasher.secure_download_mode() {
        return Err(Error::Protected(FUSED));
    }
    (flasher.change_baud(FAST_BAUD)).map_err(|error| explain(&error, 0))?;
    for fuse in fuses {
        let bits = chip.read_efuse_le::<u32>(flasher.connection(), fuse);
        // Each bit that is burnt in a count turns encryption on or off again.
        if bits.map_err(|_| Error::Interrupted)?.count_ones() % 2 == 1 {
            return Err(Error::Protected(FUSED));
        }
    }
    let application = image.parts().last().map_or(&[][..], |part| &part.bytes);
    (flasher.verify_minimum_revision(format::oldest_revision(application)))
        .map_err(|error| explain(&error, 0))
}

/// `address` is that of the part that was being written.
fn explain(error: &espflash::Error, address: u32) -> Error {
    use espflash::Error as Theirs;
    match error {
        // The type of this cause is private, so only its words tell it from a lost port.
        Theirs::Connection(cause) if cause.to_string().starts_with("Failed to connect") => {
            Error::NoBootloader(WAY_IN)
        }
        Theirs::VerifyFailed => Error::Differs(address),
        Theirs::UnsupportedChipRevision {
            major,
            minor,
            found_major,
            found_minor,
        } => Error::OtherChip {
            found: format!("of revision {found_major}.{found_minor}"),
            wanted: format!("{major}.{minor} or later, as the image asks"),
        },
        Theirs::ChipDetectError(_) => Error::OtherChip {
            found: "one that espflash does not know".into(),
            wanted: "an esp32 or esp32c3".into(),
        },
        Theirs::FlashConnect => Error::Refused("find the flash chip".into()),
        Theirs::RomError(_) => Error::Refused(format!("write at {address:#x}")),
        _ => Error::Interrupted,
    }
}

/// Turns the blocks of each part into bytes of the whole image.
struct Meter<'a> {
    reports: &'a Sender<Report>,
    image: &'a Image,
    /// The part under way. Those before it are verified.
    part: usize,
    blocks: usize,
}

impl ProgressCallbacks for Meter<'_> {
    fn init(&mut self, _address: u32, blocks: usize) {
        self.blocks = blocks.max(1);
    }

    fn update(&mut self, blocks_done: usize) {
        let mut lens = self.image.parts().iter().map(|part| part.bytes.len());
        let before: usize = lens.by_ref().take(self.part).sum();
        let (stage, done) = match lens.next() {
            Some(len) => (Stage::Writing, before + len * blocks_done / self.blocks),
            None => (Stage::Verifying, before),
        };
        let total = self.image.size();
        let progress = Progress { stage, done, total };
        let _ = self.reports.send(Report::Progress(progress));
    }

    fn verifying(&mut self) {}

    fn finish(&mut self, _skipped: bool) {
        self.part += 1;
        self.update(0);
    }
}
