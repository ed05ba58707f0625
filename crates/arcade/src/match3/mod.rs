//! Match-3: finding a board, the menu, and a game in play. The board holds every rule.

mod actions;
mod events;
mod hand;
mod line;
mod offers;
mod scene;
mod stage;

use std::collections::VecDeque;
use std::time::Duration;

pub use breadcade_client::{Cell, Colour, Grid, Leader, Mode, Slot};
use breadcade_client::{Dialect, Event, Game, Name, Request};
use breadcade_sim::{Match3Board, Memory};
use hand::Hand;
use line::Line;
pub use scene::{Burst, Piece, Points, Scene};
use stage::Stage;

use crate::input::Field;
use crate::{Chip, Host, Input, Key, Notice, Port, Tone, earliest};

pub(crate) const FLASH: Chip = Chip {
    name: "match3.flash",
    len: Match3Board::FLASH_LEN,
    open: |path| Memory::open(path, &[], Match3Board::FLASH_LEN),
};

/// What players call a mode.
pub fn mode_name(mode: Mode) -> &'static str {
    match mode {
        Mode::Endless => "Endless",
        Mode::ThirtyMoves => "30 moves",
    }
}

/// Which part of Match-3 is on screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Page {
    /// The built-in board and the serial ports.
    #[default]
    Boards,
    /// The name, new games, slots and leaderboards.
    Menu,
    /// The field.
    Play,
}

/// Where the player is going, once the game in play has been put away.
#[derive(Clone, Debug, PartialEq)]
enum Departure {
    NewGame(Mode),
    Load(Slot),
    /// Another board: on this port, or the built-in one.
    Board(Option<String>),
    Quit,
}

/// What the open dialog is about.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Question {
    Paused,
    SaveBeforeLeaving,
    WhichSlot,
    Overwrite(Slot),
    Finish,
    GameOver { score: u32, rank: Option<usize> },
}

/// Why the next game that the board sends is a new sight.
#[derive(Clone, Copy, PartialEq)]
enum Arrival {
    Dealt,
    Loaded,
}

/// What one board has told of itself.
#[derive(Default)]
struct Known {
    /// Its firmware, once it has answered.
    dialect: Option<Dialect>,
    /// Whether it has been given up on for now.
    silent: bool,
    game: Game,
    /// Whether it has yet to say how a swap came out.
    swapping: bool,
    /// The game as a slot holds it.
    saved: Option<Game>,
    /// The score on screen, which rises wave by wave during a move.
    score: u32,
    slots: [Option<Name>; Slot::ALL.len()],
    leaderboards: [Option<Vec<Leader>>; Mode::ALL.len()],
    /// Events that wait for the stage, each with the time at which it came.
    backlog: VecDeque<(Duration, Event)>,
}

/// A player at a Match-3 board.
#[derive(Default)]
pub struct Match3Session {
    seed: u32,
    now: Duration,
    line: Option<Line>,
    known: Known,
    ports: Vec<Port>,
    page: Page,
    question: Option<Question>,
    departure: Option<Departure>,
    arrival: Option<Arrival>,
    name: Field,
    /// Whether the name has been edited since the board was told it.
    renamed: bool,
    stage: Stage,
    hand: Hand,
    notice: Option<Notice>,
    quit: bool,
}

impl Match3Session {
    pub(crate) fn new(host: &mut dyn Host, seed: u32, port: Option<&str>) -> Self {
        let mut session = Self {
            seed,
            ..Self::default()
        };
        if port.is_some() {
            session.list_ports(host);
        }
        session.connect(host, port);
        session
    }

    /// Which part is on screen.
    pub fn page(&self) -> Page {
        self.page
    }

    /// The board in use, in a few words.
    pub fn board_name(&self) -> String {
        let Some(line) = &self.line else {
            return "none".to_owned();
        };
        let name = crate::choice::printable(line.port_name().unwrap_or("built-in"));
        if self.known.dialect == Some(Dialect::Classic) {
            format!("{name}, classic firmware")
        } else {
            name
        }
    }

    /// The player's name as typed. The board calls an empty one `Player1`.
    pub fn name(&self) -> &str {
        &self.name.text
    }

