//! Sorts a frame's key events: those that play go to the arcade, and those that edit text to egui.

use breadcade_arcade::{Input, Key};
use eframe::egui::{self, Event};

use crate::keyboard;

/// What becomes of an event while a line of text is open.
pub(crate) enum Typed {
    /// egui's editor gets this.
    Edit(Event),
    /// The arcade gets this, once the editor has caught up with what came before.
    Send(Input),
    Ignored,
}

/// Keeps the key that opened a line of text out of that text, however long it is held.
#[derive(Default)]
pub(crate) struct Typist {
    opener: Option<egui::Key>,
    /// Whether the next text is that key's.
    is_echo_due: bool,
}

impl Typist {
    /// `event` has just opened a line of text.
    pub(crate) fn opened_by(&mut self, event: &Event) {
        if let Event::Key { key, .. } = event {
            self.opener = Some(*key);
            // A browser has sent the letter already, ahead of its key.
            self.is_echo_due = !cfg!(target_arch = "wasm32");
        }
    }

    pub(crate) fn sort(&mut self, event: Event) -> Typed {
        match event {
            Event::Key { key, repeat, .. } if repeat && self.opener == Some(key) => {
                self.is_echo_due = true;
                Typed::Ignored
            }
            Event::Key {
                key,
                pressed,
                modifiers,
                ..
            } => {
                *self = Self::default();
                match (key, keyboard::translate(&event)) {
                    (_, Some(Input::Down(key @ (Key::Enter | Key::Escape)))) => {
                        Typed::Send(Input::Tap(key))
                    }
                    (egui::Key::Tab, _) if pressed && modifiers.is_none() => {
                        Typed::Edit(Event::Text(" ".into()))
                    }
                    // The editor would give up the keyboard at these.
                    (egui::Key::Enter | egui::Key::Escape | egui::Key::Tab, _) => Typed::Ignored,
                    _ => Typed::Edit(event),
                }
            }
            Event::Text(_) if std::mem::take(&mut self.is_echo_due) => Typed::Ignored,
            // The editor would join the lines.
            Event::Paste(text) if text.contains(['\n', '\r']) => Typed::Send(Input::Paste(text)),
            _ => Typed::Edit(event),
        }
    }
}
