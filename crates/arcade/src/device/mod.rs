//! The LCD games: a virtual board on a bench, with a power switch and a serial monitor.

mod bench;
mod circuit;
mod console;
mod contacts;
mod picture;

use std::time::Duration;

pub use bench::{Backlight, Bench, Button, Gesture, Rgb};
use breadcade_sim::Options;
pub use breadcade_sim::parts::Led;
pub(crate) use circuit::Circuit;
pub use circuit::VirtualDevice;
pub use console::Console;
use contacts::Contacts;
pub use picture::Picture;

use crate::storage::Storage;
use crate::{Action, Choice, Host, Input, Key, Language, Notice, Tone, earliest};

/// How long buttons that were pressed without power stay down once it is back.
const HOLD_THROUGH_BOOT: Duration = Duration::from_millis(1500);
/// Enough for a board to take a command and write it to its memory.
const TIME_TO_STORE: Duration = Duration::from_millis(300);
/// A board that wakes takes a moment to write to its LCD, so it is looked at this much later.
const LCD_LAG: Duration = Duration::from_millis(4);
/// While it writes it wants to run every few microseconds, which nobody could see.
const SHORTEST_WAIT: Duration = Duration::from_millis(16);
/// A board at rest keeps rewriting the same text, to heal a glitch. That needs no frame, so it is
/// run only this often, which keeps the catching up at the next press short.
const RESTING_WAIT: Duration = Duration::from_secs(60);

/// An LCD game being played.
pub struct DeviceSession {
    bench: &'static Bench,
    board: Box<dyn VirtualDevice>,
    storage: Storage,
    /// The arcade's time up to which the board has run.
    clock: Duration,
    /// The board's time of the last input.
    touched_at: Duration,
    powered: bool,
    contacts: Contacts,
    closed: Vec<bool>,
    /// Buttons pressed while the power is off, which stay down for the next power-on.
    wedged: Vec<usize>,
    console: Console,
    fault: Option<Notice>,
}

impl DeviceSession {
    pub(crate) fn new(
        bench: &'static Bench,
        host: &mut dyn Host,
        seed: u32,
        language: Option<Language>,
    ) -> Self {
        let mut options = Options::seeded(seed);
        options.language = language;
        let (mut storage, memory) = Storage::open(host, bench.circuit.chip);
        let board = bench.power_on(memory, &options).unwrap_or_else(|fault| {
            storage.give_up(fault.to_string());
            bench.circuit.blank(&options)
        });
        Self {
            bench,
            board,
            storage,
            clock: Duration::ZERO,
            touched_at: Duration::ZERO,
            powered: true,
            contacts: Contacts::new(bench.buttons.len()),
            closed: vec![false; bench.buttons.len()],
            wedged: Vec::new(),
            console: Console::default(),
            fault: None,
        }
    }

