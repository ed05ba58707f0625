//! The window, played through its accessibility tree, keys, mouse and fingers. No display is needed.

use std::time::Duration;

use breadcade_arcade::match3::Cell;
use breadcade_arcade::{Arcade, Forgetful, Game, Input, Options, Screen};
use eframe::egui::{
    Event, Key, Pos2, Rect, TouchDeviceId, TouchId, TouchPhase, Vec2, ViewportId, vec2,
};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};

use crate::clock::{Clock, Stamps};
use crate::window::{DESIGN_SIZE, Window};

const PHONE: Vec2 = vec2(360.0, 700.0);

#[derive(Default)]
struct State {
    window: Option<Window>,
    now: Duration,
    stamps: Stamps,
}

/// A player at a window whose clock moves only in [`Player::waits`].
struct Player(Harness<'static, State>);

impl Player {
    fn at(game: &str, size: Vec2) -> Self {
        let mut options = Options::default();
        options.game = Game::named(game);
        let show = move |ui: &mut eframe::egui::Ui, state: &mut State| {
            let open = || Window::new(ui.ctx(), Arcade::new(options.clone(), Forgetful));
            let clock = Clock {
                now: state.now,
                stamps: std::mem::take(&mut state.stamps),
            };
            state.window.get_or_insert_with(open).show(ui, clock);
        };
        let mut player = Self(
            Harness::builder()
                .with_size(size)
                .build_ui_state(show, State::default()),
        );
        player.waits(300);
        player
    }

    fn window(&mut self) -> &mut Window {
        self.0.state_mut().window.as_mut().unwrap()
    }

    fn waits(&mut self, ms: u64) {
        self.0.step();
        self.0.state_mut().now += Duration::from_millis(ms);
        self.0.run_steps(2);
    }

    fn clicks(&mut self, label: &str) {
        self.0.get_by_label(label).click();
        self.waits(200);
    }

    fn presses(&mut self, key: Key) {
        self.0.key_press(key);
        self.waits(130);
    }

    /// Sends `events` all in one frame.
    fn sends(&mut self, events: impl IntoIterator<Item = Event>) {
        self.0.input_mut().events.extend(events);
        self.0.step();
    }

    fn place_of(&self, label: &str) -> Pos2 {
        self.0.get_by_label(label).rect().center()
    }

    /// The whole of the one label that contains `part`.
    fn reads(&self, part: &str) -> String {
        let node = self.0.get_by_label_contains(part).accesskit_node();
        node.label().or_else(|| node.value()).unwrap()
    }

    fn score(&self) -> u32 {
        self.reads("Score: ")["Score: ".len()..].parse().unwrap()
    }

    /// Asks for a hint, and returns where its two squares are.
    fn hint(&mut self) -> [Pos2; 2] {
        self.clicks("Hint");
        let Screen::Match3(match3) = self.window().arcade.screen() else {
            panic!("not at Match-3")
        };
        let square = |cell: Cell| format!("Row {}, column {}:", cell.row() + 1, cell.column() + 1);
        let labels = match3.scene().hint.unwrap().map(square);
        labels.map(|label| self.0.get_by_label_contains(&label).rect().center())
    }

    fn drags(&mut self, path: &[Pos2]) {
        self.0.drag_at(path[0]);
        path.iter().for_each(|&at| self.0.hover_at(at));
        self.0.drop_at(path[path.len() - 1]);
        self.waits(8000);
    }
}

fn touch(finger: u64, phase: TouchPhase, pos: Pos2) -> Event {
    Event::Touch {
        device_id: TouchDeviceId(0),
        id: TouchId(finger),
        phase,
        pos,
        force: None,
    }
}

fn key(key: Key, pressed: bool) -> Event {
    Event::Key {
        key,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers: Default::default(),
    }
}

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
    let text = |text: &str| Event::Text(text.into());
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
fn quitting_a_game_in_play_asks_first() {
    let mut player = Player::at("match3", PHONE);
    player.clicks("New game");
    player.waits(1000);
    let [from, to] = player.hint();
    player.drags(&[from, to]);
    player.window().arcade.handle(Duration::ZERO, Input::Quit);
    player.waits(100);
    assert!(!player.window().arcade.has_quit());
    player.clicks("Don't save");
    assert!(player.window().arcade.has_quit());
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
