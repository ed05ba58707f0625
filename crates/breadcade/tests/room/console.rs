//! `breadcade console`.

use std::io::Write;

use crate::support::{Board, Lines, Process, Site, breadcade, outcome};

/// Runs the program at a terminal.
pub(crate) fn at_a_terminal(args: &[&str]) -> (std::fs::File, Lines, Process) {
    let (pty, far_end) = pty_process::blocking::open().unwrap();
    pty.resize(pty_process::Size::new(24, 200)).unwrap();
    let command = pty_process::blocking::Command::new(env!("CARGO_BIN_EXE_breadcade"));
    let child = command
        .args(args)
        .env("TERM", "xterm")
        .spawn(far_end)
        .unwrap();
    let keyboard = std::fs::File::from(std::os::fd::OwnedFd::from(pty));
    let lines = Lines::of(keyboard.try_clone().unwrap());
    (keyboard, lines.clone(), Process { child, lines })
}

#[test]
fn each_command_gets_its_reply_and_an_error_ends_them() {
    let site = Site::new();
    let port = site.path("port");
    let board = Board::decoder().on(&port);
    let run = |commands: &[&str]| {
        outcome(
            breadcade()
                .args(["console", "--port", &port])
                .args(commands),
        )
    };

    let (status, replies, _) = run(&["code 0451", "Lock  ON"]);
    assert_eq!((status, &*replies), (0, "ok code 0451\nok lock on\n"));
    let (status, replies, complaint) = run(&["level impossible", "solve"]);
    assert!(
        status == 1 && replies.starts_with("error: level takes"),
        "{replies}"
    );
    assert!(complaint.contains("the rest were not sent"), "{complaint}");
    let (status, _, complaint) = run(&["solve", "status\nsolve"]);
    assert!(status == 1 && complaint.contains("one line"), "{complaint}");
    assert_eq!(board.door(), [false]);
}

#[test]
fn a_missing_port_is_named() {
    let port = Site::new().path("port");
    let (status, _, complaint) = outcome(breadcade().args(["console", "--port", &port, "status"]));
    assert!(
        status == 1 && complaint.contains(&format!("{port} does not exist")),
        "{complaint}"
    );
}

#[test]
fn the_first_release_is_used_as_far_as_it_goes() {
    let site = Site::new();
    let port = site.path("port");
    let _board = Board::first_release("mastermind").on(&port);
    let (status, replies, _) = outcome(breadcade().args(["console", "--port", &port, "lang sk"]));
    assert_eq!((status, &*replies), (0, "ok lang sk\n"));
}

#[test]
fn piped_commands_are_answered_and_an_error_among_them_fails_the_run() {
    let site = Site::new();
    let port = site.path("port");
    let _board = Board::decoder().on(&port);
    let mut console = Process::start(breadcade().args(["console", "--port", &port]));
    console.type_line("nonsense\r\n\nlang pl");
    console.lines.first("ok lang pl");
    assert_eq!(console.child.wait().unwrap().code(), Some(1));
}

#[test]
fn a_file_of_commands_reads_the_same_however_it_was_saved() {
    let site = Site::new();
    let (port, file) = (site.path("port"), site.path("commands"));
    let _board = Board::decoder().on(&port);
    let text = "\u{FEFF}retry 30\r\n\r\n # für Gäste\r\nlang pl";
    let utf16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [text.into(), text.replace("\r\n", "\r").into_bytes(), utf16] {
        std::fs::write(&file, saved).unwrap();
        let commands = std::fs::File::open(&file).unwrap();
        let (status, said, _) =
            outcome((breadcade().args(["console", "--port", &port])).stdin(commands));
        let replies = Vec::from_iter(said.lines().filter(|line| !line.starts_with("event")));
        assert_eq!((status, replies), (0, vec!["ok retry 30", "ok lang pl"]));
    }
}

#[test]
fn the_terminal_edits_remembers_shows_the_log_as_text_and_outlasts_a_pulled_cable() {
    let site = Site::new();
    let port = site.path("port");
    let board = Board::decoder().on(&port);
    let (mut keyboard, screen, mut console) = at_a_terminal(&["console", "--port", &port]);
    screen.first("Ctrl-D leaves");
    // A line that is typed before the prompt is up does not go through the editor.
    let mut type_at_prompt = |keys: &str| {
        crate::support::eventually("the prompt is up", || {
            let modes = rustix::termios::tcgetattr(&keyboard).unwrap().local_modes;
            !modes.contains(rustix::termios::LocalModes::ICANON)
        });
        keyboard.write_all(keys.as_bytes()).unwrap();
    };
    type_at_prompt("ang pl\x01l\r");
    screen.first("ok lang pl");
    type_at_prompt("\x1b[A\r");
    screen.nth(2, "ok lang pl");

    board.inside().noise = b"event \x1b]0;owned\x07\r\n".into();
    screen.first("event ?]0;owned?");
    board.pull(&port);
    screen.first("unplugged");
    board.plug(&port);
    screen.nth(2, &format!("is on {port}"));
    type_at_prompt("\x04");
    assert!(console.child.wait().unwrap().success());
}
