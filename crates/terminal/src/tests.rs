//! The arcade played by keys and mouse, and read back from the screen.

use std::time::Duration;

use breadcade_arcade::{Arcade, Forgetful, GAMES, Game, Options};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

use crate::cabinet::Cabinet;

const SHAPES: &str = "♥◆■★▲●";
const LEFT: MouseButton = MouseButton::Left;

struct Player {
    cabinet: Cabinet,
    terminal: Terminal<TestBackend>,
    now: Duration,
}

impl Player {
    /// Opens a game, or the lobby, in the smallest terminal that will do.
    fn at(game: &str) -> Self {
        let mut options = Options::default();
        options.game = Game::named(game);
        let mut player = Self {
            cabinet: Cabinet::new(Arcade::new(options, Forgetful), None),
            terminal: Terminal::new(TestBackend::new(78, 22)).unwrap(),
            now: Duration::ZERO,
        };
        player.wait(500);
        player
    }

    /// Lets time pass, and returns how long the arcade could then sleep.
    fn wait(&mut self, millis: u64) -> Option<Duration> {
        self.now += Duration::from_millis(millis);
        let sleep = self.cabinet.arcade.update(self.now);
        self.terminal
            .draw(|frame| self.cabinet.draw(frame))
            .unwrap();
        sleep
    }

    fn send(&mut self, event: Event, millis: u64) {
        self.cabinet.handle(self.now, &event);
        self.wait(0);
        self.wait(millis);
    }

    fn press(&mut self, code: KeyCode) {
        self.send(Event::Key(code.into()), 1500);
    }

    fn keys(&mut self, text: &str) {
        for letter in text.chars() {
            self.press(match letter {
                '\n' => KeyCode::Enter,
                '\x1b' => KeyCode::Esc,
                _ => KeyCode::Char(letter),
            });
        }
    }

    fn mouse(&mut self, kind: MouseEventKind, (column, row): (u16, u16), millis: u64) {
        let modifiers = KeyModifiers::NONE;
        self.send(
            Event::Mouse(MouseEvent {
                kind,
                column,
                row,
                modifiers,
            }),
            millis,
        );
    }

    fn click(&mut self, place: (u16, u16)) {
        self.mouse(MouseEventKind::Down(LEFT), place, 50);
        self.mouse(MouseEventKind::Up(LEFT), place, 1500);
    }

    fn screen(&self) -> String {
        let buffer = self.terminal.backend().buffer();
        let rows = buffer.content.chunks(buffer.area.width.max(1).into());
        rows.map(|row| {
            row.iter()
                .map(|cell| cell.symbol())
                .chain(["\n"])
                .collect::<String>()
        })
        .collect()
    }

    fn places(&self, text: &str) -> Vec<(u16, u16)> {
        let mut places = Vec::new();
        for (y, row) in (0..).zip(self.screen().lines()) {
            places.extend(
                row.match_indices(text)
                    .map(|(at, _)| (row[..at].chars().count() as u16, y)),
            );
        }
        places
    }

    fn sees(&self, text: &str) -> bool {
        self.screen().contains(text)
    }

    #[track_caller]
    fn find(&self, text: &str) -> (u16, u16) {
        let place = self.places(text).pop();
        place.unwrap_or_else(|| panic!("no {text:?} in\n{}", self.screen()))
    }

    fn find_every_choice(&self) {
        for choice in self.cabinet.arcade.choices() {
            self.find(&format!("{} {}", choice.key.unwrap(), choice.label));
            self.find(&choice.detail);
        }
    }

    fn gems(&self) -> String {
        self.screen()
            .chars()
            .filter(|&letter| SHAPES.contains(letter))
            .collect()
    }

    /// Asks for a hint, and gives the places of its two gems.
    fn hint(&mut self) -> [(u16, u16); 2] {
        // Using the mouse hides the cursor, which could cover the hint's marks.
        let corner = self.find("▄▄▄");
        self.click(corner);
        self.click(corner);
        self.keys("h");
        self.places("»").try_into().unwrap()
    }

    fn drag_hint(&mut self) {
        let [from, to] = self.hint();
        self.mouse(MouseEventKind::Down(LEFT), from, 50);
        self.mouse(MouseEventKind::Drag(LEFT), to, 50);
        self.mouse(MouseEventKind::Up(LEFT), to, 8000);
    }

    /// Starts a round of Decoder and shoots whenever the cursor looks like `cursor`.
    fn shoot_at(&mut self, cursor: &str) {
        self.keys("l ");
        for _ in 0..400 {
            if self.sees(cursor) {
                self.send(Event::Key(KeyCode::Char(' ').into()), 200);
            }
            self.wait(100);
            if self.sees("Hold SET ") {
                return;
            }
        }
    }
}

#[test]
fn every_game_shows_its_rules_and_all_its_keys_in_the_smallest_terminal() {
    for game in GAMES {
        Player::at("lobby").find(game.tagline);
        let mut player = Player::at(game.id);
        for line in game.how_to {
            player.find(line);
        }
        player.find_every_choice();
        if game.bench.is_none() {
            player.keys("n");
            player.find_every_choice();
        }
        for (key, meaning) in game.keys {
            player.find(&format!("{key} {meaning}"));
        }
    }
}

#[test]
fn the_lobby_opens_a_game_by_arrows_or_by_mouse() {
    let mut player = Player::at("lobby");
    player.press(KeyCode::Down);
    player.keys("\n");
    player.find("GUESS:");
    player.keys("\x1b");
    player.click(player.find("Decoder"));
    player.find("CODE: ");
}

