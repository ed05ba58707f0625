//! The list of games.

use breadcade_arcade::{Action, Choice, GAMES, Input, text};
use ratatui::layout::Constraint::Length;
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Text};
use ratatui::widgets::{Block, BorderType, Padding};

use super::canvas::{Canvas, centred};
use super::list::{List, key_name};
use super::theme::{EDGE, FAINT, GOLD, nearest};

const LOGO: &str = "\
█▀▀▄ █▀▀▄ █▀▀▀ ▄▀▀▄ █▀▀▄ ▄▀▀▀ ▄▀▀▄ █▀▀▄ █▀▀▀
█▀▀▄ █▄▄▀ █▀▀  █▄▄█ █  █ █    █▄▄█ █  █ █▀▀ 
▀▀▀  ▀  ▀ ▀▀▀▀ ▀  ▀ ▀▀▀   ▀▀▀ ▀  ▀ ▀▀▀  ▀▀▀▀";
const CARD_HEIGHT: u16 = 3;

pub(super) fn draw(canvas: &mut Canvas, area: Rect, choices: &[Choice]) {
    let locale = canvas.locale;
    let is_game = |choice: &&Choice| matches!(choice.action, Action::Open(_));
    let (games, others): (Vec<_>, Vec<_>) = choices.iter().partition(is_game);
    let (other_rows, others) = (others.len() as u16, List::of(locale, others));
    let cards_height = CARD_HEIGHT * GAMES.len() as u16;
    let rows = Layout::vertical([
        Length(4),
        Length(cards_height),
        Length(other_rows),
        Length(1),
    ]);
    let [logo, cards, list, help] =
        centred(area, 76, area.height).layout(&rows.flex(Flex::SpaceEvenly));
    let mut heading = Text::from(LOGO).fg(GOLD).centered();
    heading.push_line(text!(locale, "terminal-tagline").fg(FAINT));
    canvas.label(logo, heading);

    let cards = Layout::vertical(GAMES.iter().map(|_| Length(CARD_HEIGHT))).split(cards);
    for ((choice, game), &place) in games.into_iter().zip(GAMES).zip(cards.iter()) {
        card(canvas, place, choice, nearest(game.colour));
    }
    others.draw(canvas, centred(list, others.width() + 1, other_rows));
    let keys = text!(locale, "terminal-lobby-help");
    canvas.label(help, Line::from(keys.fg(FAINT)).centered());
}

fn card(canvas: &mut Canvas, area: Rect, choice: &Choice, colour: Color) {
    let frame = match choice.focused {
        true => Block::bordered()
            .border_type(BorderType::Thick)
            .border_style(colour),
        false => Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(EDGE),
    };
    let key = key_name(canvas.locale, choice);
    let line = Line::from(vec![
        format!("{key}  ").fg(GOLD).bold(),
        format!("{:12}", choice.label).fg(colour).bold(),
        choice.detail.as_str().into(),
    ]);
    let frame = frame.padding(Padding::left(1));
    canvas.put(area, &frame);
    canvas.label(frame.inner(area), line);
    canvas.targets.push((area, Input::Choose(choice.action)));
}
