//! The arcade played by keys and mouse, and read back from the screen.

mod blitz;
mod input;
mod languages;
mod screens;

use std::time::Duration;

use breadcade_arcade::match3::Match3Session;
use breadcade_arcade::{Arcade, Forgetful, Game, Options, Screen};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

use crate::front::Front;
use crate::view::SMALLEST;

const SHAPES: &str = "♥◆■★▲●";
const LEFT: MouseButton = MouseButton::Left;

struct Player {
    front: Front,
    terminal: Terminal<TestBackend>,
    now: Duration,
}

impl Player {
    /// Opens a game, or the lobby, in the smallest terminal that will do.
    fn at(game: &str) -> Self {
        let mut options = Options::default();
        options.game = Game::named(game);
        let mut player = Self {
            front: Front::new(Arcade::new(options, Forgetful), None),
            terminal: Terminal::new(TestBackend::new(SMALLEST.width, SMALLEST.height)).unwrap(),
            now: Duration::ZERO,
        };
        player.wait(500);
        player
    }

    /// Lets time pass, and returns how long the arcade could then sleep.
    fn wait(&mut self, millis: u64) -> Option<Duration> {
        self.now += Duration::from_millis(millis);
        let sleep = self.front.arcade.update(self.now);
        self.terminal.draw(|frame| self.front.draw(frame)).unwrap();
        sleep
    }

    fn send(&mut self, event: Event, millis: u64) {
        self.front.handle(self.now, &event);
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
        for choice in self.front.arcade.choices() {
            self.find(&format!("{} {}", choice.key.unwrap(), choice.label));
            self.find(&choice.detail);
        }
    }

    fn match3(&self) -> &Match3Session {
        match self.front.arcade.screen() {
            Screen::Match3(session) => session,
            _ => panic!("not in Match-3:\n{}", self.screen()),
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
