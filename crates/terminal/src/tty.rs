//! Taking the terminal over, and giving it back.

use std::io::{self, IsTerminal, Stdout};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, panic};

use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{
    DisableBracketedPaste, DisableFocusChange, DisableMouseCapture, EnableBracketedPaste,
    EnableFocusChange, EnableMouseCapture,
};
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute};
use ratatui::layout::Rect;
use ratatui::{Frame, Terminal, TerminalOptions, Viewport};

use crate::{Error, job};

/// For a terminal that does not know its size, as on a serial line or in a new container.
const USUAL_SIZE: Rect = Rect::new(0, 0, 80, 24);
/// More than an 8K screen holds in a font of 6 by 12 pixels.
const MOST_CELLS: u32 = 500_000;

static TAKEN: AtomicBool = AtomicBool::new(false);

/// The terminal in raw mode on its alternate screen, for as long as this lives and the process is
/// not suspended.
pub(crate) struct Tty {
    /// Its own drop only shows the cursor, and panics if the terminal has hung up.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<Stdout>>>,
    is_suspended: bool,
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
        // A viewport that followed the terminal by itself would believe any size.
        let viewport = Viewport::Fixed(Rect::ZERO);
        let backend = CrosstermBackend::new(io::stdout());
        let terminal = Terminal::with_options(backend, TerminalOptions { viewport })?;
        let mut tty = Self {
            terminal: ManuallyDrop::new(terminal),
            is_suspended: false,
        };
        tty.take()?;
        Ok(tty)
    }

    fn take(&mut self) -> io::Result<()> {
        TAKEN.store(true, Ordering::SeqCst);
        terminal::enable_raw_mode()?;
        execute!(
            io::stdout(),
            EnterAlternateScreen,
            EnableMouseCapture,
            EnableFocusChange
        )?;
        // An old Windows console has no such mode, and pastes as keys.
        _ = execute!(io::stdout(), EnableBracketedPaste);
        self.start_afresh(size()?)
    }

    fn start_afresh(&mut self, area: Rect) -> io::Result<()> {
        execute!(io::stdout(), terminal::Clear(terminal::ClearType::All))?;
        self.terminal.resize(area)
    }

    /// Gives the terminal back until [`Tty::resume`].
    pub(crate) fn suspend(&mut self) {
        restore();
        self.is_suspended = true;
    }

    /// Has the next frame take the terminal anew. After `SIGSTOP`, which gives no warning, the
    /// shell has set its own modes.
    pub(crate) fn resume(&mut self) {
        restore();
        self.is_suspended = false;
    }

    /// Returns false, and draws nothing, while the terminal is the shell's.
    pub(crate) fn draw(&mut self, draw: impl FnOnce(&mut Frame)) -> io::Result<bool> {
        if !TAKEN.load(Ordering::SeqCst) {
            if self.is_suspended || !job::is_in_foreground() {
                return Ok(false);
            }
            self.take()?;
        }
        let area = size()?;
        if area != self.terminal.get_frame().area() {
            self.start_afresh(area)?;
        }
        self.terminal.draw(draw)?;
        Ok(true)
    }
}

fn size() -> io::Result<Rect> {
    let (columns, rows) = terminal::size()?;
    let is_real = (1..=MOST_CELLS).contains(&(u32::from(columns) * u32::from(rows)));
    Ok(if is_real {
        Rect::new(0, 0, columns, rows)
    } else {
        USUAL_SIZE
    })
}

impl Drop for Tty {
    fn drop(&mut self) {
        restore();
    }
}

/// Errors are ignored: they mean that there is no terminal left to restore.
fn restore() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        _ = execute!(io::stdout(), DisableBracketedPaste);
        _ = execute!(
            io::stdout(),
            DisableFocusChange,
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
