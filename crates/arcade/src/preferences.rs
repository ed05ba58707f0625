//! The language and the sound as a host keeps them: a line that gives the format, and a line each.
//!
//! ```text
//! breadcade preferences 1
//! language pl
//! sound off
//! ```

use crate::Locale;

const FORMAT: &str = "breadcade preferences";
const VERSION: &str = "1";
const LANGUAGE: &str = "language";
const SOUND: &str = "sound";

/// The stored lines. Those that mean nothing here are kept, since a person wrote them.
#[derive(Default)]
pub(crate) struct Preferences {
    lines: Vec<String>,
}

impl Preferences {
    /// `None` if `text` is in another version of the format.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let mut lines = Vec::new();
        for line in text.lines().flat_map(|line| line.split('\r')) {
            match words(line).join(" ").strip_prefix(FORMAT) {
                Some(version) if version.trim() != VERSION => return None,
                Some(_) => {}
                None => lines.push(line.to_owned()),
            }
        }
        Some(Self { lines })
    }

    pub(crate) fn to_text(&self) -> String {
        format!("{FORMAT} {VERSION}\n{}\n", self.lines.join("\n"))
    }

    pub(crate) fn locale(&self) -> Option<Locale> {
        self.get(LANGUAGE)?.parse().ok()
    }

    pub(crate) fn set_locale(&mut self, locale: Locale) {
        self.set(LANGUAGE, locale.code());
    }

    pub(crate) fn is_muted(&self) -> bool {
        matches!(
            self.get(SOUND).as_deref(),
            Some("off" | "no" | "false" | "0")
        )
    }

    pub(crate) fn set_muted(&mut self, is_muted: bool) {
        self.set(SOUND, if is_muted { "off" } else { "on" });
    }

    /// The line that counts for `key`: the last.
    fn place(&self, key: &str) -> Option<usize> {
        (self.lines.iter()).rposition(|line| words(line).first().is_some_and(|first| first == key))
    }

    fn get(&self, key: &str) -> Option<String> {
        words(&self.lines[self.place(key)?]).into_iter().nth(1)
    }

    fn set(&mut self, key: &str, value: &str) {
        let line = format!("{key} {value}");
        match self.place(key) {
            Some(place) => self.lines[place] = line,
            None => self.lines.push(line),
        }
    }
}

/// A line's words in lower case, without a comment, and without the signs that people put between.
fn words(line: &str) -> Vec<String> {
    let line = line.split('#').next().unwrap_or_default();
    line.split(|sign: char| !sign.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}
