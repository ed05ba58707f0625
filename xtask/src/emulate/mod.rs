//! `cargo xtask emulate`: builds an image, and runs it behind the options of `breadcade sim` and
//! `breadcade board`.

pub mod esp;
pub mod stm32;
pub mod uno;

use anyhow::Result;
use breadcade_runner::{LcdOptions, LineOptions, Prop, ScriptOptions, Seed};
use breadcade_sim::Device;

use crate::firmware::{DECODER_ESP32, DECODER_ESP32C3};

/// The command line of `cargo xtask emulate`.
#[derive(clap::Subcommand)]
pub enum Options {
    /// Mastermind on an ATmega328P, like `breadcade sim mastermind` or `board mastermind`
    MastermindUno(uno::Options),
    /// Match-3 on an STM32F051, like `breadcade board`
    #[command(name = "match3-stm32f0")]
    Match3Stm32f0(stm32::Options),
    /// Decoder on an ESP32 WROOM-32D, like `breadcade sim decoder` or `board decoder`
    DecoderEsp32(esp::Options),
    /// Decoder on an ESP32-C3, likewise
    DecoderEsp32c3(esp::Options),
}

/// Runs the command.
pub fn run(options: &Options) -> Result<()> {
    match options {
        Options::MastermindUno(options) => uno::run(options),
        Options::Match3Stm32f0(options) => stm32::run(options),
        Options::DecoderEsp32(options) => esp::run(DECODER_ESP32, options),
        Options::DecoderEsp32c3(options) => esp::run(DECODER_ESP32C3, options),
    }
}

/// An LCD game is played by a script, unless it is put on a line.
#[derive(clap::Args)]
#[command(mut_group("line", |line| line.conflicts_with("script")))]
struct LcdGame {
    #[command(flatten)]
    script: ScriptOptions,
    #[command(flatten)]
    line: LineOptions,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    set_up: LcdOptions,
}

impl LcdGame {
    fn is_on_line(&self) -> bool {
        self.line.pty || self.line.stdio
    }

    fn run<B: Device + Prop + 'static>(&self, power_on: impl FnOnce() -> Result<B>) -> Result<()> {
        if self.is_on_line() {
            self.line.serve_prop(power_on)
        } else {
            self.script.play(|| Ok(Box::new(power_on()?)))
        }
    }
}
