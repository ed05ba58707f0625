//! All that is known of one prop at one moment, and the forms in which it is told.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use breadcade_prop::{Event, PropKind, Status};
use serde::{Serialize, Serializer};

/// How many of its latest events a prop's card shows.
const EVENTS: usize = 8;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct View {
    pub(crate) name: String,
    pub(crate) game: Option<PropKind>,
    pub(crate) online: bool,
    /// The last that was known. A prop that goes offline has not thereby shut its door.
    pub(crate) solved: bool,
    /// The number of the latest win.
    pub(crate) wins: u64,
    /// None while it is offline.
    pub(crate) reading: Option<Arc<Reading>>,
    /// `solved` has followed an event, and the reading is from before that.
    pub(crate) is_ahead: bool,
    /// Those of Mastermind's newest try.
    pub(crate) marks: String,
    /// In Unix seconds.
    pub(crate) reset_at: Option<u64>,
    pub(crate) events: VecDeque<(u64, Arc<str>)>,
    /// Why it is offline, or what else the game master should know.
    pub(crate) trouble: Option<String>,
    /// Those of a virtual prop.
    pub(crate) buttons: &'static [&'static str],
}

/// A status and the screen that went with it.
#[derive(Debug, PartialEq)]
pub(crate) struct Reading {
    pub(crate) status: Status,
    pub(crate) lcd: Vec<String>,
    /// The screen may show a code that the players have not earned.
    pub(crate) may_spoil: bool,
}

/// Whether a prop with this status has its code on the screen without a win.
pub(crate) fn spoils(status: &Status) -> bool {
    let is = |name, value| status.get(name) == Some(value);
    match status.game() {
        _ if status.is_won() => false,
        PropKind::Decoder => is("state", "setup"),
        _ => is("debug", "on") || (is("state", "lost") && !is("lock", "on")),
    }
}

/// An event's text, less the dial if that is the secret.
pub(crate) fn event_text(event: &Event) -> String {
    match (event.field("dial"), event.field("marks")) {
        (Some(dial), marks) if marks.is_none_or(|marks| !marks.contains(['C', '-'])) => {
            (event.text()).replace(&format!("dial={dial}"), "dial=****")
        }
        _ => event.text().into(),
    }
}

pub(crate) fn unix_now() -> u64 {
    (SystemTime::now().duration_since(UNIX_EPOCH)).map_or(0, |time| time.as_secs())
}

/// The prop's object in `GET /api/props`.
#[derive(Serialize)]
pub(crate) struct Object<'a> {
    name: &'a str,
    game: Option<&'static str>,
    online: bool,
    solved: bool,
    #[serde(serialize_with = "as_map")]
    status: Vec<(&'a str, &'a str)>,
    lcd: Vec<String>,
}

/// The object, and what else the page shows.
#[derive(Serialize)]
pub(crate) struct Card<'a> {
    #[serde(flatten)]
    object: Object<'a>,
    leds: Vec<&'static str>,
    seconds_since_reset: Option<u64>,
    events: Vec<Dated<'a>>,
    trouble: Option<&'a str>,
    buttons: &'static [&'static str],
}

#[derive(Serialize)]
struct Dated<'a> {
    time: u64,
    text: &'a str,
}

fn as_map<S: Serializer>(fields: &[(&str, &str)], out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(fields.iter().copied())
}

pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string")
}

impl View {
    pub(crate) fn add_event(&mut self, text: &str) {
        self.events.push_front((unix_now(), text.into()));
        self.events.truncate(EVENTS);
    }

    pub(crate) fn set_solved(&mut self, solved: bool) {
        match (self.solved, solved) {
            (false, true) => self.wins += 1,
            (true, false) => self.reset_at = Some(unix_now()),
            _ => {}
        }
        self.solved = solved;
    }

    /// The console's fields, less the code.
    pub(crate) fn status(&self) -> Vec<(&str, &str)> {
        let fields = (self.reading.iter()).flat_map(|reading| reading.status.fields());
        fields
            .filter(|&(name, _)| name != "code")
            .map(|(name, value)| match name {
                "state" if self.solved => (name, "won"),
                _ => (name, value),
            })
            .collect()
    }

    pub(crate) fn object(&self) -> Object<'_> {
        Object {
            name: &self.name,
            game: self.game.map(PropKind::name),
            online: self.online,
            solved: self.solved,
            status: self.status(),
            lcd: (self.reading.as_ref()).map_or_else(Vec::new, |reading| reading.lcd.clone()),
        }
    }

    /// The object for those who have no token: a screen that may show the code has no digits.
    pub(crate) fn public_object(&self) -> Object<'_> {
        let mut object = self.object();
        if (self.reading.as_ref()).is_some_and(|reading| reading.may_spoil) {
            for row in &mut object.lcd {
                *row = row.replace(|letter: char| letter.is_ascii_digit(), "*");
            }
        }
        object
    }

    pub(crate) fn card(&self) -> Card<'_> {
        let events = self.events.iter();
        Card {
            object: self.object(),
            leds: self.leds(),
            seconds_since_reset: self.reset_at.map(|at| unix_now().saturating_sub(at)),
            events: events
                .map(|(time, text)| Dated { time: *time, text })
                .collect(),
            trouble: self.trouble.as_deref(),
            buttons: self.buttons,
        }
    }

    /// No command reads the LEDs, so they are worked out as Mastermind does.
    fn leds(&self) -> Vec<&'static str> {
        let status = self.reading.as_ref().map(|reading| &reading.status);
        // The first release, which has no `state`, logs no marks.
        let Some(status) = status.filter(|status| {
            status.game() == PropKind::Mastermind && status.get("state").is_some()
        }) else {
            return Vec::new();
        };
        let colour = |place| match self.marks.as_bytes().get(place) {
            _ if self.solved => "green",
            Some(b'=') => "green",
            Some(b'C') if status.get("amber") == Some("on") => "amber",
            Some(_) => "red",
            None => "off",
        };
        (0..4).map(colour).collect()
    }
}
