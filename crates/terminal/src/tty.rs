//! Taking the terminal over, and giving it back.

use std::io::{self, IsTerminal, Stdout};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, panic};

use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute};
use ratatui::{Frame, Terminal};

use crate::Error;

static TAKEN: AtomicBool = AtomicBool::new(false);

/// The terminal in raw mode on its alternate screen, for as long as this lives.
pub(crate) struct Tty {
    /// Its own drop only shows the cursor, and panics if the terminal has hung up.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<Stdout>>>,
}

impl Tty {
    pub(crate) fn check() -> Result<(), Error> {
        let dumb = env::var_os("TERM").is_some_and(|term| term == "dumb");
        let usable = io::stdin().is_terminal() && io::stdout().is_terminal() && !dumb;
        usable.then_some(()).ok_or(Error::NoTerminal)
    }

    pub(crate) fn enter() -> io::Result<Self> {
        // A panic prints before it unwinds, and its message must land on the ordinary screen.
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            restore();
            report(info);
        }));
        let terminal = Terminal::new(CrosstermBackend::new(io::stdout()))?;
        let tty = Self {
            terminal: ManuallyDrop::new(terminal),
        };
        TAKEN.store(true, Ordering::SeqCst);
        terminal::enable_raw_mode()?;
        let blank = terminal::Clear(terminal::ClearType::All);
        execute!(
            io::stdout(),
            EnterAlternateScreen,
            blank,
            EnableMouseCapture
        )?;
        Ok(tty)
    }

    pub(crate) fn draw(&mut self, draw: impl FnOnce(&mut Frame)) -> io::Result<()> {
        self.terminal.draw(draw).map(drop)
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        restore();
    }
}

/// Errors are ignored: they mean that there is no terminal left to restore.
fn restore() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        _ = execute!(
            io::stdout(),
            DisableMouseCapture,
            LeaveAlternateScreen,
            cursor::Show
        );
        _ = terminal::disable_raw_mode();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use super::*;

    const CHILD: &str = "BREADCADE_TEST_PANIC";

    /// The test runs itself again on a pseudo-terminal, and that copy panics.
    #[test]
    fn a_panic_restores_the_terminal_before_its_message() {
        if env::var_os(CHILD).is_some() {
            let _tty = Tty::enter().unwrap();
            panic!("on purpose");
        }
        let (mut pty, other_end) = pty_process::blocking::open().unwrap();
        let mut child = pty_process::blocking::Command::new(env::current_exe().unwrap())
            .args(["--nocapture", "a_panic_restores_the_terminal"])
            .env(CHILD, "1")
            .spawn(other_end)
            .unwrap();
        let mut output = Vec::new();
        // Linux ends this with an error once the child has gone.
        _ = pty.read_to_end(&mut output);
        assert!(!child.wait().unwrap().success());
        let output = String::from_utf8_lossy(&output);
        let (_, ordinary_screen) = output.split_once("\x1b[?1049l").unwrap();
        // Only outside raw mode does a newline gain a carriage return.
        assert!(ordinary_screen.contains("on purpose\r\n"));
    }
}
