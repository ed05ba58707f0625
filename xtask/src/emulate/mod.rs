//! `cargo xtask emulate`: builds an image, and runs it behind the options of `breadcade sim` and
//! `breadcade board`.

pub mod esp;
pub mod stm32;
pub mod uno;

use anyhow::Result;
use breadcade_runner::{Exit, LcdOptions, LineOptions, Prop, ScriptOptions, Seed};
use breadcade_sim::{Device, Memory, Program, VirtualBoard};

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
#[command(mut_group("line", |line| line.conflicts_with_all(["script", "json"])))]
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
    /// What to set on a board of the game `P`.
    fn options<P: Program>(&self) -> Result<breadcade_sim::Options> {
        let options = self.set_up.set_up(self.seed);
        VirtualBoard::<P>::check_language(options.language).map_err(Exit::usage)?;
        Ok(options)
    }

    /// The file of `--memory`, if that is given.
    fn memory<P: Program>(&self) -> Result<Option<Memory>> {
        let path = self.set_up.memory.as_ref();
        Ok(path.map(VirtualBoard::<P>::open_memory).transpose()?)
    }

    /// Makes the one board that the options ask for, and runs it.
    fn run<D: Device + 'static, P: Prop>(
        &self,
        for_script: impl FnOnce() -> Result<D>,
        for_line: impl FnOnce() -> Result<P>,
    ) -> Result<()> {
        if self.line.pty || self.line.stdio {
            self.line.serve_prop(for_line)
        } else {
            self.script.play(|| Ok(Box::new(for_script()?)))
        }
    }
}
