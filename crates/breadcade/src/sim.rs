//! `breadcade sim`: a virtual LCD game, played by a script.

use std::io::{self, BufWriter};
use std::path::PathBuf;

use breadcade_sim::script::{self, Format};
use breadcade_sim::{Language, LcdSize, Memory, Options, Program, VirtualBoard};

use crate::exit::Exit;

const HELP: &str = r"Script lines:
  wait MS          let time pass
  down B, up B     close or open a button: game, setup; or 1, 2, 3, 4, enter
  tap B            down, 80 ms, up, 80 ms
  hold B MS        down, MS, up, 80 ms
  send TEXT        type a line at the serial console, then 100 ms
  reset            cut the power and restore it
  show             print the board
  expect TEXT      fail unless a row of the LCD contains TEXT

Examples:
  printf 'wait 200\ntap 1\ntap enter\nshow\n' | breadcade sim mastermind --seed 1
  printf 'send code 0451\nshow\n' | breadcade sim decoder --memory prop.mem --json";

#[derive(clap::Args)]
#[command(after_help = HELP)]
pub(crate) struct Args {
    /// The game to run
    #[arg(ignore_case = true)]
    game: Game,
    /// The script; standard input if it is left out or is `-`
    script: Option<PathBuf>,
    /// Fix the codes and secrets
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Store this language first: en, pl (Decoder) or sk (Mastermind)
    #[arg(long, value_name = "L")]
    lang: Option<Language>,
    /// Mastermind's display: 20x4 or 16x2
    #[arg(long, value_name = "SIZE")]
    lcd: Option<LcdSize>,
    /// Show Mastermind's secret, until the first reset
    #[arg(long)]
    debug: bool,
    /// Keep the board's stored settings in FILE, which is created if it is missing
    #[arg(long, value_name = "FILE")]
    memory: Option<PathBuf>,
    /// Print each `show` as one line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Game {
    Decoder,
    Mastermind,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    match args.game {
        Game::Decoder if args.lcd.is_some() || args.debug => Err(Exit::usage(
            "--lcd and --debug are for mastermind only; leave them out",
        )),
        Game::Decoder => play::<breadcade_sim::Decoder>(&args),
        Game::Mastermind => play::<breadcade_sim::Mastermind>(&args),
    }
}

fn play<P: Program>(args: &Args) -> anyhow::Result<()> {
    VirtualBoard::<P>::check_language(args.lang).map_err(Exit::usage)?;
    let mut options = Options::seeded(breadcade_sim::seed(args.seed));
    (options.language, options.lcd, options.debug) = (args.lang, args.lcd, args.debug);
    let lines = script::open(args.script.as_deref())?;
    let memory = match &args.memory {
        Some(path) => VirtualBoard::<P>::open_memory(path)?,
        None => Memory::erased(P::MEMORY_LEN),
    };
    let mut board = VirtualBoard::<P>::new(memory, &options)?;
    let format = if args.json {
        Format::Json
    } else {
        Format::Text
    };
    match script::run(
        &mut board,
        lines,
        BufWriter::new(io::stdout().lock()),
        format,
    ) {
        Err(error) if error.status() != 0 => Err(Exit {
            status: error.status(),
            message: error.to_string(),
        }
        .into()),
        _ => Ok(()),
    }
}
