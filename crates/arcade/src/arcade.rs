//! The arcade itself: which game is on screen, and where each input goes.

use std::time::Duration;

use crate::device::DeviceSession;
use crate::match3::Match3Session;
use crate::{Action, Choice, Dialog, GAMES, Game, Host, Input, Key, Language, Notice, earliest};

/// How the arcade starts.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The game to open at once, in place of the lobby.
    pub game: Option<&'static Game>,
    /// Fixes every virtual board's random numbers.
    pub seed: Option<u32>,
    /// A language, which is stored in each game that has it.
    pub language: Option<Language>,
    /// The serial port of a real Match-3 board, in place of the built-in one.
    pub port: Option<String>,
}

/// What is on screen.
#[derive(Clone, Copy)]
pub enum Screen<'a> {
    /// The list of [`GAMES`].
    Lobby,
    /// An LCD game.
    Device(&'a DeviceSession),
    /// Match-3.
    Match3(&'a Match3Session),
}

/// The whole arcade. See the [crate's example](crate).
pub struct Arcade {
    host: Box<dyn Host>,
    options: Options,
    /// The entry of [`GAMES`] on screen.
    current: Option<usize>,
    /// One for each entry of [`GAMES`]. A board is switched on when its game is first opened.
    devices: Vec<Option<DeviceSession>>,
    match3: Option<Match3Session>,
    /// Where the arrows have come to. While that is not on offer, the first choice has the focus.
    focus: Option<Action>,
    now: Duration,
    quit: bool,
}

impl Arcade {
    /// An arcade at time zero.
    pub fn new(options: Options, host: impl Host + 'static) -> Self {
        let first = options
            .game
            .and_then(|first| GAMES.iter().position(|game| game.id == first.id));
        let mut arcade = Self {
            host: Box::new(host),
            options,
            current: None,
            devices: GAMES.iter().map(|_| None).collect(),
            match3: None,
            focus: None,
            now: Duration::ZERO,
            quit: false,
        };
        if let Some(index) = first {
            arcade.open(index);
        }
        arcade
    }

    /// Takes an input that happened at `at`. One dated before the last update counts from then.
    pub fn handle(&mut self, at: Duration, input: Input) {
        self.update(at);
        match input {
            Input::Quit => self.act(Action::Quit),
            Input::Choose(action) => self.choose(|choice| choice.action == action),
            Input::Down(key) if self.is_typing() => self.pass_on(&Input::Tap(key)),
            Input::Down(key) | Input::Tap(key) if !self.is_typing() => {
                self.strike(key.lower_case(), &input)
            }
            _ => self.pass_on(&input),
        }
        self.update(at);
    }

    /// Lets the time pass up to `now`. Returns how long nothing will change unless there is input
    /// or the host wakes the front end: zero while something moves, `None` for ever.
    pub fn update(&mut self, now: Duration) -> Option<Duration> {
        self.now = self.now.max(now);
        let (now, host) = (self.now, &mut *self.host);
        let device = self.current.and_then(|index| self.devices[index].as_mut());
        let on_screen = self.current.is_some() && device.is_none();
        let device = device.and_then(|device| device.update(host, now));
        let match3 = self
            .match3
            .as_mut()
            .and_then(|match3| match3.update(host, now, on_screen));
        Some(earliest([device, match3])?.saturating_sub(now))
    }

    /// The game on screen; none in the lobby.
    pub fn game(&self) -> Option<&'static Game> {
        self.current.map(|index| GAMES[index])
    }

    /// What to draw.
    pub fn screen(&self) -> Screen<'_> {
        match (self.current.map(|index| &self.devices[index]), &self.match3) {
            (Some(Some(device)), _) => Screen::Device(device),
            (Some(None), Some(match3)) => Screen::Match3(match3),
            _ => Screen::Lobby,
        }
    }

    /// What to draw over the screen.
    pub fn dialog(&self) -> Option<Dialog> {
        match self.screen() {
            Screen::Match3(match3) => match3.dialog(),
            _ => None,
        }
    }

    /// The news of the moment.
    pub fn notice(&self) -> Option<Notice> {
        match self.screen() {
            Screen::Lobby => None,
            Screen::Device(device) => device.notice(),
            Screen::Match3(match3) => match3.notice(),
        }
    }

    /// What can be picked now: the answers to the [dialog](Self::dialog), or else the screen's
    /// buttons.
    pub fn choices(&self) -> Vec<Choice> {
        let mut choices = match self.screen() {
            Screen::Lobby => self.lobby_choices(),
            Screen::Device(device) => device.choices(),
            Screen::Match3(match3) => match3.choices(),
        };
        if self.is_menu() && !self.is_typing() {
            let wanted = choices
                .iter()
                .position(|choice| choice.enabled && Some(choice.action) == self.focus);
            if let Some(index) = wanted.or_else(|| choices.iter().position(|choice| choice.enabled))
            {
                choices[index].focused = true;
            }
        }
        choices
    }

    /// Whether keys go to a line of text, until Enter or Escape.
    pub fn is_typing(&self) -> bool {
        match self.screen() {
            Screen::Lobby => false,
            Screen::Device(device) => device.is_typing(),
            Screen::Match3(match3) => match3.is_typing(),
        }
    }

    /// Whether a Match-3 game has moves that no slot holds.
    pub fn has_unsaved_game(&self) -> bool {
        self.match3.as_ref().is_some_and(Match3Session::is_unsaved)
    }

    /// Whether the player has left, and all is put away. The front end should now close.
    pub fn has_quit(&self) -> bool {
        self.quit || self.match3.as_ref().is_some_and(Match3Session::has_quit)
    }

    /// Puts all away without asking: records the score of a game in play, and lets each board finish
    /// what it is storing. A front end calls this last, whatever made it close.
    pub fn shut_down(&mut self) {
        if let Some(match3) = &mut self.match3 {
            match3.shut_down(&mut *self.host);
        }
        for device in self.devices.iter_mut().flatten() {
            device.shut_down(&mut *self.host);
        }
        self.quit = true;
    }

    /// The screen in words, for a screen reader.
    pub fn describe(&self) -> String {
        let mut lines = vec![
            self.game()
                .map_or("Breadcade", |game| game.title)
                .to_owned(),
        ];
        match self.screen() {
            Screen::Lobby => {}
            Screen::Device(device) => lines.extend(device.picture().text),
            Screen::Match3(match3) => lines.extend(match3.describe()),
        }
        lines.extend(self.notice().map(|notice| notice.text));
        lines.extend(
            self.dialog()
                .map(|dialog| format!("{}: {}", dialog.title, dialog.text)),
        );
        for choice in self.choices().into_iter().filter(|choice| choice.enabled) {
            let key = choice.key.map(|key| format!("{key}: ")).unwrap_or_default();
            let comma = if choice.detail.is_empty() { "" } else { ", " };
            lines.push(format!("{key}{}{comma}{}", choice.label, choice.detail));
        }
        lines.join("\n")
    }

    fn lobby_choices(&self) -> Vec<Choice> {
        let games = GAMES.iter().enumerate();
        let games = games.map(|(index, game)| {
            Choice::numbered(Action::Open(index), game.title, index).detail(game.tagline)
        });
        let quit = self
            .host
            .can_quit()
            .then(|| Choice::lettered(Action::Quit, "Quit", 'q'));
        games.chain(quit).collect()
    }

    /// Whether arrows and Enter work the choices. Elsewhere they play the game.
    fn is_menu(&self) -> bool {
        match self.screen() {
            Screen::Lobby => true,
            Screen::Device(_) => false,
            Screen::Match3(match3) => match3.is_menu(),
        }
    }

    fn strike(&mut self, key: Key, input: &Input) {
        if self.choices().iter().any(|choice| choice.key == Some(key)) {
            return self.choose(|choice| choice.key == Some(key));
        }
        match key {
            _ if !self.is_menu() => self.pass_on(input),
            Key::Up | Key::Left => self.move_focus(-1),
            Key::Down | Key::Right => self.move_focus(1),
            // A dialog may open under a thumb that is still picking gems.
            Key::SPACE if self.dialog().is_some() => {}
            Key::Enter | Key::SPACE => self.choose(|choice| choice.focused),
            _ => {}
        }
    }

    fn move_focus(&mut self, step: isize) {
        let mut choices = self.choices();
        choices.retain(|choice| choice.enabled);
        if let Some(index) = choices.iter().position(|choice| choice.focused) {
            let next = (index + choices.len()).wrapping_add_signed(step) % choices.len();
            self.focus = Some(choices[next].action);
        }
    }

    fn choose(&mut self, wanted: impl Fn(&Choice) -> bool) {
        if let Some(choice) = self
            .choices()
            .iter()
            .find(|choice| choice.enabled && wanted(choice))
        {
            self.focus = None;
            self.act(choice.action);
        }
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Open(index) => self.open(index),
            Action::Lobby => self.focus = self.current.take().map(Action::Open),
            Action::Quit => self.leave(),
            _ => match (
                self.current.map(|index| &mut self.devices[index]),
                &mut self.match3,
            ) {
                (Some(Some(device)), _) => device.act(action),
                (_, Some(match3)) => match3.act(&mut *self.host, action),
                _ => {}
            },
        }
    }

    fn pass_on(&mut self, input: &Input) {
        match (
            self.current.map(|index| &mut self.devices[index]),
            &mut self.match3,
        ) {
            (Some(Some(device)), _) => device.handle(input),
            (Some(None), Some(match3)) => match3.handle(input),
            _ => {}
        }
    }

    fn open(&mut self, index: usize) {
        self.current = Some(index);
        let (host, options) = (&mut *self.host, &self.options);
        let seed = options.seed.unwrap_or_else(|| host.random_seed());
        if let Some(bench) = &GAMES[index].bench {
            let switch_on = || DeviceSession::new(bench, host, seed, options.language);
            self.devices[index]
                .get_or_insert_with(switch_on)
                .enter(self.now);
        } else if self.match3.is_none() {
            self.match3 = Some(Match3Session::new(host, seed, options.port.as_deref()));
        }
        self.update(self.now);
    }

    fn leave(&mut self) {
        let Some(match3) = &mut self.match3 else {
            self.quit = true;
            return;
        };
        match3.act(&mut *self.host, Action::Quit);
        if match3.dialog().is_some() {
            self.current = GAMES.iter().position(|game| game.bench.is_none());
        }
    }
}
