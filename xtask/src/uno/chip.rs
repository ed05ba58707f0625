//! The Node.js process that is the ATmega328P. Its side of the conversation is in `xtask/uno`.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Stdio};
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::firmware::MASTERMIND_UNO;
use crate::{build_dir, root, toolchain};

/// Cycles of the 16 MHz clock.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Cycles(u64);

impl From<Duration> for Cycles {
    fn from(time: Duration) -> Self {
        Self((time.as_nanos() * 2 / 125) as u64)
    }
}

impl From<Cycles> for Duration {
    fn from(Cycles(cycles): Cycles) -> Self {
        Self::from_nanos(cycles * 125 / 2)
    }
}

#[derive(Debug, Serialize)]
#[serde(tag = "op", rename_all = "snake_case")]
pub(super) enum Request {
    Reset {
        eeprom: Vec<u8>,
        noise: Vec<u8>,
    },
    Run {
        until: Cycles,
    },
    /// The pins of port D that are held low.
    Buttons {
        closed: u8,
    },
    /// Over 255 is a framing error.
    Type {
        bytes: Vec<u16>,
    },
    Backpack {
        address: Option<u8>,
    },
    HoldSda {
        clocks: u32,
    },
    Freeze {
        cycles: Cycles,
    },
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Event {
    /// The backpack's port took a byte.
    Port(u8),
    /// The LEDs' data pin changed to this level.
    Leds(bool),
    Sent(u8),
    Eeprom(usize, u8),
    Overrun,
    Watchdog,
    Fault(String),
}

#[derive(Debug, Deserialize)]
pub(super) struct Reply {
    pub(super) events: Vec<(Cycles, Event)>,
    pub(super) awake: Cycles,
    pub(super) stack: usize,
}

#[derive(Debug)]
pub(super) struct Chip {
    node: Child,
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
}

impl Chip {
    pub(super) fn start() -> Result<Self> {
        let folder = root().join("xtask/uno");
        let mut node = toolchain::node_tool("node")?;
        node.arg(folder.join("main.js")).arg(prepare(&folder)?);
        let mut node = node.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        Ok(Self {
            requests: node.stdin.take().context("node has no input")?,
            replies: BufReader::new(node.stdout.take().context("node has no output")?),
            node,
        })
    }

    pub(super) fn ask(&mut self, requests: &[Request]) -> Result<Reply> {
        let mut line = serde_json::to_string(requests)? + "\n";
        self.requests.write_all(line.as_bytes())?;
        line.clear();
        ensure!(
            self.replies.read_line(&mut line)? > 0,
            "the emulator has stopped"
        );
        Ok(serde_json::from_str(&line)?)
    }
}

impl Drop for Chip {
    fn drop(&mut self) {
        let _ = self.node.kill();
        let _ = self.node.wait();
    }
}

/// Builds the firmware and fetches avr8js, once in a process. Returns the `.hex` that a maker flashes.
fn prepare(folder: &Path) -> Result<PathBuf> {
    static IS_READY: Mutex<bool> = Mutex::new(false);
    let mut is_ready = IS_READY.lock().unwrap_or_else(|poison| poison.into_inner());
    if !*is_ready {
        MASTERMIND_UNO.build()?;
        // Other processes may be starting emulators too.
        let scratch = build_dir(MASTERMIND_UNO.name);
        fs::create_dir_all(&scratch)?;
        let lock = File::create(scratch.join("npm.lock"))?;
        lock.lock()?;
        if !folder.join("node_modules/avr8js").is_dir() {
            toolchain::npm_install(folder)?;
        }
        *is_ready = true;
    }
    Ok(MASTERMIND_UNO.file("hex"))
}
