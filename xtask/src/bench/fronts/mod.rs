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
/// An LCD game comes to rest at the first refresh of a display that has stood for 6 s.
const SETTLE: Duration = Duration::from_secs(12);
/// At rest it draws one frame in this time.
const IDLE_FOR: Duration = Duration::from_secs(60);
/// What "next to nothing" is taken to mean, in percent of a core.
const IDLE_LIMIT: f64 = 1.0;
const PATIENCE: Duration = Duration::from_secs(60);

/// The program, once it has drawn its first frame.
struct Opened {
    process: Process,
    took: Duration,
    _display: Option<window::Display>,
}

pub(super) fn figures() -> Result<Vec<Figure>> {
    let program = super::release::program()?;
    let home = tempfile::tempdir()?;
    let mut figures = Vec::new();
    figures.extend(measure("window", |game| {
        window::open(&program, home.path(), game)
    })?);
    figures.extend(window::frames()?);
    figures.extend(measure("terminal", |game| {
        terminal::open(&program, home.path(), game)
    })?);
    figures.extend(page::figures()?);
    Ok(figures)
}

/// `open` starts the program at a screen. The screens then stand idle side by side.
fn measure(form: &str, open: impl Fn(Option<&str>) -> Result<Opened>) -> Result<[Figure; 2]> {
    let starts = (0..STARTS).map(|_| Ok(open(None)?.took));
    let starts = starts.collect::<Result<_>>()?;
    let mut screens: Vec<_> = SCREENS.into_iter().map(open).collect::<Result<_>>()?;
    thread::sleep(SETTLE);
    let loads = thread::scope(|scope| {
        let watches = screens.iter_mut().map(|screen| {
            let process = &mut screen.process;
            scope.spawn(|| process.load(IDLE_FOR))
        });
        let loads = Vec::from_iter(watches).into_iter();
        loads
            .map(|watch| watch.join().expect("a watch does not panic"))
            .collect::<Result<_>>()
    });
    Ok(summary(form, starts, loads?))
}

fn summary(form: &str, mut starts: Vec<Duration>, loads: Vec<f64>) -> [Figure; 2] {
    starts.sort();
    let load = loads.into_iter().fold(0.0, f64::max);
    [
        Figure::millis(format!("{form}: start to first frame"), starts[STARTS / 2]),
        Figure::new(format!("{form}: share of a core when idle"), load, "%").at_most(IDLE_LIMIT),
    ]
}
