//! The terminal form, on a pseudo-terminal.

use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::thread;
use std::time::Instant;

use anyhow::{Result, ensure};
use pty_process::Size;
use pty_process::blocking::Command;

use super::Opened;
use crate::bench::process::Process;

/// Each frame ends by hiding the cursor.
const FRAME_END: &[u8] = b"\x1B[?25l";

pub(super) fn open(program: &Path, home: &Path, game: Option<&str>) -> Result<Opened> {
    let (pty, other_end) = pty_process::blocking::open()?;
    pty.resize(Size::new(24, 80))?;
    let play = Command::new(program).args(["play", "--terminal"]);
    let play = play.args(game).env("BREADCADE_HOME", home);
    let start = Instant::now();
    let process = Process(play.env("TERM", "xterm").spawn(other_end)?);
    let (mut output, mut drawn) = (BufReader::new(pty), Vec::new());
    while !(drawn.ends_with(FRAME_END) && String::from_utf8_lossy(&drawn).contains("BREADCADE")) {
        ensure!(
            output.read_until(b'l', &mut drawn)? > 0,
            "nothing was drawn"
        );
    }
    let took = start.elapsed();
    thread::spawn(move || io::copy(&mut output, &mut io::sink()));
    Ok(Opened {
        process,
        took,
        _display: None,
    })
}
