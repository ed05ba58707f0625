//! Every screen in every language, in the smallest terminal.

use std::collections::BTreeSet;

use breadcade_arcade::{Action, Locale, tour};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::*;
use crate::view;

/// The labels that `arcade` is drawn with, and of those the ones that cannot be read whole.
fn labels(arcade: &Arcade) -> (Vec<String>, Vec<String>) {
    let mut buffer = Buffer::empty(Rect::from((Position::ORIGIN, SMALLEST)));
    let labels = view::draw(&mut buffer, arcade, None, Rect::ZERO).labels;
    let is_cut = |(row, label): &&(Rect, String)| {
        let cells = row.positions().filter_map(|place| buffer.cell(place));
        !String::from_iter(cells.map(|cell| cell.symbol())).contains(label.trim())
    };
    let cut = labels.iter().filter(is_cut).map(|(_, label)| label.clone());
    let cut = cut.collect();
    (labels.into_iter().map(|(_, label)| label).collect(), cut)
}

/// All that the arcade's model has to say at the moment.
fn texts(arcade: &Arcade) -> Vec<String> {
    let mut texts = Vec::from_iter(
        arcade
            .notice()
            .map(|notice| notice.text)
            .or(arcade.prompt()),
    );
    if let Some(dialog) = arcade.dialog() {
        texts.extend([dialog.title.to_owned(), dialog.text]);
    }
    // The name field shows what is being typed instead.
    let is_shown = |action| action != Action::Type || !arcade.is_typing();
    for choice in arcade.choices().into_iter().filter(|c| is_shown(c.action)) {
        texts.extend([choice.label, choice.detail]);
    }
    texts
}

#[test]
fn no_label_of_any_screen_is_cut_off_or_left_out_in_any_language() {
    let squeezed = |text: &str| text.replace(char::is_whitespace, "");
    let mut faults = Vec::new();
    for &locale in Locale::ALL {
        for stop in tour::stops(locale) {
            let (labels, cut) = labels(&stop.arcade);
            let drawn = squeezed(&labels.concat());
            let mut missing = texts(&stop.arcade);
            missing.retain(|text| !drawn.contains(&squeezed(text)));
            let place = |text| format!("{}, {}: {text}", locale.code(), stop.name);
            faults.extend(cut.into_iter().chain(missing).map(place));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_menu_is_whole_with_the_longest_name_in_every_slot_and_in_its_field() {
    for number in 1..=Locale::ALL.len() {
        let mut player = Player::at("lobby");
        player.keys(&format!("l{number}3eFifteen letters\nt"));
        player.drag_hint();
        for keys in ["s1s2s3\x1b", "rfy\x1beЩ"] {
            player.keys(keys);
            assert_eq!(player.places("Fifteen letters, ").len(), 3);
            assert_eq!(labels(&player.front.arcade).1, [""; 0]);
        }
        assert!(player.front.arcade.is_typing());
    }
}

#[test]
fn no_english_is_left_among_the_ukrainian() {
    let words = |text: &str| {
        let words = text.split(|letter: char| !letter.is_alphabetic());
        // A single letter is a key.
        BTreeSet::from_iter(words.filter(|word| word.len() > 1).map(str::to_owned))
    };
    let catalogue = |locale| {
        let texts = tour::texts(locale).into_iter();
        BTreeSet::from_iter(texts.flat_map(|(_, text)| words(&text)))
    };
    let english = &catalogue(Locale::English) - &catalogue(Locale::Ukrainian);
    for stop in tour::stops(Locale::Ukrainian) {
        // Ports, paths and the system's errors reach the screen through the model.
        let own =
            &words(&labels(&stop.arcade).0.join(" ")) - &words(&texts(&stop.arcade).join(" "));
        let left = Vec::from_iter(own.intersection(&english));
        assert!(left.is_empty(), "{}: {left:?}", stop.name);
    }
}

#[test]
fn the_lobby_changes_the_language_by_keys_or_by_mouse() {
    let mut player = Player::at("lobby");
    player.keys("l2");
    player.click(player.find("Język"));
    player.click(player.find("Українська"));
    player.find("Ctrl-C: вихід");
    player.terminal.backend_mut().resize(60, 10);
    player.wait(0);
    player.find("Термінал замалий: він має 60x10");
}
