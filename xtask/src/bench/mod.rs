//! `cargo xtask bench`: measures every figure that has a target.

pub mod decoder;
mod desk;
#[cfg(target_os = "linux")]
mod flash;
#[cfg(target_os = "linux")]
mod fronts;
mod physics;
#[cfg(target_os = "linux")]
mod process;
mod release;
#[cfg(target_os = "linux")]
mod room;
pub mod stm32;
pub mod uno;

use std::io::{self, Write};

use anyhow::Result;
use clap::ValueEnum;

use crate::figure::{self, Figure};
use crate::firmware;

/// The command line of `cargo xtask bench`.
#[derive(clap::Args)]
pub struct Options {
    /// What to measure [default: all]
    parts: Vec<Part>,
    /// Print the figures as a JSON array
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Part {
    /// Flash and RAM of each image
    Sizes,
    /// Mastermind on the emulated Uno
    Uno,
    /// Match-3 on the emulated STM32
    Stm32,
    /// Decoder on its virtual board and on both emulated ESP32s
    Decoder,
    /// `breadcade sim` and `breadcade board` on this computer, which should be otherwise idle
    Desk,
    /// The window, the terminal and the page, on this computer too
    #[cfg(target_os = "linux")]
    Fronts,
    /// `breadcade flash` beside avrdude, stm32flash and esptool
    #[cfg(target_os = "linux")]
    Flash,
    /// `breadcade room` with Mosquitto, on this computer too
    #[cfg(target_os = "linux")]
    Room,
}

impl Part {
    fn measure(self) -> Result<Vec<Figure>> {
        match self {
            Self::Sizes => firmware::sizes(None),
            Self::Uno => uno::figures(),
            Self::Stm32 => stm32::figures(),
            Self::Decoder => decoder::figures(),
            Self::Desk => desk::figures(),
            #[cfg(target_os = "linux")]
            Self::Fronts => fronts::figures(),
            #[cfg(target_os = "linux")]
            Self::Flash => flash::figures(),
            #[cfg(target_os = "linux")]
            Self::Room => room::figures(),
        }
    }
}

/// Runs the command.
pub fn run(options: &Options) -> Result<()> {
    let chosen = if options.parts.is_empty() {
        Part::value_variants()
    } else {
        &options.parts
    };
    let mut figures = Vec::new();
    for part in chosen {
        writeln!(io::stderr(), "Measuring: {part:?}")?;
        figures.extend(part.measure()?);
    }
    if options.json {
        figure::print_json(&figures)?;
    } else {
        figure::print_table(&figures)?;
    }
    figure::check(&figures)
}
