//! Draws the arcade: a title bar, the screen in play, the news, and any question on top.

mod canvas;
mod device;
mod gems;
mod lobby;
mod match3;
mod theme;

use breadcade_arcade::{Arcade, Choice, Dialog, Game, Input, Screen, Tone};
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect, Size};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Text};

use canvas::{Canvas, centred, rows_for};
use theme::{AMBER, FAINT, GOLD, GREEN, PANEL, PLAIN, RED, nearest};

/// A little under 80×24, which leaves room for a status line such as tmux's.
const SMALLEST: Size = Size::new(78, 22);
/// In a larger terminal the arcade stands in the middle.
const LARGEST: Size = Size::new(104, 32);

const DIALOG_WIDTH: u16 = 52;

/// Returns what a press of the mouse does in each part of the picture.
pub(crate) fn draw(
    buffer: &mut Buffer,
    arcade: &Arcade,
    remark: Option<&str>,
) -> Vec<(Rect, Input)> {
    let whole = buffer.area;
    buffer.set_style(whole, PLAIN);
    let mut canvas = Canvas {
        buffer,
        targets: Vec::new(),
    };
    if whole.width < SMALLEST.width || whole.height < SMALLEST.height {
        too_small(&mut canvas, whole);
        return canvas.targets;
    }
    let stage = centred(whole, LARGEST.width, LARGEST.height);
    let [top, body, bottom] = stage.layout(&Layout::vertical([Length(1), Fill(1), Length(2)]));
    let (choices, dialog) = (arcade.choices(), arcade.dialog());

    title_bar(&mut canvas, top, arcade);
    match (arcade.screen(), arcade.game()) {
        (Screen::Device(session), Some(game)) => {
            device::draw(
                &mut canvas,
                body,
                game,
                session,
                &choices,
                arcade.is_typing(),
            );
        }
        (Screen::Match3(session), Some(game)) => {
            let covered = dialog.as_ref().map(|_| session.covered_choices());
            let on_screen = covered.as_ref().unwrap_or(&choices);
            match3::draw(
                &mut canvas,
                body,
                game,
                session,
                on_screen,
                arcade.is_typing(),
            );
        }
        _ => lobby::draw(&mut canvas, body, &choices),
    }
    news(&mut canvas, bottom, arcade, remark);
    if let Some(dialog) = dialog {
        question(&mut canvas, body, &dialog, &choices);
    }
    canvas.targets
}

fn too_small(canvas: &mut Canvas, area: Rect) {
    let text = format!(
        "The terminal is too small: it is {}x{}, and the arcade needs {}x{}. Enlarge it, or leave with Ctrl-C.",
        area.width, area.height, SMALLEST.width, SMALLEST.height
    );
    canvas.wrapped(area, text);
}

fn title_bar(canvas: &mut Canvas, area: Rect, arcade: &Arcade) {
    canvas.buffer.set_style(area, Style::new().bg(PANEL));
    let mut title = Line::from(" BREADCADE ".fg(GOLD).bold());
    if let Some(game) = arcade.game() {
        title.extend(["› ".fg(FAINT), game.title.fg(nearest(game.colour)).bold()]);
    }
    if let Screen::Match3(session) = arcade.screen() {
        title.push_span(format!(" › {}", session.board_name()).fg(FAINT));
    }
    canvas.put(area, title);
    canvas.put(area, Line::from(" Ctrl-C quits ".fg(FAINT)).right_aligned());
}

fn news(canvas: &mut Canvas, area: Rect, arcade: &Arcade, remark: Option<&str>) {
    let line = match (arcade.notice(), remark) {
        (Some(notice), _) if notice.tone == Tone::Bad => notice.text.fg(RED),
        (Some(notice), _) => notice.text.fg(GREEN),
        (None, Some(remark)) => remark.fg(AMBER),
        (None, None) => return,
    };
    // Long news, such as one with a path in it, spreads upwards.
    let height = rows_for(&line.content, area.width).max(area.height);
    let area = Rect::new(area.x, area.bottom() - height, area.width, height);
    canvas.blank(area, PLAIN);
    canvas.wrapped(area.inner(Margin::new(1, 0)), line);
}

fn how_to(game: &Game) -> Text<'static> {
    game.how_to
        .iter()
        .map(|line| Line::from(line.fg(FAINT)))
        .collect()
}

fn question(canvas: &mut Canvas, over: Rect, dialog: &Dialog, choices: &[Choice]) {
    let score_rows = if dialog.score.is_some() { 2 } else { 0 };
    let answer_rows = choices.len() as u16;
    let text_rows = rows_for(&dialog.text, DIALOG_WIDTH - 4);
    let area = centred(over, DIALOG_WIDTH, 4 + score_rows + text_rows + answer_rows);
    canvas.targets.clear();
    canvas.blank(area, PLAIN.bg(PANEL));
    let inside = canvas.panel(area, "");
    let rows = [Length(1), Length(score_rows), Fill(1), Length(answer_rows)];
    let [title, score, text, answers] = inside.layout(&Layout::vertical(rows));
    canvas.put(title, Line::from(dialog.title.fg(GOLD).bold()).centered());
    if let Some(points) = dialog.score {
        canvas.put(
            score,
            Text::from(format!("\n{points} points")).bold().centered(),
        );
    }
    canvas.wrapped(text, Text::from(&*dialog.text).centered());
    canvas.choices(answers, choices);
}
