//! The evening's record: one dated line for each event and each command.

use std::fmt::Display;
use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::SystemTime;

use chrono::{DateTime, Local};

/// Lines that may wait for a terminal which has stopped reading. It must not hold up a prop.
const BACKLOG: usize = 8192;

pub(crate) struct Record {
    lines: SyncSender<(SystemTime, String)>,
    dropped: Arc<AtomicUsize>,
}

pub(crate) struct Lines {
    lines: Receiver<(SystemTime, String)>,
    dropped: Arc<AtomicUsize>,
}

impl Record {
    pub(crate) fn new() -> (Self, Lines) {
        let (sender, lines) = mpsc::sync_channel(BACKLOG);
        let dropped = Arc::default();
        let record = Self {
            lines: sender,
            dropped: Arc::clone(&dropped),
        };
        (record, Lines { lines, dropped })
    }

    pub(crate) fn write(&self, subject: &str, text: impl Display) {
        let line = format!("{subject}: {text}").replace(char::is_control, "?");
        if self.lines.try_send((SystemTime::now(), line)).is_err() {
            self.dropped.fetch_add(1, Relaxed);
        }
    }
}

impl Lines {
    /// A full disk or a reader that has left is no reason to stop the room, so errors are ignored.
    pub(crate) fn print(self, mut out: impl Write) {
        for (at, line) in self.lines {
            let date = DateTime::<Local>::from(at).format("%Y-%m-%d %H:%M:%S");
            let mut text = format!("{date} {line}\n");
            if let count @ 1.. = self.dropped.swap(0, Relaxed) {
                text +=
                    &format!("{date} record: {count} lines were dropped, as nothing read them\n");
            }
            let _ = out.write_all(text.as_bytes()).and_then(|()| out.flush());
        }
    }
}
