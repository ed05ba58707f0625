//! The window, on an X server that keeps its screen in a file.

use std::fs::File;
use std::io::BufRead;
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use rustix::process::Signal;
use tempfile::TempDir;

use super::{Opened, PATIENCE};
use crate::bench::process::Process;
use crate::bench::release;
use crate::figure::Figure;

const WIDTH: usize = 1120;
const HEIGHT: usize = 700;
const ROW_BYTES: usize = 4 * WIDTH;

/// The window's work for a frame, which needs no display.
pub(super) fn frames() -> Result<[Figure; 3]> {
    let program = release::build(&["--bin=frame-time", "--features=breadcade-window/bench"])?;
    let said = Command::new(program).output()?.stdout;
    let [median, worst, screen]: [f64; 3] =
        serde_json::from_slice(&said).context("no frame was timed")?;
    let frame = |which, time| Figure::new(format!("window: a frame of {which}"), time, "ms");
    Ok([
        frame("the largest blast, median", median),
        frame("the largest blast, worst", worst).at_most(4.0),
        frame("the slowest screen, with a screen reader", screen).at_most(16.0),
    ])
}

/// Opens the window on a display of its own.
pub(super) fn open(program: &Path, home: &Path, game: Option<&str>) -> Result<Opened> {
    let display = Display::start()?;
    let mut play = Command::new(program);
    play.arg("play").args(game).stdin(Stdio::null());
    play.env("BREADCADE_HOME", home)
        .env("DISPLAY", &display.name);
    let start = Instant::now();
    let process = Process::start(play.env_remove("WAYLAND_DISPLAY"))?;
    display.wait_until_drawn()?;
    Ok(Opened {
        process,
        took: start.elapsed(),
        _display: Some(display),
    })
}

pub(super) struct Display {
    name: String,
    screen: File,
    server: Process,
    _folder: TempDir,
}

impl Display {
    fn start() -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let mut xvfb = Command::new("Xvfb");
        xvfb.args("-displayfd 1 -nolisten tcp -noreset -nocursor -screen 0".split(' '));
        xvfb.arg(format!("{WIDTH}x{HEIGHT}x24"));
        let mut server = Process::start(xvfb.arg("-fbdir").arg(folder.path()))?;
        let number = server.output()?.lines().next();
        Ok(Self {
            name: format!(":{}", number.context("Xvfb did not start")??),
            screen: File::open(folder.path().join("Xvfb_screen0"))?,
            server,
            _folder: folder,
        })
    }

    /// Watches the middle row. An empty screen, or an empty window, has one colour all along it.
    fn wait_until_drawn(&self) -> Result<()> {
        let start = Instant::now();
        let middle = self.screen.metadata()?.len() - (ROW_BYTES * HEIGHT / 2) as u64;
        let mut row = [[0; 4]; WIDTH];
        loop {
            self.screen.read_exact_at(row.as_flattened_mut(), middle)?;
            if row.iter().any(|pixel| *pixel != row[0]) {
                return Ok(());
            }
            ensure!(start.elapsed() < PATIENCE, "the screen never changed");
            thread::sleep(Duration::from_millis(2));
        }
    }
}

impl Drop for Display {
    /// A server that is killed leaves its socket behind.
    fn drop(&mut self) {
        if self.server.signal(Signal::TERM).is_ok() {
            _ = self.server.0.wait();
        }
    }
}
