//! The script runner.

use std::io::{BufReader, repeat};

use breadcade_kit::random::Rng;
use breadcade_sim::script::{self, Format};
use breadcade_sim::{MastermindBoard, Options};

/// What a script prints, or its exit status and message.
fn run(script: &[u8]) -> Result<String, (u8, String)> {
    let (mut board, mut out) = (
        MastermindBoard::blank(&Options::seeded(1)).unwrap(),
        Vec::new(),
    );
    match script::run(&mut board, script, &mut out, Format::Json) {
        Ok(()) => Ok(String::from_utf8(out).unwrap()),
        Err(error) => Err((error.status(), error.to_string())),
    }
}

#[test]
fn a_script_reads_the_same_however_it_was_saved() {
    let clean = "# žltá 🙂\nwait 200.5\n\ntap 1\nhold enter 90\nsend stats\nexpect TRY: 1\nshow\n";
    let expected = run(clean.as_bytes()).unwrap();
    assert!(
        expected.starts_with(r#"{"ms": 630.5, "lcd": ["GUESS:          1000", "#),
        "{expected}"
    );
    let sloppy = "\u{FEFF} # žltá 🙂\r\n\tWAIT\u{A0}200.50 \r\n  \r\nTap  1\r\nhold\tENTER\t90\r\nSend   stats \r\nEXPECT  TRY: 1 \r\nShow";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| sloppy.encode_utf16().flat_map(bytes).collect();
    for saved in [
        sloppy.into(),
        clean.replace('\n', "\r").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        let saved: Vec<u8> = saved;
        assert_eq!(run(&saved).unwrap(), expected);
    }
}

#[test]
fn a_wrong_line_is_named_with_its_number_and_cause() {
    for (line, cause) in [
        ("jump", "unknown command \"jump\""),
        ("\x1B[2J", "unknown command \"\\u{1b}[2J\""),
        (
            "tap game",
            "no button \"game\"; the buttons are 1, 2, 3, 4, enter",
        ),
        ("tap", "`tap BUTTON`"),
        ("hold 1", "`hold BUTTON MS`"),
        ("show me", "`show`"),
        ("expect", "`expect TEXT`"),
        ("wait -1", "not a time"),
        ("wait 0,5", "not a time"),
        ("wait NaN", "not a time"),
        ("wait 86400000.001", "24 hours"),
        ("hold 1 99999999999999999999999", "24 hours"),
        (&"#".repeat(4097), "over 4096 bytes"),
    ] {
        let (status, message) = run(format!("# one\r\n\r\n{line}\nshow\n").as_bytes()).unwrap_err();
        assert!(
            status == 2 && message.starts_with("line 3: ") && message.contains(cause),
            "{message}"
        );
    }
    assert_eq!(
        run(("#".repeat(4096) + "\r\n").as_bytes()),
        Ok(String::new())
    );
}

#[test]
fn an_endless_line_is_refused_without_waiting_for_its_end() {
    let mut board = MastermindBoard::blank(&Options::default()).unwrap();
    let error = script::run(
        &mut board,
        BufReader::new(repeat(b'x')),
        Vec::new(),
        Format::Text,
    );
    assert_eq!(error.unwrap_err().status(), 2);
}

#[test]
fn an_unmet_expectation_shows_the_screen() {
    let (status, message) = run(b"wait 200\nexpect YOU WIN").unwrap_err();
    assert!(
        status == 1
            && message.starts_with("line 2: ")
            && message.contains("│GUESS:          0000│"),
        "{message}"
    );
}

#[test]
fn a_damaged_script_runs_or_is_refused_and_never_upsets_the_board() {
    let (mut rng, mut refused) = (Rng::new(6), 0);
    for _ in 0..2_000 {
        let mut script =
            b"wait 9.5\ndown 1\nreset\nhold enter 20\nup 1\nsend lang sk\ntap 4\nshow\n".to_vec();
        for _ in 0..=rng.below(3) {
            let place = rng.bits() as usize % script.len();
            script[place] = rng.bits() as u8;
        }
        if let Err((status, message)) = run(&script) {
            assert!(
                status == 2 && !message.contains(char::is_control),
                "{script:?}: {message}"
            );
            refused += 1;
        }
    }
    assert!((1_000..2_000).contains(&refused), "{refused}");
}
