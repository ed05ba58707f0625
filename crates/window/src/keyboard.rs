//! egui's keys as the arcade's.

use breadcade_arcade::{Input, Key};
use eframe::egui::{self, Event};

/// What a key event means while no text is being typed.
pub(crate) fn translate(event: &Event) -> Option<Input> {
    let &Event::Key {
        key,
        physical_key,
        pressed,
        repeat,
        modifiers,
    } = event
    else {
        return None;
    };
    // On a French keyboard, for one, the row of digits types other signs unless Shift is held.
    let digit = physical_key
        .and_then(arcade_key)
        .filter(|key| matches!(key, Key::Char('0'..='9')));
    let key = digit.or_else(|| arcade_key(key))?;
    let is_arrow = matches!(key, Key::Up | Key::Down | Key::Left | Key::Right);
    if !pressed {
        Some(Input::Up(key))
    } else if modifiers.ctrl || modifiers.command || modifiers.alt || repeat && !is_arrow {
        None
    } else {
        Some(Input::Down(key))
    }
}

fn arcade_key(key: egui::Key) -> Option<Key> {
    Some(match key {
        egui::Key::Enter => Key::Enter,
        egui::Key::Escape => Key::Escape,
        egui::Key::Space => Key::Char(' '),
        egui::Key::ArrowUp => Key::Up,
        egui::Key::ArrowDown => Key::Down,
        egui::Key::ArrowLeft => Key::Left,
        egui::Key::ArrowRight => Key::Right,
        letter => Key::Char(letter.name().parse::<char>().ok()?.to_ascii_lowercase()),
    })
}
