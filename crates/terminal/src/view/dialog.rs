//! A question or a message, over the screen.

use breadcade_arcade::{Choice, Dialog, text};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Offset, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};

use super::canvas::{Canvas, centred, wrap};
use super::list::List;
use super::theme::{GOLD, PANEL, PLAIN};

/// Inside its frame, unless an answer needs more.
const WIDTH: u16 = 48;
/// What a panel takes on both sides together.
const MARGINS: u16 = 4;

/// No destructive answer is drawn where the player has just `clicked`.
pub(super) fn draw(
    canvas: &mut Canvas,
    over: Rect,
    dialog: &Dialog,
    choices: &[Choice],
    clicked: Rect,
) {
    let locale = canvas.locale;
    let list = List::of(locale, choices);
    let width = list.width().clamp(WIDTH, over.width - MARGINS);
    let score_rows = if dialog.score.is_some() { 2 } else { 0 };
    let words = wrap(&dialog.text.as_str().into(), width);
    let height = 4 + score_rows + words.height() as u16 + list.height(width);
    let mut area = centred(over, width + MARGINS, height);
    let is_under_pointer = |area: Rect| {
        let rows = area.inner(Margin::new(1, 1)).rows();
        let mut answers = choices.iter().rev().zip(rows.rev());
        answers.any(|(choice, row)| choice.destructive && row.intersects(clicked))
    };
    while is_under_pointer(area) && area.y > 0 {
        area = area.offset(Offset::new(0, -1));
    }
    canvas.targets.clear();
    canvas.cover(area, PLAIN.bg(PANEL));
    let inside = canvas.panel(area, "");
    let rows = [
        Length(1),
        Length(score_rows),
        Fill(1),
        Length(list.height(width)),
    ];
    let [title, score, body, answers] = inside.layout(&Layout::vertical(rows));
    canvas.label(title, Line::from(dialog.title.fg(GOLD).bold()).centered());
    if let Some(count) = dialog.score {
        let points = text!(locale, "points", count = count);
        canvas.label(score, Text::from(format!("\n{points}")).bold().centered());
    }
    canvas.label(body, words.centered());
    list.draw(canvas, answers);
}
