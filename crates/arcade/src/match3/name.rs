//! The player's name: as it is typed, and as a board will hold it.

use breadcade_client::Name;

use super::latin;
use crate::field::visible;
use crate::{Input, Key, Locale, text};

/// What a name field shows while it is empty, in English. See [`Locale::translate`].
pub const NAME_PLACEHOLDER: &str = "Type your name...";

/// Accents and soft signs take no room in Latin letters, so what is typed needs its own limit.
const LONGEST_TYPED: usize = 4 * Name::LONGEST;

#[derive(Default)]
pub(super) struct NameField {
    typed: String,
    latin: String,
}

impl NameField {
    /// Takes as many whole letters of `text` as fit.
    pub(super) fn new(text: &str) -> Self {
        let letters = visible(text).skip_while(|&letter| letter == ' ');
        let letters: Vec<char> = letters.take(LONGEST_TYPED).collect();
        let mut field = Self::default();
        for (&letter, latin) in letters.iter().zip(latin::spell(&letters)) {
            if field.latin.len() + latin.len() > Name::LONGEST {
                break;
            }
            field.latin.push_str(&latin);
            field.typed.push(letter);
        }
        field
    }

    pub(super) fn typed(&self) -> &str {
        &self.typed
    }

    pub(super) fn latin(&self) -> &str {
        &self.latin
    }

    pub(super) fn to_name(&self) -> Name {
        Name::from_bytes(self.latin.trim_start().as_bytes())
    }

    pub(super) fn edit(&mut self, input: &Input) {
        let mut text = self.typed.clone();
        match input {
            Input::Edit(whole) => text.clone_from(whole),
            Input::Paste(more) => text.push_str(more.trim_end_matches(['\r', '\n'])),
            Input::Tap(Key::Char(letter)) => text.push(*letter),
            Input::Tap(Key::Backspace) => drop(text.pop()),
            _ => {}
        }
        *self = Self::new(&text);
    }

    /// The spelling, if it differs from what was typed, and the room that is left.
    pub(super) fn note(&self, locale: Locale) -> String {
        let room = match Name::LONGEST - self.latin.len() {
            0 => text!(locale, "name-full").to_owned(),
            left => text!(locale, "name-room", count = left),
        };
        if self.typed == self.latin {
            room
        } else {
            text!(locale, "name-stored-as", name = &self.latin, room = room)
        }
    }
}
