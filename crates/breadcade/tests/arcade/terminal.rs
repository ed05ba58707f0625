//! The terminal arcade on a pseudo-terminal, read through a terminal emulator.

use std::io::{Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ExitStatus};

use pty_process::blocking::{Command, Pty};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process};
use rustix::termios::{LocalModes, tcgetattr};
use tempfile::TempDir;

use crate::port::Board;
use crate::{PROGRAM, run};

const PATIENCE: Timespec = Timespec {
    tv_sec: 60,
    tv_nsec: 0,
};

struct Sitting {
    process: Child,
    pty: Pty,
    emulator: vt100::Parser,
    home: TempDir,
}

impl Sitting {
    fn start(args: &[&str]) -> Self {
        let home = tempfile::tempdir().unwrap();
        let (pty, other_end) = pty_process::blocking::open().unwrap();
        pty.resize(pty_process::Size::new(24, 80)).unwrap();
        let command = Command::new(PROGRAM).args(args).env_clear();
        let command = command
            .env("TERM", "xterm")
            .env("BREADCADE_HOME", home.path());
        Self {
            process: command.spawn(other_end).unwrap(),
            pty,
            emulator: vt100::Parser::new(24, 80, 0),
            home,
        }
    }

    fn text(&self) -> String {
        self.emulator.screen().contents()
    }

    /// Takes in more output, unless the program has gone.
    fn read(&mut self) -> bool {
        let ready = poll(
            &mut [PollFd::new(&self.pty, PollFlags::IN)],
            Some(&PATIENCE),
        );
        assert_eq!(ready, Ok(1), "nothing more came after\n{}", self.text());
        let mut buffer = [0; 4096];
        let count = self.pty.read(&mut buffer).unwrap_or(0);
        self.emulator.process(&buffer[..count]);
        count > 0
    }

    fn see(&mut self, text: &str) {
        while !self.text().contains(text) {
            assert!(self.read(), "no {text:?} in\n{}", self.text());
        }
    }

    fn press(&mut self, keys: &str) {
        self.pty.write_all(keys.as_bytes()).unwrap();
    }

    /// Scores in a 30-move game, with the move that the hint shows.
    fn make_a_move(&mut self) {
        self.see("New game");
        self.press("t");
        self.see("Moves left  30");
        self.press("h");
        let marks = loop {
            let screen = self.emulator.screen();
            let places = (0..24).flat_map(|row| (0..80).map(move |column| (row, column)));
            let is_mark = |&(row, column): &_| screen.cell(row, column).unwrap().contents() == "»";
            if let Ok(marks) = <[_; 2]>::try_from(places.filter(is_mark).collect::<Vec<_>>()) {
                break marks;
            }
            assert!(self.read());
        };
        for (row, column) in marks {
            let place = format!("0;{};{}", column + 1, row + 1);
            self.press(&format!("\x1b[<{place}M\x1b[<{place}m"));
        }
        self.see("Moves left  29");
    }

    /// Waits for the end, and checks that the terminal is as it was found.
    fn end(&mut self) -> ExitStatus {
        while self.read() {}
        let screen = self.emulator.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        let modes = tcgetattr(&self.pty).unwrap().local_modes;
        assert!(modes.contains(LocalModes::ICANON | LocalModes::ECHO));
        self.process.wait().unwrap()
    }
}

#[test]
fn with_no_display_the_plain_command_opens_the_terminal_and_says_so() {
    let mut sitting = Sitting::start(&[]);
    sitting.see("Mastermind");
    sitting.see("in the terminal");
    sitting.press("q");
    assert!(sitting.end().success());
    assert!(sitting.text().starts_with("breadcade: "));
}

#[test]
fn a_seed_and_a_language_give_the_code_that_sim_gives() {
    let mut sitting = Sitting::start(&[
        "play",
        "decoder",
        "--terminal",
        "--seed",
        "5",
        "--lang",
        "pl",
    ]);
    let script = sitting.home.path().join("script");
    std::fs::write(&script, "wait 300\nshow").unwrap();
    let args = [
        "sim",
        "decoder",
        script.to_str().unwrap(),
        "--seed",
        "5",
        "--lang",
        "pl",
    ];
    let shown = run(sitting.home.path(), &args).out;
    sitting.see(&shown[shown.find("KOD: ").unwrap()..][..9]);
    sitting.press("\x03");
    assert!(sitting.end().success());
}

#[test]
fn a_signal_restores_the_terminal_and_the_score_is_still_recorded() {
    for signal in [Signal::TERM, Signal::HUP, Signal::INT] {
        let mut sitting = Sitting::start(&["play", "match3", "--terminal", "--seed", "7"]);
        sitting.make_a_move();
        kill_process(Pid::from_child(&sitting.process), signal).unwrap();
        assert_eq!(sitting.end().signal(), Some(signal.as_raw()));
        assert!(
            run(sitting.home.path(), &["scores"])
                .out
                .contains("1. Player1")
        );
    }
}

#[test]
fn closing_the_terminal_ends_the_program_and_records_the_score() {
    let mut sitting = Sitting::start(&["play", "match3", "--terminal", "--seed", "7"]);
    sitting.make_a_move();
    drop(sitting.pty);
    assert_ne!(
        sitting.process.wait().unwrap().code(),
        Some(101),
        "it panicked"
    );
    assert!(
        run(sitting.home.path(), &["scores"])
            .out
            .contains("1. Player1")
    );
}

#[test]
fn a_game_on_a_port_is_recorded_on_that_board_and_a_pulled_cable_is_a_message() {
    let board = Board::start();
    let args = ["play", "--terminal", "--port", &board.port];
    let mut sitting = Sitting::start(&args);
    sitting.make_a_move();
    sitting.press("\x03");
    sitting.see("Save first?");
    sitting.press("d");
    assert!(sitting.end().success());

    let mut sitting = Sitting::start(&args);
    sitting.see("1. Player1");
    drop(board);
    sitting.see("unplugged");
    sitting.press("\x03");
    assert!(sitting.end().success());
}