    /// What stands on the breadboard.
    pub fn bench(&self) -> &'static Bench {
        self.bench
    }

    /// What the LCD and the LEDs show.
    pub fn picture(&self) -> Picture {
        Picture::of(&*self.board, self.powered)
    }

    /// Whether this entry of [`Bench::buttons`] is down.
    pub fn is_down(&self, button: usize) -> bool {
        self.closed.get(button) == Some(&true)
    }

    /// The serial monitor.
    pub fn console(&self) -> &Console {
        &self.console
    }

    pub(crate) fn is_typing(&self) -> bool {
        self.console.field.open
    }

    pub(crate) fn notice(&self) -> Option<Notice> {
        let off = || {
            Notice::new(
                Tone::Good,
                "The power is off. A button pressed now is held while it starts.",
            )
        };
        self.fault
            .clone()
            .or_else(|| self.storage.warning())
            .or_else(|| (!self.powered).then(off))
    }

    pub(crate) fn choices(&self) -> Vec<Choice> {
        let gestures = self
            .bench
            .gestures
            .iter()
            .enumerate()
            .map(|(index, gesture)| {
                let choice = Choice::new(Action::Gesture(index), gesture.label, Some(gesture.key));
                choice.detail(gesture.detail).enabled(self.powered)
            });
        let always = [
            Choice::lettered(Action::Power, "Power", 'p'),
            Choice::lettered(Action::Type, "Console", 'c').enabled(self.powered),
            Choice::lobby(),
        ];
        gestures.chain(always).collect()
    }

    /// Comes on screen. The board stood still while it was out of sight.
    pub(crate) fn enter(&mut self, now: Duration) {
        self.clock = now;
        self.console.field.open = false;
        self.wedged.clear();
        self.contacts.abandon(now);
    }

    pub(crate) fn act(&mut self, action: Action) {
        match action {
            Action::Power => self.flip_power(),
            Action::Type => {
                self.release_all();
                self.console.field.open = true;
            }
            Action::Gesture(index) => {
                let gesture = &self.bench.gestures[index];
                self.contacts
                    .hold(self.clock, gesture.buttons, gesture.time);
            }
            _ => {}
        }
    }

    /// Takes `input` as of the last [`Self::update`].
    pub(crate) fn handle(&mut self, input: &Input) {
        let button = |key: &Key| {
            self.bench
                .buttons
                .iter()
                .position(|button| button.key == key.lower_case())
        };
        match *input {
            Input::Button { index, down } if index < self.closed.len() => self.press(index, down),
            Input::ReleaseAll => self.release_all(),
            _ if self.is_typing() => self.type_at_console(input),
            Input::Down(ref key) | Input::Up(ref key) | Input::Tap(ref key) => {
                let Some(index) = button(key) else { return };
                if !matches!(input, Input::Up(_)) {
                    self.press(index, true);
                }
                if !matches!(input, Input::Down(_)) {
                    self.press(index, false);
                }
            }
            _ => {}
        }
    }

    /// Runs the board up to `now`, and returns when it should next be looked at.
    pub(crate) fn update(&mut self, host: &mut dyn Host, now: Duration) -> Option<Duration> {
        while let Some(edge) = self.contacts.take_due(now) {
            self.run_until(edge.at);
            self.board.set_button(edge.button, edge.closed);
            self.closed[edge.button] = edge.closed;
            self.touched_at = self.board.now();
        }
        self.run_until(now);
        for line in self.board.take_serial() {
            self.console.print(&line);
        }
        self.storage.keep(host, self.board.memory());
        earliest([
            self.powered.then(|| self.clock + self.next_look()),
            self.contacts.next_at(),
        ])
    }

    pub(crate) fn shut_down(&mut self, host: &mut dyn Host) {
        self.contacts.abandon(self.clock);
        self.update(host, self.clock + TIME_TO_STORE);
    }

    fn next_look(&self) -> Duration {
        let last_event = self.touched_at.max(self.board.lcd().changed_at());
        let still_for = self.board.now().saturating_sub(last_event);
        if still_for > self.bench.longest_pause {
            RESTING_WAIT
        } else {
            (self.board.idle_for() + LCD_LAG).max(SHORTEST_WAIT)
        }
    }

    fn run_until(&mut self, moment: Duration) {
        let time = moment.saturating_sub(self.clock);
        self.clock += time;
        if self.powered
            && let Err(fault) = self.board.advance(time)
        {
            self.fault = Some(Notice::new(
                Tone::Bad,
                format!("The board has stopped: {fault}. Switch it on again."),
            ));
            self.powered = false;
        }
    }

    fn press(&mut self, button: usize, down: bool) {
        let wedged = self.wedged.contains(&button);
        match (self.powered, down) {
            (false, true) => {
                self.wedged.retain(|&other| other != button);
                self.wedged.extend((!wedged).then_some(button));
                self.contacts.set(self.clock, button, !wedged);
            }
            (false, false) if wedged => {}
            _ => drop(self.contacts.set(self.clock, button, down)),
        }
    }

    fn release_all(&mut self) {
        for button in 0..self.closed.len() {
            self.press(button, false);
        }
    }

    fn flip_power(&mut self) {
        self.powered = !self.powered;
        self.console.field.open = false;
        if self.powered {
            self.fault = None;
            self.board.power_cycle();
            self.touched_at = self.board.now();
            for button in self.wedged.drain(..) {
                self.contacts
                    .set(self.clock + HOLD_THROUGH_BOOT, button, false);
            }
        }
    }

    fn type_at_console(&mut self, input: &Input) {
        match input {
            Input::Tap(Key::Escape) => self.console.field.open = false,
            Input::Tap(Key::Enter) => {
                let command = std::mem::take(&mut self.console.field.text);
                if command.trim().is_empty() {
                    self.console.field.open = false;
                } else {
                    self.console.print(&format!("> {command}"));
                    self.board.type_bytes(format!("{command}\n").as_bytes());
                    self.touched_at = self.board.now();
                }
            }
            edit => self.console.edit(edit),
        }
    }
}
