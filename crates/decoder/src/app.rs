//! The loop that ties the rules to a board.

use core::mem::discriminant;

use breadcade_kit::console::{LineReader, Outbox};
use breadcade_kit::lcd::Lcd;
use breadcade_kit::prop::Standing;
use breadcade_kit::random::Rng;
use breadcade_kit::time::{Alarm, Instant, Span, Tick};

use crate::aim::Aim;
use crate::board::Board;
use crate::console::Console;
use crate::controls::Controls;
use crate::journal::Journal;
use crate::log::{self, Event};
use crate::prop::{Order, Press, Prop, State};
use crate::round::COLUMNS;
use crate::screen::{self, GLYPHS};
use crate::settings::Stored;

const COUNTDOWN_STEP: Span = Span::millis(1_000);
/// Console input taken in one turn, so that a flood cannot keep the buttons waiting.
const BYTES_PER_TURN: usize = 32;

/// The whole game: rules, display, buttons, console and settings.
#[derive(Debug)]
pub struct Decoder {
    prop: Prop,
    journal: Journal,
    controls: Controls,
    /// The next second of the countdown, or step of the cursor.
    beat: Alarm,
    aim: Aim,
    lcd: Lcd<{ COLUMNS as usize }, 2>,
    reader: LineReader,
    outbox: Outbox<512>,
    /// The log's clock.
    millis: u32,
}

impl Decoder {
    /// Powers on. It reads the settings and drives the solved output before it touches anything else.
    pub fn new(board: &mut impl Board) -> Self {
        let journal = Journal::mount(board.flash());
        let stored = Stored::decode(journal.newest());
        board.set_solved(stored.win.is_some());
        let mut decoder = Self {
            prop: Prop::power_on(stored, Rng::new(board.entropy())),
            journal,
            controls: Controls::new(board),
            beat: Alarm::OFF,
            aim: Aim::default(),
            lcd: Lcd::NEW,
            reader: LineReader::NEW,
            outbox: Outbox::NEW,
            millis: 0,
        };
        decoder.begin_turn(board);
        decoder.log(Event::Boot);
        decoder.redraw();
        decoder
    }

    /// Takes one turn, and returns how long the board may sleep if no input comes.
    pub fn poll(&mut self, board: &mut impl Board) -> Span {
        let tick = &mut self.begin_turn(board);
        while let Some((press, at)) = self.controls.next(board, tick) {
            let before = self.prop.state;
            self.press(press, at, tick.now());
            self.follow(before, at, board, tick);
        }
        if let Some(at) = self.beat.rings(tick) {
            let before = self.prop.state;
            self.prop.beat();
            self.follow(before, at, board, tick);
            self.schedule_beat(at, tick);
        }
        self.drive_lcd(board, tick);
        self.serve_console(board, tick);
        if !self.prop.state.is_running() && self.lcd.is_idle() {
            self.journal.make_room(board.flash());
        }
        // Flash work may have taken a while, and the tick's sleep counts from the turn's start.
        let spent = Instant::from_micros(board.uptime_micros() as u32).since(tick.now());
        Span::micros(tick.sleep().as_micros().saturating_sub(spent.as_micros()))
    }

    /// Where the game stands.
    pub fn standing(&self) -> Standing {
        let mut standing = Standing::default();
        standing.stage = self.prop.state.stage();
        standing.is_locked = self.prop.settings.locked;
        standing.has_staff_reset = true;
        standing
    }

    fn begin_turn(&mut self, board: &mut impl Board) -> Tick {
        let micros = board.uptime_micros();
        self.millis = (micros / 1000) as u32;
        Tick::at(Instant::from_micros(micros as u32))
    }

    fn press(&mut self, press: Press, at: Instant, now: Instant) {
        self.log(Event::Button(press));
        if press == Press::Game
            && let Some(column) = self.aim.column_at(at, now)
            && let Some(shot) = self.prop.shoot(column)
        {
            let tally = self.prop.tally();
            self.log(Event::Shot {
                shot,
                column,
                tally,
            });
        } else {
            self.prop.press(press);
        }
    }

    /// Brings the flash, the output, the log and the display up to date with the rules.
    fn follow(&mut self, before: State, at: Instant, board: &mut impl Board, tick: &mut Tick) {
        let state = self.prop.state;
        if discriminant(&state) != discriminant(&before) {
            // The record comes first: a door that has opened must not shut at the next power cut.
            if self
                .journal
                .write(board.flash(), self.prop.stored().encode())
                .is_err()
            {
                self.log(Event::StoreFailed);
            }
            board.set_solved(self.prop.is_won());
            match state {
                State::Won { .. } => self.log(Event::Win),
                State::Lost { .. } => self.log(Event::Loss),
                _ => {}
            }
            self.log(Event::State(state));
            self.controls.disarm();
            self.aim = Aim::default();
            self.schedule_beat(at, tick);
        }
        self.redraw();
        tick.again();
    }

    /// Counts from the previous beat and not from now, so that a late turn never shifts the rhythm.
    fn schedule_beat(&mut self, from: Instant, tick: &mut Tick) {
        match self.prop.state {
            State::Countdown(_) => self.beat.set(from + COUNTDOWN_STEP, tick),
            State::Game(_) => self.beat.set(from + self.prop.level.step(), tick),
            _ => self.beat = Alarm::OFF,
        }
    }

    fn redraw(&mut self) {
        self.lcd.screen.draw(|pen| screen::draw(&self.prop, pen));
    }

    fn drive_lcd(&mut self, board: &mut impl Board, tick: &mut Tick) {
        if self.controls.expects_shot() {
            self.lcd.postpone_refresh();
        }
        if let Some(transfer) = self.lcd.next(&GLYPHS, tick) {
            transfer.send(board);
        }
        if let State::Game(round) = self.prop.state
            && self.lcd.screen.is_sent(0, round.cursor.column())
        {
            self.aim.show(round.cursor.column(), tick.now());
        }
    }

    /// Takes input only while the outbox is empty: a reply then always fits, with room for the log.
    fn serve_console(&mut self, board: &mut impl Board, tick: &mut Tick) {
        for _ in 0..BYTES_PER_TURN {
            self.outbox.flush(board);
            if !self.outbox.is_empty() {
                return;
            }
            let Some(input) = board.receive() else {
                return;
            };
            let Some(line) = self.reader.push(input) else {
                continue;
            };
            let before = self.prop.state;
            let mut console = Console {
                prop: &mut self.prop,
                journal: &mut self.journal,
                flash: board.flash(),
            };
            if console.answer(line, &mut self.outbox) == Some(Order::Start) {
                // It may restart a countdown, which is no change of state.
                self.schedule_beat(tick.now(), tick);
            }
            return self.follow(before, tick.now(), board, tick);
        }
        tick.again();
    }

    fn log(&mut self, event: Event) {
        log::write(event, self.millis, &mut self.outbox);
    }
}
