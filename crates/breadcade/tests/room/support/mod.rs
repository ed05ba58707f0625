//! What stands around a room in a test.

mod board;
mod broker;
mod phone;
mod room;

use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{fs, thread};

pub(crate) use board::Board;
pub(crate) use broker::{Broker, Subscriber};
pub(crate) use phone::Phone;
pub(crate) use room::{Room, Site, TOKEN};

pub(crate) const PATIENCE: Duration = Duration::from_secs(60);

pub(crate) fn breadcade() -> Command {
    Command::new(env!("CARGO_BIN_EXE_breadcade"))
}

/// The exit status, standard output and standard error.
pub(crate) fn outcome(command: &mut Command) -> (i32, String, String) {
    let Output {
        status,
        stdout,
        stderr,
    } = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (status.code().unwrap(), text(stdout), text(stderr))
}

#[track_caller]
pub(crate) fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(
            start.elapsed() < PATIENCE,
            "it never came to pass that {what}"
        );
        thread::sleep(Duration::from_millis(20));
    }
}

/// Makes `port` a name for `device`, as udev does.
pub(crate) fn link(device: &Path, port: &Path) {
    let _ = fs::remove_file(port);
    std::os::unix::fs::symlink(device, port).unwrap();
}

/// The lines of a stream so far.
#[derive(Clone, Default)]
pub(crate) struct Lines(Arc<Mutex<Vec<String>>>);

impl Lines {
    pub(crate) fn of(stream: impl Read + Send + 'static) -> Self {
        let lines = Self::default();
        let sink = lines.clone();
        let stream = BufReader::new(stream).lines().map_while(Result::ok);
        thread::spawn(move || stream.for_each(|line| sink.push(line)));
        lines
    }

    fn push(&self, line: String) {
        self.0.lock().unwrap().push(line);
    }

    pub(crate) fn all(&self) -> Vec<String> {
        self.0.lock().unwrap().clone()
    }

    pub(crate) fn count(&self, part: &str) -> usize {
        self.all().iter().filter(|line| line.contains(part)).count()
    }

    /// Waits for the `nth` line that has `part`, counted from 1.
    #[track_caller]
    pub(crate) fn nth(&self, nth: usize, part: &str) -> String {
        let start = Instant::now();
        loop {
            let lines = self.all();
            if let Some(line) = lines.iter().filter(|line| line.contains(part)).nth(nth - 1) {
                return line.clone();
            }
            assert!(
                start.elapsed() < PATIENCE,
                "no line {nth} with {part:?} in {lines:#?}"
            );
            thread::sleep(Duration::from_millis(10));
        }
    }

    #[track_caller]
    pub(crate) fn first(&self, part: &str) -> String {
        self.nth(1, part)
    }
}

/// A child and its output. Dropping it is `kill -9`.
pub(crate) struct Process {
    pub(crate) child: Child,
    pub(crate) lines: Lines,
}

impl Process {
    pub(crate) fn start(command: &mut Command) -> Self {
        let started = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = started.unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
        let lines = Lines::of(child.stdout.take().unwrap());
        Self { child, lines }
    }

    pub(crate) fn type_line(&mut self, line: &str) {
        use std::io::Write;
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
