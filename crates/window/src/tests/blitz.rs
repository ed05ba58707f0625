//! Blitz, Continue and clearing.

use breadcade_arcade::Sound;

use super::*;

fn at_blitz(size: Vec2) -> Player {
    let mut player = Player::at("match3", size);
    player.0.get_by_label("New Blitz game").click_accesskit();
    player.waits(200);
    player.waits(1000);
    player
}

#[test]
fn blitz_is_played_until_its_time_is_up_and_has_a_leaderboard_of_its_own() {
    let mut player = at_blitz(DESIGN_SIZE);
    let [from, to] = player.hint();
    player.drags(&[from, to]);
    let score = player.score();
    assert!(player.window().arcade.take_sounds().contains(&Sound::Swap));
    player.waits(60_000);
    player.waits(1000);
    player.reads("Time is up");
    player.reads(&format!("Final score: {score}"));
    player.reads("BEST SCORES: BLITZ");
    player.reads(&format!("1. Player1, {score}"));
}

#[test]
fn a_pause_stops_the_clock_and_hides_the_gems_from_a_screen_reader_too() {
    let mut player = at_blitz(PHONE);
    assert!(player.sees("Row 1, column 1"));
    player.clicks("Pause");
    let left = player.reads("Time left:");
    player.waits(90_000);
    assert!(!player.sees("Row 1, column 1"));
    assert_eq!(player.reads("Time left:"), left);

    player.clicks("Go on");
    player.waits(5000);
    assert_ne!(player.reads("Time left:"), left);
    player.sends([Event::WindowFocused(false)]);
    player.waits(100);
    player.reads("Paused");
}

#[test]
fn a_screen_reader_is_told_which_gem_is_a_bomb() {
    let mut player = at_blitz(PHONE);
    for _ in 0..40 {
        let mut squares = player.0.query_all_by_label_contains("Row ");
        if squares.any(|square| square.accesskit_node().label().unwrap().ends_with(" bomb")) {
            return;
        }
        drop(squares);
        let [from, to] = player.hint();
        player.drags(&[from, to]);
    }
    panic!("no bomb was named");
}

#[test]
fn the_field_the_time_and_the_buttons_of_blitz_need_no_scrolling() {
    for size in small::PHONES {
        let player = at_blitz(size);
        let find = |part| player.0.get_by_label_contains(part).rect();
        let mut places = Vec::from(["Row 1, column 1", "Row 8, column 8", "Time left:"].map(find));
        places.extend(["Hint", "Pause", "Finish", "Menu"].map(|label| player.rect_of(label)));
        small::assert_in_view(size, &places);
    }
}

#[test]
fn a_score_is_cleared_with_the_mouse() {
    let mut player = Player::at("match3", DESIGN_SIZE);
    player.scores();
    for label in ["Finish", "Finish now"] {
        player.clicks(label);
    }
    player.presses(Key::Escape);
    player.reads("1. Player1");
    for label in ["Clear scores", "Endless", "All of them", "Clear it"] {
        player.clicks(label);
    }
    assert!(!player.sees("1. Player1"));
}
