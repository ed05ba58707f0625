//! The language and the sound.

use super::*;

#[test]
fn the_language_is_chosen_in_the_lobby_and_every_screen_follows() {
    for size in [PHONE, DESIGN_SIZE] {
        let mut player = Player::at("lobby", size);
        for label in ["Language", "Українська", "Match-3"] {
            player.clicks(label);
        }
        player.0.get_by_label("Нова гра");
        assert!(!player.sees("HOW TO PLAY"));
    }
}

#[test]
fn the_loudspeaker_and_m_both_mute() {
    let mut player = Player::at("mastermind", PHONE);
    let guess_is_heard = |player: &mut Player| {
        player.presses(Key::Num1);
        player.presses(Key::Enter);
        player.waits(1000);
        !player.window().arcade.take_sounds().is_empty()
    };
    assert!(guess_is_heard(&mut player));
    player.clicks("Mute");
    assert!(!guess_is_heard(&mut player));
    player.0.get_by_label("Unmute");
    player.presses(Key::M);
    assert!(guess_is_heard(&mut player));
}
