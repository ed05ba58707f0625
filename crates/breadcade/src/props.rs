//! The commands that talk to a prop.

mod check;
mod console;
mod room;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Send commands to a Decoder or Mastermind board, or be its terminal
    Console(console::Args),
    /// Tell whether a board's wiring is right
    Check(check::Args),
    /// Run the props of an escape room, with a game master's page and MQTT
    Room(room::Args),
}

pub(crate) fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Console(args) => console::run(args),
        Command::Check(args) => check::run(args),
        Command::Room(args) => room::run(args),
    }
}
