//! `breadcade board`: a virtual board on a serial line, for any client.

use std::io::{self, IsTerminal};
use std::time::Duration;

use breadcade_arcade::device::VirtualDevice;
use breadcade_arcade::{Game, Kind};
use breadcade_runner::{Exit, FlashOptions, LcdOptions, LineOptions, Prop, Seed, warn};
use breadcade_sim::match3::check_store;
use breadcade_sim::{Device, Match3Board};

use crate::games;

const EXAMPLES: &str = r"With --pty, an LCD game takes the script lines of `breadcade sim` on standard input.

Examples:
  breadcade board --pty --flash saves.bin
      Prints a port, for `breadcade play match3 --port PORT` or any other client.
  breadcade board decoder --pty --memory prop.mem
      A prop on a port, for `breadcade console` or `breadcade room`.
  printf '\001\000\000\000\000\142' | breadcade board --stdio | od -An -tx1
      Says hello, and shows the answer.
  breadcade board --stdio --seed 7 --flash chip.bin --cut-after 20 < requests.bin
      Pulls the plug in the middle of a save.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_group("line", |line| line.required(true)))]
pub(crate) struct Args {
    /// The game to run
    #[arg(value_parser = games::parser(|_| true), ignore_case = true, default_value = "match3")]
    game: &'static Game,
    #[command(flatten)]
    line: LineOptions,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    flash: FlashOptions,
    #[command(flatten)]
    lcd: LcdOptions,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let Args { game, line, .. } = args;
    let options = args.lcd.set_up(args.seed);
    game.check(&options).map_err(Exit::usage)?;
    if let Kind::Lcd(bench) = game.kind {
        if args.flash.flash.is_some() || args.flash.cut_after.is_some() {
            let wrong = "--flash and --cut-after are for match3; an LCD game takes --memory";
            return Err(Exit::usage(wrong));
        }
        return line.serve_prop(|| {
            let memory = game.open_memory(args.lcd.memory.as_deref())?;
            Ok(Virtual(bench.power_on(memory, &options)?))
        });
    }
    if args.lcd.memory.is_some() {
        let wrong = "--memory is for the LCD games; match3 takes --flash";
        return Err(Exit::usage(wrong));
    }
    line.serve(|| {
        let flash = args.flash.open(options.seed)?;
        if let (Some(path), Err(error)) = (&args.flash.flash, check_store(flash.memory())) {
            warn(format_args!("{}: {error}", path.display()));
        }
        if line.stdio && io::stdin().is_terminal() {
            warn("waiting for binary packets; to play, run `breadcade play match3`");
        }
        Ok(Match3Board::with_flash(options.seed, flash))
    })
}

struct Virtual(Box<dyn VirtualDevice>);

impl Prop for Virtual {
    fn device(&self) -> &dyn Device {
        &*self.0
    }

    fn device_mut(&mut self) -> &mut dyn Device {
        &mut *self.0
    }

    fn idle_for(&self) -> Duration {
        self.0.idle_for()
    }
}
