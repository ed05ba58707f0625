//! `cargo xtask emulate mastermind-uno`: `breadcade sim mastermind`, on the real firmware.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use breadcade_sim::script::{self, Format};
use breadcade_sim::{Language, LcdSize, MastermindBoard, Memory};

use super::Uno;

/// The command line of `cargo xtask emulate mastermind-uno`.
#[derive(clap::Args)]
pub struct Options {
    /// The script; standard input if it is left out
    script: Option<PathBuf>,
    /// Deal the first secret as `breadcade sim` does with this seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Store this language first: en or sk
    #[arg(long, value_name = "L", value_parser = language)]
    lang: Option<Language>,
    /// The display: 20x4 or 16x2
    #[arg(long, value_name = "SIZE")]
    lcd: Option<LcdSize>,
    /// Hold Enter at the first power-on, which shows the secret
    #[arg(long)]
    debug: bool,
    /// Keep the EEPROM in FILE, in the format of `breadcade sim --memory`
    #[arg(long, value_name = "FILE")]
    memory: Option<PathBuf>,
    /// Print each `show` as one line of JSON
    #[arg(long)]
    json: bool,
}

fn language(code: &str) -> Result<Language, String> {
    let language = code.parse()?;
    MastermindBoard::check_language(Some(language)).map(|()| language)
}

/// Runs the command.
pub fn run(options: &Options) -> Result<ExitCode> {
    let lines = script::open(options.script.as_deref())?;
    let memory = options
        .memory
        .as_ref()
        .map(MastermindBoard::open_memory)
        .transpose()?;
    let mut set_up = breadcade_sim::Options::seeded(breadcade_sim::seed(options.seed));
    (set_up.language, set_up.lcd, set_up.debug) = (options.lang, options.lcd, options.debug);
    let mut uno = Uno::new(
        memory.unwrap_or_else(|| Memory::erased(MastermindBoard::MEMORY_LEN)),
        &set_up,
    )?;
    let format = if options.json {
        Format::Json
    } else {
        Format::Text
    };
    match script::run(&mut uno, lines, BufWriter::new(io::stdout().lock()), format) {
        Err(error) if error.status() != 0 => {
            writeln!(io::stderr(), "xtask: {error}")?;
            Ok(error.status().into())
        }
        _ => Ok(ExitCode::SUCCESS),
    }
}
