//! A prop on a pseudo-terminal, with its wires open to the test.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

use breadcade_port::endpoint::{Endpoint, Pty};
use breadcade_sim::{DecoderBoard, Device, MastermindBoard, Options};

use super::link;

const TURN: Duration = Duration::from_millis(3);

/// It runs until it is dropped.
pub(crate) struct Board(Arc<Mutex<Inside>>);

pub(crate) struct Inside {
    pub(crate) device: Box<dyn Device + Send>,
    /// It hears and says nothing, and what is sent to it waits.
    pub(crate) is_frozen: bool,
    /// Sent once, before what the game says.
    pub(crate) noise: Vec<u8>,
    /// Sent over and over, in place of the game.
    pub(crate) babble: Vec<u8>,
    /// Sent after each reply to `buttons`.
    pub(crate) after_buttons: &'static [u8],
    /// What remains of a recorded conversation, which then answers in place of the game.
    recording: Option<&'static str>,
    pty: Option<Pty>,
    heard: Vec<u8>,
    /// Every level that the solved signal has had.
    door: Vec<bool>,
}

impl Board {
    pub(crate) fn decoder() -> Self {
        Self::run(DecoderBoard::blank(&Options::seeded(1)).unwrap())
    }

    pub(crate) fn mastermind() -> Self {
        Self::run(MastermindBoard::blank(&Options::seeded(1)).unwrap())
    }

    /// The first release of `game`, by its recorded replies.
    pub(crate) fn first_release(game: &str) -> Self {
        let board = Self::decoder();
        board.inside().recording = Some(match game {
            "decoder" => include_str!("../first-release/decoder.txt"),
            _ => include_str!("../first-release/mastermind.txt"),
        });
        board
    }

    fn run(device: impl Device + Send + 'static) -> Self {
        let inside = Arc::new(Mutex::new(Inside {
            device: Box::new(device),
            is_frozen: false,
            noise: Vec::new(),
            babble: Vec::new(),
            after_buttons: b"",
            recording: None,
            pty: None,
            heard: Vec::new(),
            door: vec![false],
        }));
        let alive = Arc::downgrade(&inside);
        thread::spawn(move || {
            let mut last = Instant::now();
            while let Some(inside) = alive.upgrade() {
                let now = Instant::now();
                inside.lock().unwrap().turn(now - last);
                last = now;
                drop(inside);
                thread::sleep(TURN);
            }
        });
        Self(inside)
    }

    pub(crate) fn inside(&self) -> MutexGuard<'_, Inside> {
        self.0.lock().unwrap()
    }

    /// Types commands at it directly, as its builder did.
    pub(crate) fn given(self, commands: &[&str]) -> Self {
        commands.iter().for_each(|command| self.tell(command));
        self
    }

    pub(crate) fn tell(&self, command: &str) {
        let mut inside = self.inside();
        inside.device.type_bytes(format!("{command}\n").as_bytes());
        inside.pass(Duration::from_millis(300));
    }

    pub(crate) fn on(self, port: impl AsRef<Path>) -> Self {
        self.plug(port);
        self
    }

    pub(crate) fn plug(&self, port: impl AsRef<Path>) {
        let pty = Pty::open().unwrap();
        link(pty.path(), port.as_ref());
        self.inside().pty = Some(pty);
    }

    /// Pulls its cable. It has its own power.
    pub(crate) fn pull(&self, port: impl AsRef<Path>) {
        // The name goes first, since another test may get this pseudo-terminal next.
        std::fs::remove_file(port).unwrap();
        self.inside().pty = None;
    }

    pub(crate) fn set_button(&self, name: &str, closed: bool) {
        let mut inside = self.inside();
        let index = inside
            .device
            .buttons()
            .iter()
            .position(|&known| known == name);
        inside.device.set_button(index.unwrap(), closed);
        inside.pass(Duration::from_millis(80));
    }

    pub(crate) fn tap(&self, name: &str) {
        self.set_button(name, true);
        self.set_button(name, false);
    }

    /// Turns Mastermind's dial on by so many steps at each place, and presses Enter.
    pub(crate) fn try_turning(&self, steps: [usize; 4]) {
        for (button, count) in ["1", "2", "3", "4"].into_iter().zip(steps) {
            (0..count).for_each(|_| self.tap(button));
        }
        self.tap("enter");
    }

    /// What it was sent, less the questions that change nothing.
    pub(crate) fn orders(&self) -> Vec<String> {
        let is_question = |line: &str| {
            ["\x15ID", "id", "status", "buttons", "secret", "echo off"].contains(&line)
                || line.starts_with("row ")
        };
        let heard = String::from_utf8_lossy(&self.inside().heard).into_owned();
        (heard
            .lines()
            .filter(|line| !is_question(line))
            .map(str::to_owned))
        .collect()
    }

    pub(crate) fn times_asked(&self, question: &str) -> usize {
        let inside = self.inside();
        let lines = inside.heard.split(|&byte| byte == b'\n');
        lines.filter(|&line| line == question.as_bytes()).count()
    }

    pub(crate) fn door(&self) -> Vec<bool> {
        self.inside().door.clone()
    }
}

impl Inside {
    fn turn(&mut self, elapsed: Duration) {
        if self.is_frozen {
            return;
        }
        let mut input = Vec::new();
        if let Some(pty) = &mut self.pty {
            pty.receive(Some(Duration::ZERO), &mut input).unwrap();
        }
        self.heard.extend(&input);
        if self.recording.is_some() {
            String::from_utf8_lossy(&input)
                .lines()
                .for_each(|line| self.replay(line));
        } else if !input.is_empty() {
            self.device.type_bytes(&input);
        }
        self.pass(elapsed);
    }

    fn pass(&mut self, time: Duration) {
        self.device.advance(time).unwrap();
        if self.door.last() != Some(&self.device.solved()) {
            self.door.push(self.device.solved());
        }
        let mut output = std::mem::take(&mut self.noise);
        let said = self.device.take_serial();
        if self.recording.is_none() && self.babble.is_empty() {
            for line in said {
                output.extend(format!("{line}\r\n").bytes());
                if line.starts_with("ok closed=") {
                    output.extend(self.after_buttons);
                }
            }
        }
        output.extend(&self.babble);
        if let Some(pty) = &mut self.pty {
            pty.offer(&output).unwrap();
        }
    }

    /// Answers from the recording's present paragraph, whose last command leads to the next.
    fn replay(&mut self, line: &str) {
        let recording = self.recording.unwrap();
        let (paragraph, rest) = recording
            .split_once("\n\n")
            .unwrap_or((recording, recording));
        let heading = format!("> {}\n", line.replace('\x15', "^U"));
        let (_, after) =
            (paragraph.split_once(&heading)).unwrap_or_else(|| panic!("{line:?} was not recorded"));
        for reply in after.lines().take_while(|reply| !reply.starts_with("> ")) {
            self.noise.extend(format!("{reply}\r\n").bytes());
        }
        if !after.contains("\n> ") {
            self.recording = Some(rest);
        }
    }
}
