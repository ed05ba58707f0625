//! The cards that explain a game.

use breadcade_arcade::device::Bench;
use breadcade_arcade::match3::{Colour, Special};
use breadcade_arcade::{Game, text};
use eframe::egui::{Align2, Color32, Label, Rect, RichText, Ui, Vec2, vec2};

use super::View;
use crate::paint::dots;
use crate::paint::gem::Gems;
use crate::{theme, widgets};

pub(super) fn how_to_play(ui: &mut Ui, view: &View<'_>, game: &Game) {
    rules(ui, view, game, |ui| {
        steps(ui, game, view.arcade.how_to().into_iter().flatten());
    });
}

/// Match-3's rules in Blitz, with a picture of each special gem.
pub(super) fn how_to_play_blitz(ui: &mut Ui, view: &View<'_>, game: &Game) {
    let locale = view.locale;
    rules(ui, view, game, |ui| {
        steps(
            ui,
            game,
            [
                locale.translate(game.how_to[0]),
                text!(locale, "blitz-how-3"),
            ],
        );
        for (colour, special, line) in [
            (Colour::Red, Special::Bomb, text!(locale, "window-bomb")),
            (Colour::Blue, Special::Star, text!(locale, "window-star")),
        ] {
            let place = beside(ui, Vec2::splat(34.0), line);
            let mut gem = Gems::new(ui.painter(), 1);
            gem.add(colour, Some(special), place.center(), 13.0);
            gem.paint(ui.painter());
        }
    });
}

/// What the signs on a device's display mean, if it has any.
pub(super) fn marks(ui: &mut Ui, view: &View<'_>, bench: &Bench) {
    if bench.legend.is_empty() {
        return;
    }
    widgets::card(ui, text!(view.locale, "marks"), |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for (sign, meaning) in bench.legend {
            let place = signed(ui, sign, theme::ACCENT, view.locale.translate(meaning));
            widgets::describe(ui, place, ui.scope_id().with(sign), sign);
        }
    });
}

/// A card of `lines`, and the game's keys for a player who has some.
fn rules(ui: &mut Ui, view: &View<'_>, game: &Game, lines: impl FnOnce(&mut Ui)) {
    widgets::card(ui, text!(view.locale, "window-how-to-play"), |ui| {
        ui.spacing_mut().item_spacing.y = 6.0;
        lines(ui);
        if view.is_touch {
            return;
        }
        ui.add_space(2.0);
        ui.horizontal_wrapped(|ui| {
            for (key, meaning) in game.keys {
                widgets::key_hint(
                    ui,
                    view.locale.translate(key),
                    view.locale.translate(meaning),
                );
            }
        });
    });
}

fn steps<'a>(ui: &mut Ui, game: &Game, lines: impl IntoIterator<Item = &'a str>) {
    for (number, line) in (1..).zip(lines) {
        signed(ui, &number.to_string(), theme::colour(game.colour), line);
    }
}

/// `line` after a `sign` in the LCD's font. Returns where that is.
fn signed(ui: &mut Ui, sign: &str, ink: Color32, line: &str) -> Rect {
    let place = beside(ui, vec2(12.0, 16.0), line);
    dots::write(
        ui.painter(),
        place.left_bottom(),
        Align2::LEFT_BOTTOM,
        sign,
        2.0,
        ink,
    );
    place
}

/// `line` after a place of `size`, which is returned for a picture.
fn beside(ui: &mut Ui, size: Vec2, line: &str) -> Rect {
    let row = ui.horizontal_top(|ui| {
        let (_, place) = ui.allocate_space(size);
        ui.add(Label::new(RichText::new(line).size(15.0)).wrap());
        place
    });
    row.inner
}
