//! `breadcade check`.

use crate::console::at_a_terminal;
use crate::support::{Board, Process, Site, breadcade, outcome};

fn check(board: &Board, options: &[&str]) -> (i32, String) {
    let site = Site::new();
    let port = site.path("port");
    board.plug(&port);
    let (status, report, _) = outcome(breadcade().args(["check", "--port", &port]).args(options));
    (status, report)
}

#[test]
fn a_sound_prop_is_named_and_drawn_and_nothing_is_changed() {
    let board = Board::decoder().given(&["name safe", "lock on"]);
    let (status, report) = check(&board, &[]);
    let name = format!("Decoder {}, named safe, answers", env!("CARGO_PKG_VERSION"));
    assert!(status == 0 && report.starts_with(&name), "{report}");
    assert!(report.contains("│Press the button│"), "{report}");
    assert!(board.orders().is_empty());
}

#[test]
fn a_stuck_button_is_a_fault_with_its_pin() {
    let board = Board::mastermind();
    board.set_button("3", true);
    let (status, report) = check(&board, &[]);
    assert!(
        status == 1 && report.contains("button 3 is closed with nobody touching it: look at D4"),
        "{report}"
    );
}

#[test]
fn a_missing_backpack_is_a_fault_with_its_pins() {
    let board = Board::mastermind();
    board.inside().after_buttons = b"event lcd missing: no I2C backpack answers\r\n";
    let (status, report) = check(&board, &[]);
    assert!(
        status == 1 && report.contains("backpack is missing: look at A4 (SDA), A5 (SCL)"),
        "{report}"
    );
}

#[test]
fn at_a_terminal_crossed_buttons_are_found_out() {
    let site = Site::new();
    let port = site.path("port");
    let board = Board::mastermind().on(&port);
    let (_keyboard, screen, mut check) = at_a_terminal(&["check", "--port", &port]);
    for (asked, wired_to, verdict) in [
        (
            "1",
            "2",
            "FAULT  button 1 closed 2, on D5: it belongs on D6",
        ),
        (
            "2",
            "1",
            "FAULT  button 2 closed 1, on D6: it belongs on D5",
        ),
        ("3", "3", "ok     button 3 closed"),
        ("4", "4", "ok     button 4 closed"),
        ("enter", "enter", "ok     button enter closed"),
    ] {
        screen.first(&format!("Press button {asked}"));
        board.set_button(wired_to, true);
        screen.first(verdict);
        board.set_button(wired_to, false);
    }
    assert_eq!(check.child.wait().unwrap().code(), Some(1));
}

#[test]
fn outputs_warns_and_then_opens_and_shuts_the_door() {
    let board = Board::mastermind().given(&["output low"]);
    let (status, report) = check(&board, &["--outputs"]);
    let after_warning = report.split_once("Warning").unwrap().1;
    assert!(
        status == 0 && after_warning.contains("D12 should be low and the lock open"),
        "{report}"
    );
    assert_eq!(board.door(), [false, true, false]);
}

#[test]
fn the_first_release_is_named_by_its_status() {
    for (game, name) in [("decoder", "Decoder 0.1"), ("mastermind", "Mastermind 0.1")] {
        let (status, report) = check(&Board::first_release(game), &[]);
        assert!(status == 0 && report.starts_with(name), "{report}");
    }
}

#[test]
fn match3_is_found_at_its_own_speed() {
    let board = Process::start(breadcade().args(["board", "--pty"]));
    let port = board.lines.first("");
    let (status, report, _) = outcome(breadcade().args(["check", "--port", &port]));
    assert!(
        status == 0 && report.starts_with("Match-3, protocol version"),
        "{report}"
    );
}
