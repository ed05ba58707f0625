//! `breadcade sim`: a virtual LCD game, played by a script.

use breadcade_arcade::{Game, Kind};
use breadcade_runner::{Exit, LcdOptions, ScriptOptions, Seed};

use crate::games;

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
    #[arg(value_parser = games::parser(|game| matches!(game.kind, Kind::Lcd(_))), ignore_case = true)]
    game: &'static Game,
    #[command(flatten)]
    script: ScriptOptions,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    lcd: LcdOptions,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let Kind::Lcd(bench) = args.game.kind else {
        return Err(Exit::usage("a script plays only an LCD game"));
    };
    let options = args.lcd.set_up(args.seed);
    args.game.check(&options).map_err(Exit::usage)?;
    args.script.play(|| {
        let memory = args.game.open_memory(args.lcd.memory.as_deref())?;
        Ok(bench.power_on(memory, &options)?)
    })
}
