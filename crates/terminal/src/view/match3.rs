//! Match-3's three pages.

use breadcade_arcade::match3::{Match3Session, Mode, Page, mode_name};
use breadcade_arcade::{Action, Choice, Game};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};

use super::canvas::{Canvas, Columns, centred, typed};
use super::gems::{self, FIELD};
use super::how_to;
use super::theme::{FAINT, GOLD, TEXT};

/// Five ranks in a frame.
const LEADERBOARD_HEIGHT: u16 = 7;
const LEADERBOARD_WIDTH: u16 = 31;

pub(super) fn draw(
    canvas: &mut Canvas,
    area: Rect,
    game: &Game,
    session: &Match3Session,
    choices: &[Choice],
    typing: bool,
) {
    match session.page() {
        Page::Boards => boards(canvas, area, choices),
        Page::Menu => menu(canvas, area, game, session, choices, typing),
        Page::Play => play(canvas, area, game, session, choices),
    }
}

fn boards(canvas: &mut Canvas, area: Rect, choices: &[Choice]) {
    let inside = canvas.panel(centred(area, 78, choices.len() as u16 + 5), "Boards");
    let [help, list] = inside.layout(&Layout::vertical([Length(3), Fill(1)]));
    let text = "The game runs on a board: the built-in one, or an STM32 on a serial port. \
                No port is opened until you pick it.";
    canvas.wrapped(help, text.fg(FAINT));
    canvas.choices(list, choices);
}

fn menu(
    canvas: &mut Canvas,
    area: Rect,
    game: &Game,
    session: &Match3Session,
    choices: &[Choice],
    typing: bool,
) {
    let rows = Layout::vertical([Length(3), Length(2 * LEADERBOARD_HEIGHT)]);
    let [help, body] = area.layout(&rows.flex(Flex::SpaceEvenly));
    canvas.put(help.inner(Margin::new(1, 0)), how_to(game));
    let [left, right] = body.layout(&Layout::horizontal([Fill(1), Length(LEADERBOARD_WIDTH)]));
    let [player, list] = left.layout(&Layout::vertical([Length(4), Fill(1)]));

    let (names, others): (Vec<_>, Vec<_>) = choices
        .iter()
        .partition(|choice| choice.action == Action::Type);
    let player = canvas.panel(
        player,
        if typing {
            "Type your name, then Enter"
        } else {
            "Player"
        },
    );
    let [name, note] = player.layout(&Layout::vertical([Length(1); 2]));
    if typing {
        canvas.put(name, typed(session.typed_name(), name.width));
    } else {
        canvas.choices(name, names);
    }
    canvas.put(note, session.name_note().unwrap_or_default().fg(FAINT));
    let list = canvas.panel(list, "Menu");
    canvas.choices(list, others);

    let places = Layout::vertical([Length(LEADERBOARD_HEIGHT); 2]).split(right);
    for (mode, &place) in Mode::ALL.into_iter().zip(places.iter()) {
        leaderboard(canvas, place, session, mode);
    }
}

fn leaderboard(canvas: &mut Canvas, area: Rect, session: &Match3Session, mode: Mode) {
    let Some(leaders) = session.leaderboard(mode) else {
        return;
    };
    let inside = canvas.panel(area, &format!("Leaderboard: {}", mode_name(mode)));
    let lines = (1..).zip(leaders).map(|(rank, leader)| {
        let line = format!("{rank}. {:15} {:>8}", leader.name.as_str(), leader.score);
        line.fg(if rank == 1 { GOLD } else { TEXT })
    });
    match leaders {
        [] => canvas.put(inside, "No scores yet.".fg(FAINT)),
        _ => canvas.put(inside, Text::from_iter(lines)),
    }
}

fn play(canvas: &mut Canvas, area: Rect, game: &Game, session: &Match3Session, choices: &[Choice]) {
    let area = centred(area, 80, FIELD.height + 3);
    let [field, side] = area.layout(&Layout::horizontal([Length(FIELD.width + 4), Fill(1)]));
    let field = canvas.panel(field, mode_name(session.mode()));
    gems::draw(
        canvas,
        Rect::from((field.as_position(), FIELD)),
        &session.scene(),
    );

    let [score, keys, help] = side.layout(&Layout::vertical([Length(4), Length(9), Fill(1)]));
    let score = canvas.panel(score, session.player());
    let figure = |label: &str, value: String| {
        Line::from(vec![format!("{label:12}").fg(FAINT), value.fg(GOLD).bold()])
    };
    let moves = session
        .moves_left()
        .map_or("no limit".to_owned(), |left| left.to_string());
    let figures = [
        figure("Score", session.score().to_string()),
        figure("Moves left", moves),
    ];
    canvas.put(score, Text::from_iter(figures));

    let keys = canvas.panel(keys, "Keys");
    let (mut rows, columns) = (keys.rows(), Columns::of(game.keys, choices));
    for (&(key, meaning), row) in game.keys.iter().zip(&mut rows) {
        canvas.put(row, columns.line(key, meaning));
    }
    for (choice, row) in choices.iter().zip(rows) {
        canvas.choice(row, choice, columns);
    }
    canvas.wrapped(
        help.inner(Margin::new(1, 0)),
        game.how_to.join(" ").fg(FAINT),
    );
}