    /// A mode's top five, best first; `None` if the board has not sent it or lacks the mode.
    pub fn leaderboard(&self, mode: Mode) -> Option<&[Leader]> {
        self.known.leaderboards[mode as usize].as_deref()
    }

    /// The mode of the game in play.
    pub fn mode(&self) -> Mode {
        self.known.game.mode()
    }

    /// The score to show.
    pub fn score(&self) -> u32 {
        self.known.score
    }

    /// The moves left, if the mode has a limit.
    pub fn moves_left(&self) -> Option<u8> {
        self.known.game.moves_left
    }

    /// The pieces as of the latest frame.
    pub fn grid(&self) -> &Grid {
        self.stage.grid()
    }

    /// The field as of the last update.
    pub fn scene(&self) -> Scene {
        if self.question == Some(Question::Paused) {
            return Scene::default();
        }
        let mut scene = self.stage.scene(self.now);
        self.hand.mark(self.now, &mut scene);
        scene
    }

    pub(crate) fn is_typing(&self) -> bool {
        self.name.open
    }

    pub(crate) fn is_menu(&self) -> bool {
        self.page != Page::Play || self.dialog().is_some()
    }

    pub(crate) fn is_unsaved(&self) -> bool {
        self.is_in_play() && self.known.saved.as_ref() != Some(&self.known.game)
    }

    pub(crate) fn has_quit(&self) -> bool {
        self.quit
    }

    pub(crate) fn notice(&self) -> Option<Notice> {
        let lasting = self.line.as_ref().and_then(|line| match self.page {
            Page::Boards => self
                .known
                .silent
                .then(|| Notice::new(Tone::Bad, line.silence())),
            _ => line.warning(),
        });
        lasting.or_else(|| self.notice.clone())
    }

    pub(crate) fn handle(&mut self, input: &Input) {
        if self.name.open {
            let before = self.name.text.clone();
            self.name.open = !matches!(input, Input::Tap(Key::Enter | Key::Escape));
            self.name.edit(input, Name::LONGEST);
            self.renamed |= self.name.text != before;
        } else if !self.is_menu()
            && let Some((a, b)) = self.hand.follow(self.now, input)
            // A swap made while pieces move would hit others than those that the player saw.
            && self.is_at_rest()
        {
            self.notice = None;
            self.known.swapping = true;
            self.request(Request::Swap(a, b));
        }
    }

    /// Lets the time pass up to `now`, and returns when that is next due.
    pub(crate) fn update(
        &mut self,
        host: &mut dyn Host,
        now: Duration,
        on_screen: bool,
    ) -> Option<Duration> {
        self.now = now;
        if self.hint_due_at(on_screen).is_some_and(|due| due <= now) {
            self.ask_for_hint();
        }
        if self.page == Page::Boards && host.ports_have_changed() {
            self.list_ports(host);
        }
        let line = self.listen(host);
        let moving = self.stage.is_moving(now) || self.hand.is_flashing(now);
        let stage = (!self.known.backlog.is_empty()).then(|| self.stage.free_at());
        let watched = on_screen && self.page == Page::Play;
        earliest([
            line,
            stage,
            (moving && watched).then_some(now),
            self.hint_due_at(on_screen),
        ])
    }

    fn hint_due_at(&self, on_screen: bool) -> Option<Duration> {
        let playing =
            on_screen && !self.is_menu() && self.can(Request::Hint) && !self.known.game.over;
        self.hand.hint_due_at().filter(|_| playing)
    }

    fn ask_for_hint(&mut self) {
        self.hand.await_hint();
        self.request(Request::Hint);
    }

    fn request(&mut self, request: Request) {
        if let Some(line) = &mut self.line {
            line.client.request(request);
        }
    }

    /// Whether a board is answering, and knows `request`.
    fn can(&self, request: Request) -> bool {
        !self.known.silent
            && self
                .known
                .dialect
                .is_some_and(|dialect| dialect.supports(request))
    }

    /// Whether there is a game whose score would be lost by leaving it.
    fn is_in_play(&self) -> bool {
        self.known.game.score > 0 && !self.known.game.over && self.can(Request::Finish)
    }

    fn is_at_rest(&self) -> bool {
        let awaited = self.known.swapping || self.arrival.is_some();
        !awaited && self.known.backlog.is_empty() && self.stage.free_at() <= self.now
    }
}
