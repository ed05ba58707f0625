//! The room file.

use std::net::{Ipv4Addr, SocketAddr};
use std::ops::Range;
use std::path::PathBuf;

use breadcade_prop::{Command, PropKind};
use serde::Deserialize;
use toml::Spanned;

use crate::Broker;
use crate::settings::SETTINGS;

const MOST_PROPS: usize = 64;
const LONGEST_PROP_NAME: usize = 12;
const LONGEST_ROOM_NAME: usize = 32;
const USUAL_LISTEN: SocketAddr = SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::LOCALHOST), 8417);

/// A room's props, and how it is reached.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan {
    /// Where the page is served.
    pub listen: SocketAddr,
    /// The broker to publish to.
    pub mqtt: Option<Broker>,
    /// Whether the broker may command the props, and not only watch.
    pub mqtt_commands: bool,
    pub(crate) name: String,
    pub(crate) props: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry {
    pub(crate) name: String,
    pub(crate) place: Place,
    pub(crate) set: Vec<Command>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Place {
    Port(String),
    Virtual(PropKind),
}

/// What is wrong in a room file. It never quotes a code or a password.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct BadPlan {
    /// Where, counted from 1.
    pub line: usize,
    /// What.
    pub cause: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RoomTable {
    name: Spanned<String>,
    listen: Option<Spanned<String>>,
    mqtt: Option<Spanned<String>>,
    #[serde(default)]
    mqtt_commands: bool,
    #[serde(default)]
    prop: Vec<Spanned<PropTable>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PropTable {
    name: Spanned<String>,
    port: Option<Spanned<String>>,
    r#virtual: Option<Spanned<String>>,
    #[serde(default)]
    set: Vec<Spanned<String>>,
}

/// A cause, and the bytes of the file that it is about.
type Fault = (Range<usize>, String);

fn ensure<T>(holds: bool, at: &Spanned<T>, cause: impl Into<String>) -> Result<(), Fault> {
    holds.then_some(()).ok_or_else(|| (at.span(), cause.into()))
}

fn read<T, E: ToString>(
    text: &Spanned<String>,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> Result<T, Fault> {
    parse(text.get_ref().trim()).map_err(|cause| (text.span(), cause.to_string()))
}

/// Reads an address to listen on, such as `0.0.0.0:8417` or `localhost:8417`.
pub fn parse_listen(text: &str) -> Result<SocketAddr, &'static str> {
    (text.replace("localhost:", "127.0.0.1:").parse())
        .map_err(|_| "listen takes an address and a port, such as 127.0.0.1:8417 or 0.0.0.0:8417")
}

impl Plan {
    /// One virtual prop of each game, in a room named `demo`.
    pub fn demo() -> Self {
        let entry = |game: PropKind| Entry {
            name: game.name().into(),
            place: Place::Virtual(game),
            set: Vec::new(),
        };
        Self {
            listen: USUAL_LISTEN,
            mqtt: None,
            mqtt_commands: false,
            name: "demo".into(),
            props: [PropKind::Decoder, PropKind::Mastermind].map(entry).into(),
        }
    }

    /// Reads the text of a room file.
    pub fn parse(text: &str) -> Result<Self, BadPlan> {
        toml::from_str(text)
            .map_err(|error| (error.span().unwrap_or(0..0), explain(error.message())))
            .and_then(Self::check)
            .map_err(|(span, cause)| BadPlan {
                line: 1
                    + (text.bytes().take(span.start))
                        .filter(|&byte| byte == b'\n')
                        .count(),
                cause: cause.replace(char::is_control, " "),
            })
    }

    fn check(table: RoomTable) -> Result<Self, Fault> {
        let cause = "the room has no prop: add a [[prop]] with a name and a port";
        ensure(!table.prop.is_empty(), &table.name, cause)?;
        let listen = table.listen.map(|text| read(&text, parse_listen));
        let mut plan = Self {
            name: read(&table.name, room_name)?,
            listen: listen.unwrap_or(Ok(USUAL_LISTEN))?,
            mqtt: (table.mqtt.map(|text| read(&text, str::parse))).transpose()?,
            mqtt_commands: table.mqtt_commands,
            props: Vec::new(),
        };
        for prop in &table.prop {
            let cause = format!("a room has at most {MOST_PROPS} props");
            ensure(plan.props.len() < MOST_PROPS, prop, cause)?;
            plan.props.push(plan.entry(prop)?);
        }
        Ok(plan)
    }

    fn entry(&self, table: &Spanned<PropTable>) -> Result<Entry, Fault> {
        let prop = table.get_ref();
        let name = read(&prop.name, prop_name)?;
        let is_new = self.props.iter().all(|other| other.name != name);
        ensure(
            is_new,
            &prop.name,
            format!("the name `{name}` is used twice"),
        )?;
        let place = match (&prop.port, &prop.r#virtual) {
            (Some(port), None) => Place::Port(read(port, |port| self.unused_port(port))?),
            (None, Some(game)) => Place::Virtual(read(game, |game| {
                PropKind::named(game).ok_or("virtual takes \"decoder\" or \"mastermind\"")
            })?),
            (Some(_), Some(game)) => {
                return Err((
                    game.span(),
                    "a prop has a port or is virtual, not both".into(),
                ));
            }
            (None, None) => {
                return Err((table.span(), format!("`{name}` needs a port, or virtual")));
            }
        };
        let set = prop.set.iter().map(|line| read(line, setting));
        Ok(Entry {
            name,
            place,
            set: set.collect::<Result<_, _>>()?,
        })
    }

    fn unused_port(&self, port: &str) -> Result<String, String> {
        // A link in /dev/serial and the device that it leads to are one port, as are COM5 and com5.
        let device = |port: &str| match std::fs::canonicalize(port) {
            _ if cfg!(windows) => PathBuf::from(port.to_uppercase()),
            Ok(device) => device,
            Err(_) => port.into(),
        };
        let is_same = |other: &&Entry| matches!(&other.place, Place::Port(used) if device(used) == device(port));
        match self.props.iter().find(is_same) {
            Some(other) => Err(format!(
                "the port {port} is used twice; `{}` has it",
                other.name
            )),
            None if port.is_empty() || port.contains(char::is_control) => {
                Err("port takes a name from `breadcade ports`".into())
            }
            None => Ok(port.into()),
        }
    }

    /// The room's name in the letters that any file system and Home Assistant allow.
    pub(crate) fn slug(&self) -> String {
        let spell = |letter: char| match letter {
            ' ' => "_".into(),
            '-' | '_' | '0'..='9' | 'a'..='z' | 'A'..='Z' => letter.to_string(),
            _ => format!("{:x}", u32::from(letter)),
        };
        self.name.chars().map(spell).collect()
    }
}

/// The parser's message, less a value that it quotes, as that may be a code.
fn explain(message: &str) -> String {
    match message.rsplit_once(", expected ") {
        Some((start, expected)) if start.starts_with("invalid type") => match expected {
            "a sequence" => "this must be a list: [[prop]], or set = [\"lock on\"]".into(),
            "a string" => "this must be text in quotes".into(),
            "a boolean" => "this must be true or false, without quotes".into(),
            _ => "this must be a [[prop]] table".into(),
        },
        _ => message.replace("field", "key"),
    }
}

fn room_name(name: &str) -> Result<String, String> {
    // Those three have a meaning in a topic.
    let is_allowed = |letter: char| !letter.is_control() && !"/+#".contains(letter);
    let fits = (1..=LONGEST_ROOM_NAME).contains(&name.chars().count());
    (fits && name.chars().all(is_allowed))
        .then(|| name.into())
        .ok_or(format!(
            "a room's name is 1 to {LONGEST_ROOM_NAME} characters, with no /, + or #"
        ))
}

fn prop_name(name: &str) -> Result<String, String> {
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    ((1..=LONGEST_PROP_NAME).contains(&name.len()) && name.chars().all(is_allowed))
        .then(|| name.to_ascii_lowercase())
        .ok_or(format!(
            "a prop's name is 1 to {LONGEST_PROP_NAME} letters a-z, digits, - and _"
        ))
}

/// `solve` in a `set` would open a door at every start.
fn setting(line: &str) -> Result<Command, String> {
    let command = Command::parse(line).map_err(|cause| cause.to_string())?;
    (SETTINGS.contains(&command.verb()) && !command.argument().is_empty())
        .then_some(command)
        .ok_or_else(|| {
            format!(
                "set takes settings, each with its value: {}",
                SETTINGS.join(", ")
            )
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    const ROOM: &str = "name = \"vault\"\n[[prop]]\nname = \"Safe\"\nport = \"COM5\"\n";

    #[test]
    fn a_wrong_file_names_its_line_and_its_cause() {
        for (more, line, cause) in [
            ("colour = \"red\"", 5, "unknown key `colour`"),
            (
                "[[prop]]\nname = \"SAFE\"\nport = \"COM6\"",
                6,
                "used twice",
            ),
            ("[[prop]]\nname = \"b\"\nport = \"COM5\"", 7, "used twice"),
            ("[[prop]]\nname = \"a/b\"\nport = \"COM6\"", 6, "1 to 12"),
            ("[[prop]]\nname = \"b\"", 5, "needs a port"),
            ("\n[[prop]]\nport = \"COM6\"", 6, "missing key `name`"),
            ("[[prop]]\nname = \"b\"\nvirtual = \"match3\"", 7, "decoder"),
            ("virtual = \"decoder\"", 5, "not both"),
            ("set = [\n\"lock on\",\n\"solve\"]", 7, "takes settings"),
            ("set = [\"name other\"]", 5, "takes settings"),
            ("set = [\"code 9451\\nsolve\"]", 5, "one line"),
            ("set = \"code 9451\"", 5, "a list"),
            ("set = [9451]", 5, "in quotes"),
            ("set = [\"code 9451]", 5, "unclosed"),
        ] {
            let error = Plan::parse(&format!("{ROOM}{more}\n")).unwrap_err();
            assert!(
                error.line == line && error.cause.contains(cause),
                "{more}: {error}"
            );
            assert!(!error.cause.contains("9451"), "{error}");
        }
    }

    #[test]
    fn the_65th_prop_is_refused() {
        let room = |count| {
            let prop = |n| format!("[[prop]]\nname = \"p{n}\"\nvirtual = \"decoder\"\n");
            Plan::parse(&format!(
                "name = \"big\"\n{}",
                (0..count).map(prop).collect::<String>()
            ))
        };
        assert_eq!(room(64).unwrap().props.len(), 64);
        assert_eq!(room(65).unwrap_err().line, 2 + 64 * 3);
    }

    #[test]
    fn a_room_name_cannot_reach_another_topic_or_folder() {
        let named = |name: &str| Plan::parse(&ROOM.replace("vault", name));
        for name in ["a/b", "#", "+", "a\\nb", ""] {
            assert_eq!(named(name).unwrap_err().line, 1, "{name}");
        }
        assert_eq!(named("..").unwrap().slug(), "2e2e");
        assert_eq!(named("Cela więźnia").unwrap().slug(), "Cela_wi11917ania");
    }
}
