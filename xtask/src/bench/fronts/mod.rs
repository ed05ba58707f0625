//! The arcade's three forms: how soon each shows its first frame, and what it takes when idle.

mod page;
mod terminal;
mod window;

use std::thread;
use std::time::Duration;

use anyhow::Result;

use super::process::Process;
use crate::figure::Figure;

/// A start is the median of this many.
const STARTS: usize = 5;
/// The list of games, and each game as it opens.
const SCREENS: [Option<&str>; 4] = [None, Some("decoder"), Some("mastermind"), Some("match3")];
/// Time for a board to boot, and for what moves to come to rest.
const SETTLE: Duration = Duration::from_secs(3);
/// Three refreshes of a display.
const IDLE_FOR: Duration = Duration::from_secs(12);
/// What "next to nothing" is taken to mean, in percent of a core.
const IDLE_LIMIT: f64 = 1.0;
const PATIENCE: Duration = Duration::from_secs(60);

pub(super) fn figures() -> Result<Vec<Figure>> {
    let program = super::release::program()?;
    let home = tempfile::tempdir()?;
    let display = window::Display::start()?;
    let mut figures = Vec::new();
    figures.extend(measure("window", |game| {
        display.open(&program, home.path(), game)
    })?);
    figures.extend(window::blast()?);
    figures.extend(measure("terminal", |game| {
        terminal::open(&program, home.path(), game)
    })?);
    figures.extend(page::figures()?);
    Ok(figures)
}

/// `open` starts the program at a screen, and gives it back with the time to its first frame.
fn measure(
    form: &str,
    open: impl Fn(Option<&str>) -> Result<(Process, Duration)>,
) -> Result<[Figure; 2]> {
    let starts = (0..STARTS).map(|_| Ok(open(None)?.1));
    let starts = starts.collect::<Result<_>>()?;
    let loads = SCREENS.into_iter().map(|game| {
        let (mut process, _) = open(game)?;
        thread::sleep(SETTLE);
        process.load(IDLE_FOR)
    });
    Ok(summary(form, starts, loads.collect::<Result<_>>()?))
}

fn summary(form: &str, mut starts: Vec<Duration>, loads: Vec<f64>) -> [Figure; 2] {
    starts.sort();
    let load = loads.into_iter().fold(0.0, f64::max);
    [
        Figure::millis(format!("{form}: start to first frame"), starts[STARTS / 2]),
        Figure::new(format!("{form}: share of a core when idle"), load, "%").at_most(IDLE_LIMIT),
    ]
}
