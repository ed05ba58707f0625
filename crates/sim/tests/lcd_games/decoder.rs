//! Decoder's states, screens and play.

use std::time::Duration;

use breadcade_sim::{DecoderBoard, Device};

use crate::player::{MS, Player, cursor, decoder, decoder_in_game, shoot, wall};

/// The gap's left column and its width.
fn gap(board: &DecoderBoard) -> (usize, usize) {
    let open: Vec<_> = (0..16)
        .filter(|&column| matches!(wall(board)[column], ' ' | '_'))
        .collect();
    assert_eq!(
        open[open.len() - 1] - open[0] + 1,
        open.len(),
        "{:?}",
        board.rows()
    );
    (open[0], open.len())
}

fn code(board: &DecoderBoard) -> String {
    board.rows()[0].strip_prefix("CODE: ").unwrap().to_owned()
}

#[test]
fn setup_steps_through_the_levels_each_with_its_own_length() {
    let mut board = decoder(1);
    for (level, digits) in [
        ("EASY", 4),
        ("MEDIUM", 6),
        ("HARD", 8),
        ("EXTRA", 10),
        ("EASY", 4),
    ] {
        assert_eq!(
            (board.rows()[1].as_str(), code(&board).len()),
            (level, digits)
        );
        let before = board.rows();
        assert_eq!(board.play("tap game").rows(), before);
        board.play("tap setup");
    }
}

#[test]
fn setup_with_game_held_adds_a_digit_and_wraps_from_ten_to_three() {
    let mut board = decoder(1);
    board.play("down game; wait 80");
    for digits in [5, 6, 7, 8, 9, 10, 3, 4] {
        board.play("tap setup; expect EASY");
        assert_eq!(code(&board).len(), digits);
    }
}

#[test]
fn a_press_is_short_up_to_500_ms_and_long_acts_while_still_held() {
    let mut board = decoder(1);
    assert_eq!(board.play("hold setup 500").rows()[1], "MEDIUM");
    board.play("down setup; wait 499; expect CODE:; wait 10");
    assert_eq!(board.rows(), ["MEDIUM 6 DIGITS", "Press the button"]);
    board.play("wait 3000; up setup; wait 100; expect Press the button");
}

#[test]
fn ready_goes_back_with_the_same_code_and_a_round_with_a_new_one() {
    let mut board = decoder(1);
    let first = code(&board);
    assert_eq!(code(board.play("hold setup 600; tap setup")), first);
    assert_eq!(code(board.play("hold setup 600; hold setup 600")), first);
    board.play("hold setup 600; tap game; tap setup; expect Start...; hold setup 600");
    assert_ne!(code(&board), first);
}

#[test]
fn the_countdown_takes_four_seconds_and_ignores_game() {
    let mut board = decoder(1);
    board.play("hold setup 600; down game; wait 20; up game");
    for digit in (0..4).rev() {
        let screen = [format!("       {digit}"), "Start...".into()];
        assert_eq!(board.rows(), screen);
        assert_eq!(board.play("wait 100; tap game; wait 719").rows(), screen);
        board.play("wait 21");
    }
    assert_eq!(
        (cursor(&board), board.rows()[1].as_str()),
        (Some(0), "****         ♥♥♥")
    );
}

#[test]
fn a_button_held_from_an_earlier_state_or_from_power_on_does_nothing() {
    let mut board = decoder(1);
    board.play("down setup; reset; wait 2000; up setup; wait 100; expect EASY; expect CODE:");
    board.play(
        "down game; wait 80; hold setup 600; wait 1000; expect Press the button; up game; wait 80",
    );
    board.play("down setup; wait 100; down game; wait 6000; up game; up setup; wait 100; expect ****         ♥♥♥");
}

#[test]
fn the_cursor_sweeps_at_the_levels_pace_and_turns_without_a_pause() {
    for (level, step) in [("easy", 250), ("medium", 150), ("hard", 100), ("extra", 80)] {
        let mut board = decoder_in_game(1, level);
        for column in (0..15).chain((1..16).rev()).cycle().take(400) {
            assert_eq!(cursor(&board), Some(column), "{level}");
            board.advance((step - 21) * MS).unwrap();
            assert_eq!(cursor(&board), Some(column), "{level}");
            board.advance(21 * MS).unwrap();
        }
    }
}

