//! The Match-3 image on the emulated STM32.

use anyhow::Result;
use breadcade_emulators::stm32::{InBootloader, Served, Stm32};
use breadcade_runner::{FlashOptions, LineOptions, Seed};

use crate::firmware::{MATCH3_STM32F0, Program};

/// The command line of `cargo xtask emulate match3-stm32f0`.
#[derive(clap::Args)]
#[command(mut_group("line", |line| line.required(true)))]
pub struct Options {
    #[command(flatten)]
    line: LineOptions,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    flash: FlashOptions,
    /// Start in the ROM bootloader, as with BOOT0 high. The flash then holds the code too
    #[arg(long, conflicts_with = "seed")]
    bootloader: bool,
    /// Refuse to read or write the flash, as a protected chip does
    #[arg(long, requires = "bootloader")]
    read_protected: bool,
    /// Run the code in the --flash file, in place of the built image
    #[arg(long, requires = "flash", conflicts_with_all = ["bootloader", "seed"])]
    as_flashed: bool,
}

pub(super) fn run(options: &Options) -> Result<()> {
    let seed = options.seed.draw();
    let flash = || options.flash.open(seed);
    if options.bootloader {
        let power_on = || Ok(InBootloader::new(flash()?, options.read_protected, seed));
        return options.line.serve(power_on);
    }
    options.line.serve(|| {
        if options.as_flashed {
            return Served::boot(Stm32::as_flashed(flash()?, seed));
        }
        let program = MATCH3_STM32F0.build()?;
        let mut board = Stm32::new(program.binary(), flash()?, seed);
        if options.seed.given.is_some() {
            board.fix_seed(entropy(&program)?, seed);
        }
        Served::boot(board)
    })
}

/// The address of the function that gives the firmware its seed.
pub fn entropy(program: &Program) -> Result<u32> {
    program.function(&["match3_stm32f0", "7entropy"])
}
