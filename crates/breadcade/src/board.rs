//! `breadcade board`: a Match-3 board for any client.

mod line;
#[cfg(unix)]
mod pty;
#[cfg(any(not(unix), test))]
mod threaded;
#[cfg(unix)]
mod unix;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use breadcade_sim::flash::Flash;
use breadcade_sim::{Match3Board, Match3Fault, Memory};

use self::line::{Line, Peer};
#[cfg(not(unix))]
use self::threaded::stdio;
#[cfg(unix)]
use self::unix::stdio;
use crate::exit::Exit;

const EXAMPLES: &str = r"Examples:
  breadcade board --pty --flash saves.bin
      Prints a port, for `breadcade play match3 --port PORT` or any other client.
  printf '\001\000\000\000\000\142' | breadcade board --stdio | od -An -tx1
      Says hello, and shows the answer.
  breadcade board --stdio --seed 7 --flash chip.bin --cut-after 20 < requests.bin
      Pulls the plug in the middle of a save.";

/// The exit status after the power cut of `--cut-after`.
const POWER_CUT: u8 = 3;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = clap::ArgGroup::new("line").required(true))]
pub(crate) struct Args {
    /// Speak the protocol on standard input and output, until the input ends
    #[arg(long, group = "line")]
    stdio: bool,
    /// Make a pseudo-terminal, print its path, and serve one client after another (Unix only)
    #[arg(long, group = "line")]
    pty: bool,
    /// Fix the deals and the falling colours
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Keep the flash in FILE, a 64 KB image of the chip, which is created if it is missing
    #[arg(long, value_name = "FILE")]
    flash: Option<PathBuf>,
    /// Lose power in the Nth flash operation (a half-word write or a page erase), and exit 3
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    cut_after: Option<u64>,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    if args.pty && cfg!(not(unix)) {
        return Err(Exit::usage("--pty needs Linux or macOS; use --stdio"));
    }
    let mut bench = Bench::power_on(&args)?;
    #[cfg(unix)]
    if args.pty {
        let mut pty = pty::Pty::open()?;
        writeln!(io::stdout(), "{}", pty.path().display())?;
        return bench.serve(&mut pty);
    }
    if io::stdin().is_terminal() {
        warn("waiting for binary packets; to play, run `breadcade play match3`");
    }
    bench.serve(&mut stdio()?)
}

fn warn(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "breadcade: {message}");
}

/// A virtual board on the real clock.
struct Bench {
    board: Match3Board,
    started: Instant,
    /// The pauses that were not waited out, because their client had left.
    skipped: Duration,
}

impl Bench {
    fn power_on(args: &Args) -> anyhow::Result<Self> {
        let seed = breadcade_sim::seed(args.seed);
        let mut flash = Flash::new(match &args.flash {
            Some(path) => Memory::open(path, &[], Match3Board::FLASH_LEN)?,
            None => Memory::erased(Match3Board::FLASH_LEN),
        });
        if let Some(nth) = args.cut_after {
            flash.cut_after(nth, seed ^ nth as u32);
        }
        let mut bench = Self {
            board: Match3Board::with_flash(seed, flash),
            started: Instant::now(),
            skipped: Duration::ZERO,
        };
        // Importing the classic pages may have met the cut already.
        survive(bench.board.update(Duration::ZERO, &[]))?;
        Ok(bench)
    }

    fn now(&self) -> Duration {
        self.started.elapsed() + self.skipped
    }

    fn time_to_wake(&self) -> Option<Duration> {
        self.board.wake_at().map(|at| at.saturating_sub(self.now()))
    }

    /// Returns once the input has ended and everything in it is answered.
    fn serve(&mut self, line: &mut impl Line) -> anyhow::Result<()> {
        let mut received = Vec::new();
        loop {
            received.clear();
            let wait = self.time_to_wake();
            let mut peer = match wait {
                Some(wait) if self.board.is_behind() => line.pause(wait, &mut received)?,
                _ => line.receive(wait, &mut received)?,
            };
            let quiet_until = self.now();
            if peer == Peer::Present && received.is_empty() && !self.board.is_behind() {
                // The board is about to hear that the line was quiet until then. This process may
                // have been off the processor since it looked, so it looks again.
                peer = line.receive(Some(Duration::ZERO), &mut received)?;
            }
            match peer {
                Peer::Present if received.is_empty() => self.answer(quiet_until, &[], line)?,
                Peer::Present => self.answer(self.now(), &received, line)?,
                Peer::Finished => return self.finish_replies(line),
                Peer::Gone => self.finish_unheard(&received)?,
            }
        }
    }

    fn answer(
        &mut self,
        now: Duration,
        received: &[u8],
        line: &mut impl Line,
    ) -> anyhow::Result<()> {
        let outcome = self.board.update(now, received);
        // What the board sent before a power cut has still been sent.
        line.send(&self.board.take_output())?;
        survive(outcome)
    }

    fn finish_replies(&mut self, line: &mut impl Line) -> anyhow::Result<()> {
        while let Some(wait) = self.time_to_wake() {
            std::thread::sleep(wait);
            self.answer(self.now(), &[], line)?;
        }
        Ok(())
    }

    /// Carries out a departed client's requests at once, so that the next client hears none of it.
    fn finish_unheard(&mut self, mut received: &[u8]) -> anyhow::Result<()> {
        loop {
            survive(self.board.update(self.now(), std::mem::take(&mut received)))?;
            self.board.take_output();
            match self.time_to_wake() {
                Some(wait) => self.skipped += wait,
                None => return Ok(()),
            }
        }
    }
}

/// A file that fails costs the change that was being made, which the board has refused. Any other
/// fault is the end.
fn survive(outcome: Result<(), Match3Fault>) -> anyhow::Result<()> {
    match outcome {
        Err(Match3Fault::Memory(error)) => {
            warn(error);
            Ok(())
        }
        Err(Match3Fault::PowerCut) => Err(anyhow::Error::new(Exit {
            status: POWER_CUT,
            message: "the power was cut, as --cut-after asked".into(),
        })),
        other => Ok(other?),
    }
}
