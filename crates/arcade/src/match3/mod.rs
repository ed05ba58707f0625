//! Match-3: finding a board, the menu, and a game in play. The board holds every rule.

mod actions;
mod animation;
mod board;
mod built_in;
mod dialogs;
mod events;
mod latin;
mod leaving;
mod name;
mod pages;
mod scene;
mod selection;
mod state;

use std::time::Duration;

use animation::Animation;
use board::ConnectedBoard;
pub use breadcade_client::{Cell, Colour, Grid, Leader, Mode, Slot};
use breadcade_client::{Dialect, Event, Name, Request};
use breadcade_match3::{Entry, Score};
pub(crate) use built_in::FLASH;
pub use name::NAME_PLACEHOLDER;
use name::NameField;
pub use scene::{Burst, Piece, Points, Scene};
use selection::Selection;
pub use state::Page;
use state::{Activity, Awaited, Contact, Known, Question};

use crate::{Host, Input, Key, Notice, Port, earliest};

/// What players call a mode.
pub fn mode_name(mode: Mode) -> &'static str {
    match mode {
        Mode::Endless => "Endless",
        Mode::ThirtyMoves => "30 moves",
    }
}

/// A player at a Match-3 board.
#[derive(Default)]
pub struct Match3Session {
    /// For the built-in board's next start.
    seed: u32,
    now: Duration,
    board: Option<ConnectedBoard>,
    known: Known,
    ports: Vec<Port>,
    page: Page,
    activity: Activity,
    name: NameField,
    /// The name that the host was last given, or gave.
    remembered: Name,
    animation: Animation,
    selection: Selection,
    notice: Option<Notice>,
    quit: bool,
}

impl Match3Session {
    pub(crate) fn new(host: &mut dyn Host, seed: u32, port: Option<&str>) -> Self {
        let name = NameField::new(&host.recall_name().unwrap_or_default());
        let mut session = Self {
            seed,
            remembered: name.to_name(),
            name,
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
        let Some(board) = &self.board else {
            return "none".to_owned();
        };
        let name = crate::choice::printable(board.port_name().unwrap_or("built-in"));
        if self.known.contact.dialect() == Some(Dialect::Classic) {
            format!("{name}, classic firmware")
        } else {
            name
        }
    }

    /// The name for the next game, in Latin letters. The board calls an empty one `Player1`.
    pub fn name(&self) -> &str {
        self.name.latin()
    }

    /// The text of the name field: in the player's own alphabet for as long as they type.
    pub fn typed_name(&self) -> &str {
        if self.is_typing() {
            self.name.typed()
        } else {
            self.name.latin()
        }
    }

    /// A line for beside the name field: how a name being typed will be stored, or why it cannot
    /// change now.
    pub fn name_note(&self) -> Option<String> {
        if self.is_typing() {
            return Some(self.name.note());
        }
        (!self.can_rename()).then(|| "Finish the game to change the name".to_owned())
    }

    /// Whose game is on the field.
    pub fn player(&self) -> &str {
        if self.known.player.is_empty() {
            Name::UNNAMED.as_str()
        } else {
            self.known.player.as_str()
        }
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
        self.animation.grid()
    }

    /// The field as of the last update.
    pub fn scene(&self) -> Scene {
        if self.activity.question() == Some(Question::Paused) {
            return Scene::default();
        }
        let mut scene = self.animation.scene(self.now);
        self.selection.mark(self.now, &mut scene);
        scene
    }

    /// What finishing the built-in board's game would record, even while a move is being shown.
    pub(crate) fn unrecorded_score(&self) -> Option<(Mode, Entry)> {
        let is_built_in = self.board.as_ref()?.port_name().is_none();
        let unseen = (self.known.backlog.iter().rev()).find_map(|(_, event)| match event {
            Event::Game(game) => Some(game),
            _ => None,
        });
        let game = unseen.unwrap_or(&self.known.game);
        let (name, score) = (self.known.player.or_unnamed(), Score::capped(game.score));
        (is_built_in && game.score > 0 && !game.over)
            .then_some((game.mode(), Entry { name, score }))
    }

    pub(crate) fn is_typing(&self) -> bool {
        self.activity == Activity::TypingName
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

    pub(crate) fn handle(&mut self, input: &Input) {
        if self.is_typing() {
            self.name.edit(input);
            if matches!(input, Input::Tap(Key::Enter | Key::Escape)) {
                self.activity.close();
            }
        } else if !self.is_menu()
            && let Some((a, b)) = self.selection.follow(self.now, input)
            // A swap made while pieces move would hit others than those that the player saw.
            && self.is_at_rest()
        {
            self.notice = None;
            self.known.awaited = Awaited::Move;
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
        self.now = self.now.max(now);
        let now = self.now;
        if self.hint_due_at(on_screen).is_some_and(|due| due <= now) {
            self.ask_for_hint();
        }
        if self.page == Page::Boards && host.ports_have_changed() {
            self.list_ports(host);
        }
        let board = self.listen(host);
        if !self.is_typing() {
            self.remember_name(host);
        }
        let moving = self.animation.is_moving(now) || self.selection.is_flashing(now);
        let backlog = (!self.known.backlog.is_empty()).then(|| self.animation.free_at());
        let watched = on_screen && self.page == Page::Play;
        earliest([
            board,
            backlog,
            (moving && watched).then_some(now),
            self.hint_due_at(on_screen),
        ])
    }

    fn hint_due_at(&self, on_screen: bool) -> Option<Duration> {
        let playing =
            on_screen && !self.is_menu() && self.can(Request::Hint) && !self.known.game.over;
        self.selection.hint_due_at().filter(|_| playing)
    }

    fn request(&mut self, request: Request) {
        if let Some(board) = &mut self.board {
            board.request(request);
        }
    }

    /// Whether a board is answering, and knows `request`.
    fn can(&self, request: Request) -> bool {
        matches!(self.known.contact, Contact::Answering(dialect) if dialect.supports(request))
    }

    /// Whether there is a game whose score would be lost by leaving it. One that a classic board
    /// held before it was connected has no cells to show, and does not count.
    fn is_in_play(&self) -> bool {
        let game = &self.known.game;
        game.score > 0 && !game.over && game.grid != Grid::EMPTY && self.can(Request::Finish)
    }

    /// A name changes only between games, or one saved game could fill a leaderboard.
    fn can_rename(&self) -> bool {
        !self.is_in_play() && self.known.awaited != Awaited::Move
    }

    fn is_at_rest(&self) -> bool {
        self.activity == Activity::OnPage
            && self.known.awaited == Awaited::Nothing
            && self.known.backlog.is_empty()
            && self.animation.free_at() <= self.now
    }
}