#[test]
fn decoder_is_won_by_shooting_in_the_gap_and_lost_by_shooting_the_wall() {
    let mut player = Player::at("decoder");
    player.shoot_at("_");
    player.find("WIN!");
    player.find("● solved");
    player.keys("l");
    player.shoot_at("▓");
    player.find("LOSE!");
    player.find("not solved");
}

#[test]
fn one_key_stands_for_setup_while_game_is_held() {
    let mut player = Player::at("decoder");
    player.keys("dl");
    player.find("EASY 5 DIGITS");
}

#[test]
fn the_console_locks_the_prop_and_one_key_holds_both_buttons_to_reset_it() {
    let mut player = Player::at("decoder");
    player.keys("ccode 0451\nlock on\nsolve\n\x1b");
    player.find("> solve");
    player.find("CODE: 0451");
    player.keys("r");
    player.wait(5000);
    player.find("Press the button");
}

#[test]
fn the_mouse_holds_a_button_down() {
    let mut player = Player::at("decoder");
    player.mouse(MouseEventKind::Down(LEFT), player.find("│ SETUP │"), 700);
    player.find("Press the button");
    player.find("┃ SETUP ┃");
    player.mouse(MouseEventKind::Up(LEFT), (0, 0), 100);
    player.find("│ SETUP │");
}

#[test]
fn mastermind_is_won_by_hints_and_played_again() {
    let mut player = Player::at("mastermind");
    for _ in 0..7 {
        player.keys("h\n");
    }
    player.find("YOU WIN!");
    assert_eq!(player.places("● green").len(), 4);
    player.keys("n");
    player.find("GUESS:          0000");
}

#[test]
fn a_button_pressed_while_the_power_is_off_is_held_at_power_on() {
    let mut player = Player::at("mastermind");
    player.keys("p");
    assert!(!player.sees("GUESS:"));
    player.keys("2p");
    player.wait(1000);
    player.find("ZADANE CISLO:");
}

#[test]
fn a_thirty_move_game_ends_on_the_leaderboard_under_the_typed_name() {
    let mut player = Player::at("match3");
    player.keys("eOlx");
    player.press(KeyCode::Backspace);
    player.keys("a\nt");
    for moves_left in (1..=30).rev() {
        player.find(&format!("Moves left  {moves_left} "));
        player.drag_hint();
    }
    player.find("Game over");
    player.find("Rank 1");
    player.keys("\x1b");
    assert_eq!(
        player.find("1. Ola").1,
        player.find("Leaderboard: 30 moves").1 + 1
    );
}

#[test]
fn the_six_colours_have_six_shapes_and_a_pause_hides_them() {
    let mut player = Player::at("match3");
    player.keys("n");
    assert_eq!(player.gems().chars().count(), 64);
    assert!(SHAPES.chars().all(|shape| player.gems().contains(shape)));
    player.keys("p");
    assert_eq!(player.gems(), "");
}

#[test]
fn a_move_is_made_by_two_clicks_or_by_space_and_an_arrow() {
    let mut player = Player::at("match3");
    player.keys("t");
    for place in player.hint() {
        player.click(place);
    }
    player.wait(8000);
    player.find("Moves left  29");

    let [from, to] = player.hint();
    player.click(from);
    player.keys("  ");
    player.press(if to.1 > from.1 {
        KeyCode::Down
    } else {
        KeyCode::Right
    });
    player.wait(8000);
    player.find("Moves left  28");
}

#[test]
fn a_saved_game_is_listed_by_name_and_loads_as_it_was() {
    let mut player = Player::at("match3");
    player.keys("eOla\nn");
    player.drag_hint();
    let gems = player.gems();
    player.keys("s2s2");
    player.find("Overwrite?");
    player.keys("y\x1bn");
    assert_ne!(player.gems(), gems);
    player.keys("\x1b");
    assert_eq!(
        player.find("Slot 2").1,
        player.places(" Ola").last().unwrap().1
    );
    player.keys("2");
    assert_eq!(player.gems(), gems);
}

#[test]
fn control_c_offers_to_save_a_game_in_play_and_a_second_one_leaves() {
    let mut player = Player::at("match3");
    player.keys("n");
    player.drag_hint();
    let control_c = Event::Key(KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL));
    player.send(control_c.clone(), 100);
    player.find("Save first?");
    assert!(!player.cabinet.arcade.has_quit());
    player.send(control_c, 100);
    assert!(player.cabinet.arcade.has_quit());
}

#[cfg(unix)]
#[test]
fn an_escape_that_arrives_with_the_next_key_counts_as_both() {
    let mut player = Player::at("decoder");
    player.send(
        Event::Key(KeyEvent::new(KeyCode::Char('2'), KeyModifiers::ALT)),
        500,
    );
    player.find("GUESS:");
}

#[test]
fn the_lobby_and_an_abandoned_game_of_match3_need_no_frames() {
    assert_eq!(Player::at("lobby").wait(0), None);
    let mut player = Player::at("match3");
    player.keys("n");
    player.wait(11_000);
    assert_eq!(player.wait(5000), None);
}

#[test]
fn a_terminal_that_is_too_small_says_so_and_no_size_panics() {
    for (game, keys) in [
        ("lobby", ""),
        ("decoder", "c"),
        ("mastermind", "p"),
        ("match3", "b"),
        ("match3", "ns"),
    ] {
        let mut player = Player::at(game);
        player.keys(keys);
        for (width, height) in [
            (0, 0),
            (1, 1),
            (77, 40),
            (120, 21),
            (78, 23),
            (81, 22),
            (300, 90),
        ] {
            player.terminal.backend_mut().resize(width, height);
            player.wait(0);
            assert_eq!(player.sees("BREADCADE"), width >= 78 && height >= 22);
            assert_eq!(player.sees("too small"), width == 77 || height == 21);
        }
    }
}
