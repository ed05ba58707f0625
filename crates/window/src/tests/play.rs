//! Each game is played through.

use super::*;

#[test]
fn decoder_is_won_with_the_mouse_and_the_space_bar() {
    let mut player = Player::at("lobby", DESIGN_SIZE);
    player.clicks("Decoder");
    let setup = player.place_of("Button SETUP");
    player.0.drag_at(setup);
    player.waits(700);
    assert!(player.reads("LCD:").contains("Press the button"));
    player.0.drop_at(setup);
    player.clicks("Button GAME");
    player.waits(3900);

    for _ in 0..200 {
        match player.reads("LCD:") {
            won if won.contains("WIN!") => break,
            in_gap if in_gap.contains('_') => player.presses(Key::Space),
            _ => player.waits(250),
        }
    }
    assert_eq!(player.reads("Solved output"), "Solved output: on");
}

#[test]
fn a_press_is_dated_when_it_happened_and_not_at_its_frame() {
    let mut player = Player::at("decoder", DESIGN_SIZE);
    let state = player.0.state_mut();
    state.stamps.note(true, Duration::from_millis(400));
    state.stamps.note(false, Duration::from_millis(1000));
    state.now = Duration::from_millis(1200);
    player.sends([key(Key::S, true), key(Key::S, false)]);
    assert!(player.reads("LCD:").contains("Press the button"));
}

#[test]
fn mastermind_is_won_with_hints_and_enter() {
    let mut player = Player::at("mastermind", DESIGN_SIZE);
    player.presses(Key::Num2);
    assert!(player.reads("LCD:").contains("0100"));
    for _ in 0..7 {
        player.presses(Key::H);
        player.presses(Key::Enter);
        player.waits(2000);
    }
    assert!(player.reads("LCD:").contains("YOU WIN!"));
    assert_eq!(player.reads("LEDs:"), "LEDs: green, green, green, green");
}

#[test]
fn two_fingers_hold_two_buttons() {
    let mut player = Player::at("decoder", PHONE);
    let [game, setup] = ["Button GAME", "Button SETUP"].map(|label| player.place_of(label));
    for event in [
        touch(1, TouchPhase::Start, game),
        touch(2, TouchPhase::Start, setup),
        touch(2, TouchPhase::End, setup),
        touch(1, TouchPhase::Cancel, game),
    ] {
        player.sends([event]);
        player.waits(100);
    }
    assert_eq!(player.reads("LCD:").matches(char::is_numeric).count(), 5);
    let Screen::Device(device) = player.window().arcade.screen() else {
        panic!()
    };
    assert!(!device.is_down(0));
}

#[test]
fn a_screen_reader_can_press_a_button_and_flip_the_switch() {
    let mut player = Player::at("mastermind", DESIGN_SIZE);
    player.0.get_by_label("Button 3").click_accesskit();
    player.waits(200);
    assert!(player.reads("LCD:").contains("0010"));
    player.0.get_by_label("Power switch").click_accesskit();
    player.waits(200);
    assert_eq!(player.reads("LCD:").trim(), "LCD:");
}

#[test]
fn commands_typed_faster_than_frames_reach_the_console_whole() {
    let mut player = Player::at("decoder", DESIGN_SIZE);
    let line = |line| [text(line), key(Key::Enter, true), key(Key::Enter, false)];
    let lines = [line("code 0451"), line("level hard")].concat();
    player.sends([key(Key::C, true), text("c")].into_iter().chain(lines));
    player.waits(200);
    player.waits(200);
    let lcd = player.reads("LCD:");
    assert!(lcd.contains("CODE: 0451") && lcd.contains("HARD"), "{lcd}");
    player.0.get_by_label("> level hard");
}

#[test]
fn match3_is_played_saved_loaded_and_finished() {
    let mut player = Player::at("match3", DESIGN_SIZE);
    player.clicks("Name");
    player.sends([Event::Text("Ola".into())]);
    player.clicks("New game");
    player.waits(1000);

    let [from, to] = player.hint();
    player.drags(&[from]);
    player.drags(&[to]);
    let saved = player.score();
    assert!(saved >= 30);
    player.clicks("Save");
    player.clicks("Slot 2");
    player.reads("Saved in slot 2");

    let [from, to] = player.hint();
    player.drags(&[from, from.lerp(to, 0.2), to]);
    let best = player.score();
    assert!(best > saved);
    player.clicks("Menu");
    player.clicks("Slot 2");
    player.clicks("Don't save");
    player.waits(1000);
    assert_eq!(player.score(), saved);
    player.reads(&format!("1. Ola, {best}"));

    player.clicks("Finish");
    player.clicks("Finish now");
    player.reads("Game over");
    player.reads(&format!("Final score: {saved}"));
}

#[test]
fn quitting_a_game_in_play_asks_first_only_if_it_cannot_be_kept() {
    let quit = |mut player: Player| {
        player.scores();
        player.window().arcade.handle(Duration::ZERO, Input::Quit);
        player.waits(100);
        (player.window().arcade.has_quit(), player.sees("Don't save"))
    };
    assert_eq!(quit(Player::at("match3", PHONE)), (true, false));
    assert_eq!(
        quit(Player::hosted("match3", PHONE, small::Full)),
        (false, true)
    );
}

#[test]
fn f11_asks_for_full_screen_once() {
    let mut player = Player::at("lobby", DESIGN_SIZE);
    player.presses(Key::F11);
    assert!(player.window().take_full_screen_toggle());
    assert!(!player.window().take_full_screen_toggle());
}

#[test]
fn at_any_size_no_screen_spills_sideways_and_none_keeps_repainting() {
    let tour = [
        Key::Num1,
        Key::Escape,
        Key::Num2,
        Key::C,
        Key::Escape,
        Key::Escape,
        Key::Num3,
        Key::B,
        Key::Escape,
        Key::T,
        Key::S,
    ];
    for size in [vec2(340.0, 340.0), vec2(660.0, 360.0), DESIGN_SIZE] {
        let mut player = Player::at("lobby", size);
        for key in tour {
            player.0.key_press(key);
            player.waits(1000);
            player.0.run_steps(2);
            let room = Rect::from_min_size(Pos2::ZERO, size).x_range().expand(1.0);
            for node in player
                .0
                .root()
                .children_recursive()
                .filter(|node| node.accesskit_node().label().is_some())
            {
                let fits = room.contains(node.rect().left()) && room.contains(node.rect().right());
                assert!(fits, "after {key:?} at {size}: {node:?}");
            }
            let delay = player.0.output().viewport_output[&ViewportId::ROOT].repaint_delay;
            assert!(
                !delay.is_zero(),
                "after {key:?} at {size}: {:?}",
                player.0.ctx.repaint_causes()
            );
        }
    }
}
