//! Breadcade's arcade in a terminal.
//!
//! Menus, keys and games all live in `breadcade-arcade`. This crate draws that model, and turns
//! the terminal's keys and clicks into its input.

#![forbid(unsafe_code)]

mod cabinet;
mod news;
#[cfg(test)]
mod tests;
mod tty;
mod view;

use std::io;
use std::time::{Duration, Instant};

use breadcade_arcade::{Arcade, Desk, Options};

use cabinet::Cabinet;
use news::{Inbox, News};
use tty::Tty;

/// Sixty frames a second while something moves.
const FRAME: Duration = Duration::from_micros(16_667);

/// Why the arcade could not be shown.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Standard input or output is a file, a pipe or a terminal without cursor control.
    #[error(
        "the arcade needs a terminal on standard input and output: run it in one, \
         or use `breadcade sim` or `breadcade board` from a script"
    )]
    NoTerminal,
    /// The terminal failed.
    #[error("cannot use the terminal")]
    Io(#[from] io::Error),
}

/// Plays until the player leaves. `remark` is shown until the first key.
///
/// The terminal is put back as it was on every way out, a panic included. On Unix, a signal that
/// asks the process to end first has the game in play recorded, and then takes its course.
pub fn run(options: Options, remark: Option<String>) -> Result<(), Error> {
    Tty::check()?;
    let inbox = Inbox::new();
    inbox.listen_for_signals()?;
    let mut tty = Tty::enter()?;
    inbox.listen_for_keys();
    let arcade = Arcade::new(options, Desk::new(inbox.waker()));
    let mut cabinet = Cabinet::new(arcade, remark);
    let outcome = play(&mut cabinet, &mut tty, &inbox);
    drop(tty);
    cabinet.arcade.shut_down();
    // A serial port sends its last request as it closes.
    drop(cabinet);
    if let Some(signal) = outcome? {
        news::obey(signal)?;
    }
    Ok(())
}

/// Returns the signal that ended the game, if one did.
fn play(cabinet: &mut Cabinet, tty: &mut Tty, inbox: &Inbox) -> io::Result<Option<i32>> {
    let started = Instant::now();
    loop {
        let wait = cabinet.arcade.update(started.elapsed());
        if cabinet.arcade.has_quit() {
            return Ok(None);
        }
        tty.draw(|frame| cabinet.draw(frame))?;
        for news in inbox.take(wait.map(|wait| wait.max(FRAME))) {
            match news {
                News::Terminal(at, event) => cabinet.handle(at.duration_since(started), &event?),
                News::Signal(signal) => return Ok(Some(signal)),
                News::Port => {}
            }
        }
    }
}
