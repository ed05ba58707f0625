//! The loop that ties the rules to a board.

use breadcade_kit::console::LineReader;
use breadcade_kit::lcd::Backpack;
use breadcade_kit::prop::{Stage, Standing};
use breadcade_kit::random::Rng;
use breadcade_kit::time::{Alarm, Span, Tick};

use crate::board::{Board, Key};
use crate::console::{self, Outbox};
use crate::controls::{Action, Controls, HINT_KEYS};
use crate::game::{Game, Phase};
use crate::screen::{self, Lcd, View};
use crate::settings::{Setting, Settings};
use crate::store::{Progress, Store};
use crate::{leds, rules};

/// How long the last try and the prompt each stand in the small layout's second row.
const PROMPT_TURN: Span = Span::millis(2_000);
/// Console input taken in one turn: enough to outrun the line, too little to keep a button waiting.
const BYTES_PER_TURN: u8 = 16;

/// The whole game: rules, display, LEDs, buttons, console and settings.
#[derive(Debug)]
pub struct Mastermind {
    /// Something has changed that the screen or the LEDs may show.
    is_stale: bool,
    is_prompting: bool,
    /// What the console last said of the backpack.
    is_reported_missing: bool,
    prompt_turn: Alarm,
    backpack: Backpack,
    store: Store,
    game: Game,
    controls: Controls,
    reader: LineReader,
    lcd: Lcd,
    outbox: Outbox,
}

impl Mastermind {
    /// A game that is switched off. It is all zeros, so a firmware's `static` of it takes no flash.
    pub const OFF: Self = Self {
        is_stale: false,
        is_prompting: false,
        is_reported_missing: false,
        prompt_turn: Alarm::OFF,
        backpack: Backpack::NEW,
        store: Store::NEW,
        game: Game::NEW,
        controls: Controls::NEW,
        reader: LineReader::NEW,
        lcd: Lcd::NEW,
        outbox: Outbox::NEW,
    };

    /// Reads the settings, toggles those whose button is held, and deals the first secret.
    /// Call it once, on [`Mastermind::OFF`].
    pub fn power_on(&mut self, board: &mut impl Board) {
        self.store.mount(board);
        let held = board.closed_keys();
        self.controls.power_on(held);
        self.store.settings.toggle(Settings::of_keys(held));
        self.new_game(board);
    }

    /// Changes a setting, as the console does.
    pub fn set(&mut self, setting: Setting, is_on: bool) {
        self.store.settings.set(setting, is_on);
        self.is_stale = true;
    }

    /// Whether a setting is on.
    pub const fn has(&self, setting: Setting) -> bool {
        self.store.settings.has(setting)
    }

    /// How many tries this game has used.
    pub const fn tries(&self) -> u8 {
        self.game.tries
    }

    /// Where the game stands.
    pub fn standing(&self) -> Standing {
        let mut standing = Standing::default();
        standing.stage = match self.game.phase {
            Phase::Playing => Stage::Playing,
            Phase::Won => Stage::Won,
            Phase::Lost => Stage::Lost,
        };
        standing
    }

    /// Takes one turn, and returns how long the board may sleep if no input comes.
    /// The time counts from this turn's one call of [`Board::now`].
    pub fn poll(&mut self, board: &mut impl Board) -> Span {
        let tick = &mut Tick::at(board.now());
        self.game.is_assisted |= self.store.settings.has(Setting::Debug);
        let watched = if self.game.is_over() {
            Key::Enter.bit()
        } else {
            HINT_KEYS
        };
        if let Some(action) = self.controls.next(board.closed_keys(), watched, tick) {
            self.act(action, board, tick);
        }
        if self.prompt_turn.rings(tick).is_some() {
            self.is_prompting = !self.is_prompting;
            self.prompt_turn.set(tick.now() + PROMPT_TURN, tick);
            self.is_stale = true;
        }
        // A reply waits for the EEPROM, so `ok` means that the setting would survive a power cut.
        match self.store.poll(board, tick) {
            Progress::Idle => self.serve_console(board, tick),
            Progress::Writing => {}
            Progress::Failed => {
                console::retract(&mut self.outbox);
                self.is_stale = true;
                tick.again();
            }
        }
        if core::mem::take(&mut self.is_stale) {
            self.redraw(board);
        }
        self.backpack.poll(&mut self.lcd, board, tick);
        tick.sleep()
    }

    fn act(&mut self, action: Action, board: &mut impl Board, tick: &mut Tick) {
        self.is_stale = true;
        match (action, self.game.is_over()) {
            (Action::Digit { place }, false) => self.game.turn_dial(place),
            (Action::Enter, false) => {
                self.game.enter();
                if self.game.is_over() {
                    self.end_game(tick);
                }
            }
            (Action::Hold, false) => self.game.hint(),
            (Action::Hold, true) => self.new_game(board),
            _ => {}
        }
    }

    fn end_game(&mut self, tick: &mut Tick) {
        self.controls.disarm();
        self.prompt_turn.set(tick.now() + PROMPT_TURN, tick);
        if !self.game.is_assisted {
            self.store
                .stats
                .count(self.game.phase == Phase::Won, self.game.tries);
        }
    }

    fn new_game(&mut self, board: &mut impl Board) {
        self.game = Game::NEW;
        self.game.secret = rules::deal(&mut Rng::new(board.entropy()));
        self.controls.disarm();
        self.prompt_turn = Alarm::OFF;
        (self.is_prompting, self.is_stale) = (false, true);
    }

    /// Takes input only while the outbox is empty, so that a reply always fits.
    fn serve_console(&mut self, board: &mut impl Board, tick: &mut Tick) {
        self.outbox.flush(board);
        if !self.outbox.is_empty() {
            return;
        }
        if self.is_reported_missing != self.backpack.is_missing() {
            self.is_reported_missing = !self.is_reported_missing;
            console::report_backpack(self.is_reported_missing, &mut self.outbox);
            return tick.again();
        }
        for _ in 0..BYTES_PER_TURN {
            let Some(input) = board.receive() else {
                return;
            };
            tick.again();
            if let Some(line) = self.reader.push(input) {
                if console::answer(line, &self.game, &mut self.store, &mut self.outbox) {
                    self.new_game(board);
                }
                self.is_stale = true;
                return self.outbox.end_line();
            }
        }
    }

    fn redraw(&mut self, board: &mut impl Board) {
        let settings = self.store.settings;
        let view = View {
            game: &self.game,
            settings,
            is_prompting: self.is_prompting,
        };
        self.lcd.screen.draw(
            |pen| match Settings::of_keys(self.controls.held_from_boot) {
                Settings::NONE => view.draw(pen),
                toggled => screen::draw_settings(toggled, settings, pen),
            },
        );
        board.set_leds(&leds::colours(&self.game, settings.has(Setting::Amber)));
    }
}
