//! Text reaches the arcade whole, and never acts as keys.

use super::*;

#[test]
fn a_name_is_shown_in_latin_letters_while_it_is_typed_and_then_in_play() {
    let mut player = Player::at("match3", PHONE);
    player.clicks("Name");
    for letter in ["Г", "а", "н", "н", "а"] {
        player.sends([text(letter)]);
    }
    player.waits(100);
    assert_eq!(player.0.get_by_label("Name").value().unwrap(), "Ганна");
    player.reads("Hanna");
    player.clicks("New game");
    player.reads("Player: Hanna");
}

#[test]
fn the_next_player_begins_with_an_empty_name() {
    let mut player = Player::at("match3", PHONE);
    player.clicks("Name");
    player.sends([text("Ola")]);
    player.presses(Key::Enter);
    player.scores();
    player.clicks("Finish");
    player.clicks("Finish now");
    player.clicks("Next player");
    player.sends([text("Bo")]);
    player.clicks("New game");
    player.reads("Player: Bo");
}

#[test]
fn the_key_that_opens_a_line_stays_out_of_it_however_long_it_is_held() {
    let mut player = Player::at("decoder", DESIGN_SIZE);
    for _ in 0..5 {
        player.sends([key(Key::C, true), text("c")]);
    }
    player.sends([key(Key::C, false)]);
    player.sends([
        key(Key::C, true),
        text("c"),
        key(Key::C, false),
        text("ode"),
    ]);
    player.presses(Key::Tab);
    player.sends([text("0451")]);
    player.presses(Key::Enter);
    player.reads("> code 0451");
}

#[test]
fn a_held_key_is_one_gesture() {
    let dial_after = |repeats| {
        let mut player = Player::at("mastermind", DESIGN_SIZE);
        for _ in 0..repeats {
            player.sends([key(Key::H, true), text("h")]);
            player.waits(30);
        }
        player.sends([key(Key::H, false)]);
        player.waits(40_000);
        player.reads("LCD:")
    };
    assert_eq!(dial_after(30), dial_after(1));
}

#[test]
fn each_line_of_a_pasted_block_is_a_command() {
    let mut player = Player::at("decoder", DESIGN_SIZE);
    let block = || Event::Paste("0451\n\nlevel hard\n".into());
    player.sends([block()]);
    player.waits(200);
    assert!(player.reads("LCD:").contains("EASY"));

    player.presses(Key::C);
    player.sends([text("code "), block()]);
    player.waits(300);
    let lcd = player.reads("LCD:");
    assert!(lcd.contains("CODE: 0451") && lcd.contains("HARD"), "{lcd}");
}

#[test]
fn a_locked_prop_is_marked_and_its_code_can_be_cleared_from_the_console() {
    for size in [DESIGN_SIZE, PHONE] {
        let mut player = Player::at("decoder", size);
        assert!(player.0.query_by_label("Locked").is_none());
        player.clicks("Console");
        player.sends([Event::Paste("code 0451\nlock on\n".into())]);
        player.waits(500);
        player.0.get_by_label("Locked");
        player.clicks("Clear");
        assert!(!player.sees("0451"));
    }
}
