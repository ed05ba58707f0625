//! What a device offers and says, by the state of its game.

use breadcade_sim::Status;

use super::{DeviceSession, Gesture};
use crate::{Action, Choice, Notice, Tone, Wording};

/// As many of the console's lines as a screen reader is given.
const LINES_READ_OUT: usize = 6;

impl DeviceSession {
    /// Whether it is a prop that a game master has locked.
    pub fn is_locked(&self) -> bool {
        self.board.game_status().is_some_and(|status| status.locked)
    }

    pub(crate) fn choices(&self) -> Vec<Choice> {
        let gestures = self.bench.gestures.iter().enumerate();
        let gestures = gestures.map(|(index, gesture)| Choice {
            ignores_repeat: gesture.is_long(),
            ..Choice::new(Action::Gesture(index), gesture.label, Some(gesture.key))
                .detail(gesture.detail)
                .enabled(self.allows(gesture))
        });
        let has_lines = self.console.lines().len() > 0;
        let always = [
            Choice::lettered(Action::Power, "Power", 'p'),
            Choice::lettered(Action::Type, "Console", 'c').enabled(self.powered),
            Choice::lettered(Action::ClearConsole, "Clear", 'x').enabled(has_lines),
            Choice::lobby(),
        ];
        gestures.chain(always).collect()
    }

    fn allows(&self, gesture: &Gesture) -> bool {
        let is_busy = self.gesture_under_way().is_some_and(|current| {
            current.starts_over || gesture.is_long() && self.contacts.ends_with_hold()
        });
        let fits = |status: Status| (gesture.when)(&status);
        self.powered
            && !is_busy
            && self.contacts.has_room(self.clock)
            && self.board.game_status().is_none_or(fits)
    }

    pub(crate) fn prompt(&self, wording: Wording) -> Option<String> {
        if !self.powered {
            let prompt = wording.pick("Press P to switch on.", "Tap Power to switch on.");
            return Some(prompt.to_owned());
        }
        if self.is_typing() {
            let prompt = wording.pick(
                "Type or paste commands; help lists them. Esc gives the keys back to the game.",
                "Type or paste commands; help lists them.",
            );
            return Some(prompt.to_owned());
        }
        if let Some(gesture) = self
            .gesture_under_way()
            .filter(|gesture| gesture.starts_over)
        {
            return Some(format!(
                "{}: the buttons are being held for you.",
                gesture.label
            ));
        }
        Some((self.bench.prompt?)(&self.board.game_status()?, wording).to_owned())
    }

    pub(crate) fn notice(&self) -> Option<Notice> {
        let power = || Some(Notice::new(Tone::Good, self.power_news()?));
        (self.news.clone())
            .or_else(|| self.storage.warning())
            .or_else(power)
    }

    /// What a button held at power-on would change, or what one has changed.
    fn power_news(&self) -> Option<String> {
        let (switches, buttons) = (self.bench.switches, self.bench.buttons);
        if !self.powered {
            let offered = switches.iter().filter(|_| !self.is_locked());
            let offered =
                offered.map(|switch| format!("{} {}", buttons[switch.button].label, switch.name));
            let list = Vec::from_iter(offered).join(", ");
            let colon = if list.is_empty() { "" } else { ": " };
            return Some(format!(
                "The power is off. A button pressed now is held while it starts{colon}{list}."
            ));
        }
        let status = self
            .board
            .game_status()
            .filter(|_| !self.held_at_power_on.is_empty())?;
        if status.locked {
            return Some("A locked prop ignores buttons held at power-on.".to_owned());
        }
        let change = |&button: &usize| {
            let switch = switches.iter().find(|switch| switch.button == button);
            let change = switch.map_or("changed nothing".to_owned(), |switch| {
                format!("set {} to {}", switch.name, (switch.value)(&status))
            });
            format!("{} {change}", buttons[button].label)
        };
        let changes = Vec::from_iter(self.held_at_power_on.iter().map(change));
        Some(format!("Held at power-on: {}.", changes.join("; ")))
    }

    pub(crate) fn describe(&self) -> Vec<String> {
        let picture = self.picture();
        let leds = Vec::from_iter(picture.leds.iter().map(|led| led.name()));
        let marks = [
            (!leds.is_empty()).then(|| format!("LEDs: {}", leds.join(", "))),
            picture.solved.then(|| "SOLVED".to_owned()),
            self.is_locked().then(|| "LOCKED".to_owned()),
        ];
        // The log only repeats what the display shows.
        let talk = self
            .console
            .lines()
            .filter(|line| !line.starts_with("event "));
        let talk = Vec::from_iter(talk.rev().take(LINES_READ_OUT));
        let talk = talk
            .into_iter()
            .rev()
            .map(|line| format!("Console: {line}"));
        (picture.text.into_iter().chain(marks.into_iter().flatten()))
            .chain(talk)
            .collect()
    }
}
