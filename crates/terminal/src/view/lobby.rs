//! The list of games.

use breadcade_arcade::{Action, Choice, GAMES, Input};
use ratatui::layout::Constraint::Length;
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};
use ratatui::widgets::{Block, BorderType, Padding, Paragraph};

use super::canvas::{Canvas, Columns, centred, key_name};
use super::theme::{EDGE, FAINT, GOLD, nearest};

const LOGO: &str = "\
█▀▀▄ █▀▀▄ █▀▀▀ ▄▀▀▄ █▀▀▄ ▄▀▀▀ ▄▀▀▄ █▀▀▄ █▀▀▀
█▀▀▄ █▄▄▀ █▀▀  █▄▄█ █  █ █    █▄▄█ █  █ █▀▀ 
▀▀▀  ▀  ▀ ▀▀▀▀ ▀  ▀ ▀▀▀   ▀▀▀ ▀  ▀ ▀▀▀  ▀▀▀▀";
const CARD_HEIGHT: u16 = 3;

pub(super) fn draw(canvas: &mut Canvas, area: Rect, choices: &[Choice]) {
    let cards_height = CARD_HEIGHT * GAMES.len() as u16;
    let rows = Layout::vertical([Length(4), Length(cards_height), Length(2)]);
    let [logo, cards, rest] = centred(area, 66, area.height).layout(&rows.flex(Flex::SpaceEvenly));
    let mut heading = Text::from(LOGO).fg(GOLD).centered();
    heading.push_line("Breadboard games, with the boards built in".fg(FAINT));
    canvas.put(logo, heading);

    let cards = Layout::vertical(GAMES.iter().map(|_| Length(CARD_HEIGHT))).split(cards);
    let [others, help] = rest.layout(&Layout::vertical([Length(1); 2]));
    for choice in choices {
        match choice.action {
            Action::Open(index) => card(canvas, cards[index], choice, index),
            _ => canvas.choice(centred(others, 11, 1), choice, Columns::of(&[], [choice])),
        }
    }
    let keys = "Pick with the arrows and Enter, a number, or the mouse.";
    canvas.put(help, Line::from(keys.fg(FAINT)).centered());
}

fn card(canvas: &mut Canvas, area: Rect, choice: &Choice, index: usize) {
    let colour = nearest(GAMES[index].colour);
    let frame = match choice.focused {
        true => Block::bordered()
            .border_type(BorderType::Thick)
            .border_style(colour),
        false => Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(EDGE),
    };
    let key = key_name(choice);
    let line = Line::from(vec![
        format!("{key}  ").fg(GOLD).bold(),
        format!("{:12}", choice.label).fg(colour).bold(),
        choice.detail.as_str().into(),
    ]);
    canvas.put(
        area,
        Paragraph::new(line).block(frame.padding(Padding::left(1))),
    );
    canvas.targets.push((area, Input::Choose(choice.action)));
}
