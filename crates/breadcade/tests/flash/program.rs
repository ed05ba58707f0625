//! The program under test, in a folder of its own that is also its data folder.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, fs};

use tempfile::TempDir;

/// A store with three saves and both leaderboards, as the first release wrote it.
pub(crate) const OLD_SAVES: &[u8] =
    include_bytes!("../../../sim/tests/match3/fixtures/flash-v1.bin");

pub(crate) struct Desk(TempDir);

#[derive(Debug)]
pub(crate) struct Said {
    pub(crate) status: Option<i32>,
    /// Standard output, and then standard error.
    pub(crate) text: String,
}

pub(crate) fn program() -> OsString {
    env::var_os("BREADCADE_PROGRAM").unwrap_or(env!("CARGO_BIN_EXE_breadcade").into())
}

impl Desk {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    /// Runs `breadcade` with these words.
    pub(crate) fn run(&self, words: &str) -> Said {
        let mut command = Command::new(program());
        command.args(words.split(' ')).stdin(Stdio::null());
        command
            .current_dir(&self.0)
            .env("BREADCADE_HOME", self.0.path());
        let output = command.output().unwrap();
        Said {
            status: output.status.code(),
            text: String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
        }
    }
}

impl Said {
    #[track_caller]
    pub(crate) fn expect(&self, status: i32, words: &str) -> &Self {
        assert!(
            self.status == Some(status) && self.text.contains(words),
            "expected {status} and {words:?}, got {:?} and:\n{}",
            self.status,
            self.text
        );
        self
    }
}
