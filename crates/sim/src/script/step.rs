//! What one line of a script means.

use std::time::Duration;

const LONGEST_WAIT: Duration = Duration::from_hours(24);

#[derive(Debug)]
pub(super) enum Step<'a> {
    Wait(Duration),
    Set { button: usize, closed: bool },
    Hold { button: usize, time: Duration },
    Send(&'a [u8]),
    Reset,
    Show,
    Expect(String),
}

/// How long `tap` holds a button, and how long any hold rests afterwards.
pub(super) const TAP: Duration = Duration::from_millis(80);

/// The step on a line, none for a blank or a comment, or the cause of refusing it.
pub(super) fn parse<'a>(line: &'a [u8], buttons: &[&str]) -> Result<Option<Step<'a>>, String> {
    let (command, rest) = split_word(line);
    if command.is_empty() || command.starts_with('#') {
        return Ok(None);
    }
    let text = String::from_utf8_lossy(rest);
    let words: Vec<&str> = text.split_whitespace().collect();
    let button = |name: &str| {
        let found = buttons
            .iter()
            .position(|button| button.eq_ignore_ascii_case(name));
        found.ok_or_else(|| {
            format!(
                "no button {}; the buttons are {}",
                quote(name),
                buttons.join(", ")
            )
        })
    };
    let usage = |form: &str| {
        Err(format!(
            "the form is `{form}`, not {}",
            quote(String::from_utf8_lossy(line).trim())
        ))
    };
    Ok(Some(
        match (command.to_ascii_lowercase().as_str(), words.as_slice()) {
            ("wait", [millis]) => Step::Wait(duration(millis)?),
            (edge @ ("down" | "up"), [name]) => Step::Set {
                button: button(name)?,
                closed: edge == "down",
            },
            ("tap", [name]) => Step::Hold {
                button: button(name)?,
                time: TAP,
            },
            ("hold", [name, millis]) => Step::Hold {
                button: button(name)?,
                time: duration(millis)?,
            },
            ("send", _) => Step::Send(rest.trim_ascii()),
            ("reset", []) => Step::Reset,
            ("show", []) => Step::Show,
            ("expect", [_, ..]) => Step::Expect(text.trim().to_owned()),
            ("wait", _) => return usage("wait MS"),
            (command @ ("down" | "up" | "tap"), _) => return usage(&format!("{command} BUTTON")),
            ("hold", _) => return usage("hold BUTTON MS"),
            ("expect", _) => return usage("expect TEXT"),
            (command @ ("reset" | "show"), _) => return usage(command),
            _ => {
                return Err(format!(
                    "unknown command {}; the commands are wait, down, up, tap, hold, send, reset, show and expect",
                    quote(&command)
                ));
            }
        },
    ))
}

/// The first word, and the bytes after the space that ends it. Those need not be UTF-8.
fn split_word(line: &[u8]) -> (String, &[u8]) {
    let start = line.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    match start.trim_start().split_once(char::is_whitespace) {
        Some((word, rest)) => (word.to_owned(), &line[start.len() - rest.len()..]),
        None => (String::from_utf8_lossy(line).trim().to_owned(), &[]),
    }
}

/// Milliseconds in plain decimal, read exactly down to a nanosecond.
fn duration(millis: &str) -> Result<Duration, String> {
    let (whole, fraction) = millis.split_once('.').unwrap_or((millis, ""));
    let digits = || whole.bytes().chain(fraction.bytes());
    if digits().next().is_none() || !digits().all(|digit| digit.is_ascii_digit()) {
        return Err(format!(
            "{} is not a time; give milliseconds, like 250 or 0.5",
            quote(millis)
        ));
    }
    (format!("{whole}{fraction:0<6.6}").parse().ok())
        .map(Duration::from_nanos)
        .filter(|time| *time <= LONGEST_WAIT)
        .ok_or_else(|| format!("{} ms is over the limit of 24 hours", quote(millis)))
}

/// A user's text for a message: cut short, and with no character that a terminal would act on.
pub(super) fn quote(text: &str) -> String {
    let mut start: String = text.chars().take(60).collect();
    if start.len() < text.len() {
        start.push('…');
    }
    format!("{start:?}")
}
