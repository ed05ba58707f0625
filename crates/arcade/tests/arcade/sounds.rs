//! What sounds, and when.

use std::time::Duration;

use breadcade_arcade::match3::Cell;
use breadcade_arcade::{Action, Input, Sound};

use crate::player::Player;

fn listening_at(game: &str) -> Player {
    let mut player = Player::at(game);
    player.arcade.enable_sound();
    player
}

#[test]
fn a_move_sounds_its_swap_and_then_each_wave_a_step_higher_as_it_is_seen() {
    let mut player = listening_at("match3");
    player.types("n");
    let mut most_waves = 0;
    for _ in 0..12 {
        player.moves();
        let heard = std::mem::take(&mut player.heard);
        let waves = (1..heard.len() as u8).map(Sound::Wave);
        let expected = [Sound::Swap].into_iter().chain(waves);
        assert!(heard.iter().map(|&(_, sound)| sound).eq(expected));
        assert!(heard.is_sorted_by(|a, b| a.0 + Duration::from_millis(130) < b.0));
        most_waves = most_waves.max(heard.len() - 1);
    }
    assert!(most_waves > 1);
}

#[test]
fn a_refusal_a_place_on_the_leaderboard_and_none_each_have_their_sound() {
    let mut player = listening_at("match3");
    player.types_and_waits("n", 2000);
    let corner = Cell::new(0, 0).unwrap();
    player.does(Input::Drag(corner, corner.step(0, 1).unwrap()));
    player.wait(1000);
    player.types("fyn");
    assert_eq!(player.take_heard(), [Sound::Refusal, Sound::Loss]);
    player.moves();
    player.take_heard();
    player.types("fy");
    assert_eq!(player.take_heard(), [Sound::Win]);
}

#[test]
fn a_move_that_nobody_watched_makes_no_sound_afterwards() {
    let mut player = listening_at("match3");
    player.types_and_waits("n", 2000);
    let [from, to] = player.asks_for_hint();
    player.does(Input::Drag(from, to));
    player.now += Duration::from_secs(9);
    player.wait(100);
    assert_eq!(player.take_heard(), [Sound::Swap]);
}

#[test]
fn decoder_counts_down_a_second_apart_and_sounds_each_shot_at_once() {
    let mut player = listening_at("decoder");
    player.types_and_waits("l", 800);
    player.types_and_waits(" ", 4050);
    let apart = |a: &(Duration, _), b: &(Duration, _)| (b.0 - a.0).as_millis().abs_diff(1000) < 40;
    assert!(player.heard.is_sorted_by(apart), "{:?}", player.heard);
    assert_eq!(player.take_heard(), [3, 2, 1, 0].map(Sound::Countdown));

    for (in_gap, sound) in [
        (true, Sound::Hit),
        (false, Sound::Miss),
        (false, Sound::Miss),
    ] {
        while player.row(0).contains('_') != in_gap {
            player.wait(125);
        }
        player.types_and_waits(" ", 40);
        assert_eq!(player.take_heard(), [sound]);
        player.wait(460);
    }
    while player.row(0).contains('_') {
        player.wait(125);
    }
    player.types_and_waits(" ", 40);
    assert_eq!(player.take_heard(), [Sound::Miss, Sound::Loss]);
}

#[test]
fn mastermind_sounds_its_marks_and_its_win() {
    let mut player = listening_at("mastermind");
    player.types_and_waits("csecret 1243\n\x1b", 500);
    player.types_and_waits("1223334444", 2000);
    player.types_and_waits("\n", 100);
    let marks = |placed, misplaced| Sound::Marks { placed, misplaced };
    assert_eq!(player.take_heard(), [marks(2, 2)]);
    player.types_and_waits("3444444444\n", 3000);
    assert_eq!(player.take_heard(), [marks(4, 0), Sound::Win]);
}

#[test]
fn m_mutes_on_any_screen_and_under_a_dialog_but_not_while_typing() {
    let mut player = listening_at("match3");
    player.types("emm\nnpmp");
    assert_eq!(player.match3().name(), "mm");
    player.sees("M: Unmute");
    player.moves();
    assert_eq!(player.take_heard(), []);
    player.types("ь");
    player.moves();
    assert_eq!(player.take_heard()[0], Sound::Swap);
}

#[test]
fn a_front_end_without_sound_is_offered_no_mute_and_gathers_no_sounds() {
    let mut player = Player::at("match3");
    player.types("nm");
    player.does(Input::Choose(Action::Mute));
    assert_eq!(player.arcade.mute_choice(), None);
    assert!(!player.arcade.is_muted());
    player.moves();
    assert_eq!(player.take_heard(), []);
}