#[test]
fn hits_reveal_digits_and_shrink_and_move_the_gap_on_every_level() {
    let levels: [(_, &[usize]); 4] = [
        ("easy", &[6, 5, 4, 3]),
        ("medium", &[6, 6, 5, 5, 4, 4]),
        ("hard", &[5, 5, 4, 4, 3, 3, 2, 2]),
        ("extra", &[4, 4, 3, 3, 2, 2, 1, 1, 1, 1]),
    ];
    for (seed, (level, widths)) in (0..40).zip(levels.into_iter().cycle()) {
        let mut board = decoder_in_game(seed, level);
        let (code, mut last_left) = (board.status("code"), None);
        for (hits, &width) in widths.iter().enumerate() {
            let masked = format!("{}{}", &code[..hits], "*".repeat(code.len() - hits));
            assert_eq!(board.rows()[1], format!("{masked:13}♥♥♥"));
            assert_eq!(gap(&board).1, width);
            assert_ne!(last_left.replace(gap(&board).0), last_left);
            assert!(!board.solved());
            shoot(&mut board, true);
        }
        assert_eq!(
            board.rows(),
            [format!("CODE: {code}"), "WIN! Hold SET".into()]
        );
        assert!(board.solved());
        assert!(
            !board
                .play("tap setup; tap game; expect WIN!; hold setup 600")
                .solved()
        );
    }
}

#[test]
fn three_misses_lose_and_each_is_logged() {
    let mut board = decoder_in_game(1, "easy");
    for lives in ["♥♥X", "♥XX", "LOSE! Hold SET"] {
        shoot(&mut board, false);
        board.play(&format!("expect {lives}"));
    }
    assert_eq!(board.rows()[0], "CODE: ****");
    let log = board.take_serial();
    let names: Vec<_> = log
        .iter()
        .map(|line| line.split(' ').nth(2).unwrap())
        .collect();
    assert_eq!(
        names,
        [
            "button", "miss", "button", "miss", "button", "miss", "loss", "state"
        ]
    );
}

#[test]
fn a_shot_is_judged_by_the_column_shown_at_first_contact_and_keeps_the_rhythm() {
    let mut columns = Vec::new();
    for offset in (0..1_500).step_by(13) {
        let mut board = decoder_in_game(1, "easy");
        // From 1.2 ms before the step from column 2 to 3.
        board
            .play("wait 728.8")
            .advance(Duration::from_micros(offset))
            .unwrap();
        let Some(shown) = cursor(&board) else {
            continue;
        };
        board.play("tap game; wait 100");
        let log = board.take_serial().concat();
        assert!(
            log.contains(&format!(" column={shown} ")),
            "{offset}: {log}"
        );
        assert_eq!(cursor(&board), Some(4));
        columns.push(shown);
    }
    columns.dedup();
    assert_eq!(columns, [2, 3]);
}

#[test]
fn the_polish_screens() {
    let mut board = decoder(1);
    assert_eq!(
        board.play("send lang pl; send code 2468").rows(),
        ["KOD: 2468", "EASY"]
    );
    assert_eq!(
        board.play("hold setup 600").rows(),
        ["EASY - 4 CYFRY", "Wcisnij przycisk"]
    );
    board.play("send code random; send level medium; hold setup 600; expect MEDIUM - 6 CYFR");
    assert_eq!(
        board.play("send code 246; send solve").rows(),
        ["KOD: 246", "WYGRANA!"]
    );
    board.play("send start; wait 4000");
    [true, false, false, false]
        .into_iter()
        .for_each(|to_hit| shoot(&mut board, to_hit));
    assert_eq!(board.rows(), ["KOD: 2**", "PRZEGRANA!"]);
}

#[test]
fn a_game_runs_through_the_wrap_of_the_millisecond_counter() {
    // The microsecond counter wraps at the same moment.
    for before_wrap in (300..6_000).step_by(97) {
        let mut board = decoder(1);
        board.reset_processor(Duration::from_millis((1 << 32) - before_wrap));
        board.play("wait 200; hold setup 600; tap game; wait 3860");
        for column in 0..8 {
            assert_eq!(cursor(&board), Some(column));
            board.play("wait 250");
        }
        shoot(&mut board, true);
        let log = board.take_serial();
        let millis = log[log.len() - 1].split([' ', '=']).nth(2).unwrap();
        assert!(millis.parse::<u32>().unwrap() < 20_000, "{log:?}");
    }
}
