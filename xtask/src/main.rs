//! Project tasks: `cargo xtask --help`.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Builds, emulates and measures Breadcade.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build firmware into target/firmware and check its size
    Firmware(xtask::firmware::Options),
    /// Run a real firmware image on an emulated chip
    #[command(subcommand)]
    Emulate(Emulated),
    /// Measure speed and size, and check them against the targets
    Bench(xtask::bench::Options),
    /// Build the arcade as a web page into target/web and check its size
    Web(xtask::web::Options),
}

#[derive(Subcommand)]
enum Emulated {
    /// Mastermind on an ATmega328P, like `breadcade sim mastermind`
    MastermindUno(xtask::uno::script::Options),
    /// Match-3 on an STM32F051, like `breadcade board`
    #[command(name = "match3-stm32f0")]
    Match3Stm32f0(xtask::stm32::stdio::Options),
}

fn main() -> ExitCode {
    run(Task::parse()).unwrap_or_else(|error| {
        let kind = error.downcast_ref().map(io::Error::kind);
        if kind == Some(io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        let _ = writeln!(io::stderr(), "xtask: {error:#}");
        ExitCode::FAILURE
    })
}

fn run(task: Task) -> anyhow::Result<ExitCode> {
    match task {
        Task::Firmware(options) => xtask::firmware::run(&options)?,
        Task::Emulate(Emulated::MastermindUno(options)) => {
            return xtask::uno::script::run(&options);
        }
        Task::Emulate(Emulated::Match3Stm32f0(options)) => {
            return xtask::stm32::stdio::run(&options);
        }
        Task::Bench(options) => xtask::bench::run(&options)?,
        Task::Web(options) => xtask::web::run(&options)?,
    }
    Ok(ExitCode::SUCCESS)
}
