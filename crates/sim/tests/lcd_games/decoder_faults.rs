//! Faults that Decoder rides out. The Uno has its own, on the emulator.

use std::time::Duration;

use breadcade_kit::random::Rng;
use breadcade_sim::Device;

use crate::player::{MS, Player, cursor, decoder, decoder_in_game};

#[test]
fn after_a_reset_between_two_nibbles_the_first_screen_is_right() {
    for stray in 0..32 {
        let mut board = decoder_in_game(1, "hard");
        let now = board.play("send code 0451; send start; wait 4000").now();
        board.lcd_mut().glitch(now, stray >= 16, stray);
        board.reset_processor(Duration::ZERO);
        assert_eq!(board.play("wait 200").rows(), ["CODE: 0451", "HARD"]);
    }
}

#[test]
fn a_display_put_out_of_step_is_right_again_within_five_seconds() {
    let (mut rng, mut spoiled) = (Rng::new(5), 0);
    for seed in 0..300 {
        let (mut board, mut twin) = (
            decoder_in_game(seed, "extra"),
            decoder_in_game(seed, "extra"),
        );
        let wait = format!("wait {}", 80 * u32::from(rng.below(60)));
        let now = board.play(&wait).now();
        for stray in 0..=rng.below(3) {
            board.lcd_mut().glitch(
                now - 2 * MS * u32::from(3 - stray),
                rng.below(2) == 0,
                rng.below(16),
            );
        }
        spoiled +=
            usize::from(board.play("wait 160").rows() != twin.play(&wait).play("wait 160").rows());
        assert_eq!(
            board.play("wait 4800").rows(),
            twin.play("wait 4800").rows(),
            "seed {seed}"
        );
    }
    assert!(spoiled > 150, "{spoiled}");
}

#[test]
fn one_refresh_heals_every_stray_nibble_and_every_stray_byte() {
    let nibbles = (0..16).map(|nibble| vec![nibble]);
    let bytes = (0..=u8::MAX).map(|byte| vec![byte >> 4, byte & 0xF]);
    for strays in nibbles.chain(bytes) {
        let mut board = decoder(1);
        let (right, now) = (board.rows(), board.now());
        for &stray in &strays {
            board.lcd_mut().glitch(now, false, stray);
        }
        assert_eq!(board.play("wait 4000").rows(), right, "{strays:?}");
    }
}

#[test]
fn a_healthy_display_never_changes_in_a_refresh() {
    let mut board = decoder(1);
    let drawn = board.lcd().changed_at();
    assert_eq!(board.play("wait 60000").lcd().changed_at(), drawn);
}

#[test]
fn a_uart_error_spoils_at_most_the_line_that_it_is_in() {
    let mut board = decoder(1);
    board.disturb_uart();
    assert_eq!(board.ask("code 123"), "ok code 123");
    board.type_bytes(b"code 04");
    board.disturb_uart();
    assert_eq!(board.ask("1"), "error: unreadable or lost byte");
    assert_eq!(board.status("code"), "123");
}

#[test]
fn no_refresh_makes_a_cursor_step_late() {
    // Each start meets the first refresh at another distance from a step.
    for delay in 0..80 {
        let mut board = decoder(1);
        board.play(&format!("send level extra; wait {delay}"));
        board.type_bytes(b"start\n");
        board.play("wait 4080.5");
        for column in (0..15).chain((1..16).rev()).cycle().skip(1).take(60) {
            assert_eq!(cursor(&board), Some(column), "{delay}");
            board.play("wait 80");
        }
    }
}
