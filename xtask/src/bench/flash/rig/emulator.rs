//! `cargo xtask emulate BOARD --pty`, as a child process.

use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use breadcade_boards::Board;

/// Dropping it cuts the power.
pub(crate) struct Emulator {
    pub(crate) port: String,
    process: Child,
    output: BufReader<ChildStdout>,
}

impl Emulator {
    /// Starts a board whose flash is kept in the file `flash`.
    pub(crate) fn start(
        xtask: &Path,
        board: &Board,
        flash: &Path,
        options: &[&str],
    ) -> io::Result<Self> {
        let mut command = Command::new(xtask);
        command.args(["emulate", board.name, "--pty", "--flash"]);
        command.arg(flash).args(options);
        let mut process = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let output = BufReader::new(process.stdout.take().expect("it is piped"));
        let port = String::new();
        let mut emulator = Self {
            port,
            process,
            output,
        };
        emulator.port = emulator.line()?;
        Ok(emulator)
    }

    /// Plays script lines on an LCD game, and gives what `show` prints after them.
    pub(crate) fn play(&mut self, script: &str) -> io::Result<String> {
        let mut input = self.process.stdin.as_ref().expect("it is piped");
        writeln!(input, "{script}\nshow")?;
        self.line()
    }

    fn line(&mut self) -> io::Result<String> {
        let mut line = String::new();
        match self.output.read_line(&mut line)? {
            0 => Err(io::Error::other("the emulator has ended")),
            _ => Ok(line.trim().to_owned()),
        }
    }
}

impl Drop for Emulator {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
