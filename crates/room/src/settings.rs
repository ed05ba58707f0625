//! Which commands the room passes on to a prop, and which it spares it.

use std::collections::HashMap;

use breadcade_prop::{Command, Status};

use crate::order::Outcome;

/// The commands of either game that set something, and so may stand in a `set`.
pub(crate) const SETTINGS: [&str; 11] = [
    "code", "secret", "level", "lang", "lock", "output", "retry", "staff", "lcd", "amber", "debug",
];

/// The command in a line from outside, or the refusal of it.
pub(crate) fn admit(line: &[u8]) -> Result<Command, Outcome> {
    let command = Command::parse(line).map_err(Outcome::refused)?;
    match (command.verb(), command.argument()) {
        // Under another name, the next `solve` could open this door in place of its own.
        ("name", _) => Err(Outcome::refused(
            "a room knows a prop by its name; stop the room, and rename it with `breadcade console`",
        )),
        // With its echo on, a prop could be made to say `event win`.
        ("echo", "on") => Err(Outcome::refused("echo is for terminals, not for a room")),
        _ => Ok(command),
    }
}

/// Who wants a setting.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Source {
    File,
    Order,
}

/// The settings that a prop is known to have stored since it came online.
///
/// Its status cannot tell all: a code in play may be fixed or random, and the level of an unlocked
/// Decoder may have been chosen by button.
#[derive(Default)]
pub(crate) struct Stored(HashMap<String, String>);

impl Stored {
    pub(crate) fn note(&mut self, command: &Command) {
        if SETTINGS.contains(&command.verb()) && !command.argument().is_empty() {
            (self.0).insert(command.verb().into(), command.argument().into());
        }
    }

    /// Whether a setting is left unsent, since the prop has it and sending it could end a round or
    /// a win. `in_play` is the value that the prop has now.
    pub(crate) fn has(
        &self,
        command: &Command,
        in_play: Option<&str>,
        status: &Status,
        source: Source,
    ) -> bool {
        let (verb, wanted) = (command.verb(), command.argument());
        let is_noted = self.0.get(verb).is_some_and(|noted| noted == wanted);
        match verb {
            _ if !SETTINGS.contains(&verb) => false,
            "code" | "secret" if wanted == "random" => {
                !is_fresh(status) && (is_noted || source == Source::File)
            }
            _ if in_play != Some(wanted) => false,
            // Someone who has just read a random code, and asks for it, wants it to stay.
            "code" | "secret" => is_noted || source == Source::File || !is_fresh(status),
            "level" => {
                is_noted
                    || status.get("lock") == Some("on")
                    || source == Source::File
                    || !is_fresh(status)
            }
            _ => true,
        }
    }
}

/// Whether the players have nothing to lose by a new round.
fn is_fresh(status: &Status) -> bool {
    match status.get("state") {
        Some("setup" | "ready") => true,
        Some("game") => status.get("try") == Some("0") && status.get("dial") == Some("0000"),
        _ => false,
    }
}
