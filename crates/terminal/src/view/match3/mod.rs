//! Match-3's three pages.

mod blast;
mod field;
mod menu;
mod play;

use breadcade_arcade::match3::{Match3Session, Page};
use breadcade_arcade::{Choice, text};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Stylize;

use super::canvas::{Canvas, centred, wrap};
use super::list::List;
use super::theme::FAINT;
use super::{Controls, SMALLEST};

pub(super) fn draw(canvas: &mut Canvas, area: Rect, session: &Match3Session, controls: &Controls) {
    match session.page() {
        Page::Boards => boards(canvas, area, &controls.choices),
        Page::Menu => menu::draw(canvas, area, session, controls),
        Page::Play => play::draw(canvas, area, session, controls),
    }
}

fn boards(canvas: &mut Canvas, area: Rect, choices: &[Choice]) {
    let (locale, width) = (canvas.locale, SMALLEST.width - 4);
    let words = wrap(&text!(locale, "terminal-boards-help").fg(FAINT), width);
    let (list, help_rows) = (List::of(locale, choices), words.height() as u16 + 1);
    let area = centred(area, SMALLEST.width, 2 + help_rows + list.height(width));
    let inside = canvas.panel(area, text!(locale, "terminal-boards"));
    let [help, rest] = inside.layout(&Layout::vertical([Length(help_rows), Fill(1)]));
    canvas.label(help, words);
    list.draw(canvas, rest);
}
