//! `cargo xtask emulate match3-stm32f0 --stdio`: the real image, standing in for `breadcade board`.
//!
//! Emulated time runs as fast as it can. Real time enters only as pauses: those in the input are
//! put on the emulated line, and those on the emulated line are put in the output. Each request is
//! held back until the one before is answered, so none is dropped however many wait.

use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use breadcade_match3::wire::{Packet, PacketReader};
use breadcade_sim::flash::FlashError;
use breadcade_sim::match3::Stm32Flash;
use breadcade_sim::{Match3Board, Memory};

use super::{Signal, Stm32};
use crate::firmware::MATCH3_STM32F0;

const POWER_CUT_STATUS: u8 = 3;
const TIMEOUT: Duration = Duration::from_micros(PacketReader::TIMEOUT.as_micros() as u64);
/// How much input is read ahead, in reads of a few thousand bytes.
const READS_AHEAD: usize = 64;

/// The command line of `cargo xtask emulate match3-stm32f0`.
#[derive(clap::Args)]
pub struct Options {
    /// Speak the protocol on standard input and output
    #[arg(long, required = true)]
    stdio: bool,
    /// Keep the flash in FILE, a 64 KB image of the chip; the firmware is not written to it
    #[arg(long, value_name = "FILE")]
    flash: Option<PathBuf>,
    /// Deal what `breadcade board` deals for this seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Lose power in the Nth flash operation, and exit 3
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    cut_after: Option<u64>,
}

/// Some bytes of input, and how long it had been silent before them.
struct Burst {
    pause: Duration,
    bytes: Vec<u8>,
}

/// Runs the command.
pub fn run(options: &Options) -> Result<ExitCode> {
    // Listening starts first, so that pauses made while the image is being built count too.
    let input = listen();
    let mut board = power_on(options)?;
    let Err(error) = serve(&mut board, &input) else {
        return Ok(ExitCode::SUCCESS);
    };
    if error.downcast_ref() == Some(&FlashError::PowerCut) {
        let operation = board.flash().operations();
        writeln!(
            io::stderr(),
            "xtask: the power was cut in flash operation {operation}"
        )?;
        return Ok(ExitCode::from(POWER_CUT_STATUS));
    }
    Err(board.flash().take_memory_error().map_or(error, Into::into))
}

fn power_on(options: &Options) -> Result<Stm32> {
    let program = MATCH3_STM32F0.build()?;
    let seed = breadcade_sim::seed(options.seed);
    let mut flash = Stm32Flash::new(match &options.flash {
        Some(path) => Memory::open(path, &[], Match3Board::FLASH_LEN)?,
        None => Memory::erased(Match3Board::FLASH_LEN),
    });
    if let Some(nth) = options.cut_after {
        flash.cut_after(nth, seed ^ nth as u32);
    }
    let mut board = Stm32::new(&program, flash, seed);
    if options.seed.is_some() {
        board.fix_seed(&program, seed)?;
    }
    Ok(board)
}

/// Reads on a thread of its own, which can time the pauses while the emulator is busy.
fn listen() -> Receiver<io::Result<Burst>> {
    let (sender, receiver) = mpsc::sync_channel(READS_AHEAD);
    thread::spawn(move || {
        let mut buffer = vec![0; 2048 * Packet::LEN];
        loop {
            let start = Instant::now();
            let burst = match io::stdin().read(&mut buffer) {
                Ok(0) => return,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                read => read.map(|len| Burst {
                    pause: start.elapsed(),
                    bytes: buffer[..len].to_vec(),
                }),
            };
            if sender.send(burst).is_err() {
                return;
            }
        }
    });
    receiver
}

fn serve(board: &mut Stm32, input: &Receiver<io::Result<Burst>>) -> Result<()> {
    board.boot()?;
    let mut unanswered = 0;
    for burst in input {
        let Burst { pause, bytes } = burst.context("cannot read standard input")?;
        if unanswered > 0 && pause > TIMEOUT {
            answer(board)?;
            unanswered = 0;
        } else if unanswered > 0 {
            // Less a margin, because a byte takes time on this line and none in a pipe.
            board.signal(Signal::Pause(
                pause.saturating_sub(Duration::from_millis(1)),
            ));
        }
        for byte in bytes {
            board.signal(Signal::Byte(byte));
            unanswered = (unanswered + 1) % Packet::LEN;
            if unanswered == 0 {
                answer(board)?;
            }
        }
    }
    Ok(())
}

/// Runs the board until it is quiet, and passes on the whole packets that it sent, even if it
/// then lost power.
fn answer(board: &mut Stm32) -> Result<()> {
    let ending = board.run_until_quiet();
    let mut output = BufWriter::new(raw_stdout()?);
    let mut previous_start = None;
    for packet in board.take_sent().as_chunks::<{ Packet::LEN }>().0 {
        let [first, .., last] = packet;
        if let Some(previous_start) = previous_start.replace(last.start) {
            // Whole milliseconds are the board's pace; the rest is the time of a byte.
            let gap: Duration = first.start - previous_start;
            let pause = Duration::from_millis((gap.as_micros() as u64 + 500) / 1000);
            if !pause.is_zero() {
                output.flush()?;
                thread::sleep(pause);
            }
        }
        output.write_all(&packet.map(|sent| sent.byte))?;
    }
    output.flush()?;
    ending
}

/// `Stdout` itself would split a packet into two writes at each byte 0x0A.
fn raw_stdout() -> io::Result<File> {
    #[cfg(unix)]
    let owned = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned();
    #[cfg(windows)]
    let owned = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned();
    owned.map(File::from)
}
