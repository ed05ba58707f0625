//! The `breadcade` program: one module for each command.

mod board;
mod exit;
mod sim;

use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

/// Three breadboard games, on their real boards or on virtual ones.
#[derive(Parser)]
#[command(name = "breadcade", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run a virtual Decoder or Mastermind board from a script
    Sim(sim::Args),
    /// Be a Match-3 board, for any client
    Board(board::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(breadcade completions bash)")]
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    exit::report(match Cli::parse().command {
        Command::Sim(args) => sim::run(args),
        Command::Board(args) => board::run(args),
        Command::Completions { shell } => print_completions(shell),
    })
}

fn print_completions(shell: clap_complete::Shell) -> anyhow::Result<()> {
    // The generator panics if its writer fails, so it gets one that cannot.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "breadcade", &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}
