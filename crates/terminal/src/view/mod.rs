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
use ratatui::layout::{Layout, Margin, Offset, Rect, Size};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span, Text};

use canvas::{Canvas, centred, wrap};
use theme::{AMBER, FAINT, GOLD, GREEN, PANEL, PLAIN, RED, TEXT, nearest};

/// A little under 80×24, which leaves room for a status line such as tmux's.
const SMALLEST: Size = Size::new(78, 22);
/// In a larger terminal the arcade stands in the middle.
const LARGEST: Size = Size::new(104, 32);

const DIALOG_WIDTH: u16 = 52;
const MOST_NEWS_ROWS: usize = 8;

/// Returns what a press of the mouse does in each part of the picture. No destructive answer is
/// drawn where the player has just `clicked`.
pub(crate) fn draw(
    buffer: &mut Buffer,
    arcade: &Arcade,
    remark: Option<&str>,
    clicked: Rect,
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
    // What a taller terminal has to spare lets a prompt stay under the news.
    let news_rows = (2 + stage.height - SMALLEST.height).min(4);
    let [top, body, bottom] =
        stage.layout(&Layout::vertical([Length(1), Fill(1), Length(news_rows)]));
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
        question(&mut canvas, body, &dialog, &choices, clicked);
    }
    canvas.targets
}

fn too_small(canvas: &mut Canvas, area: Rect) {
    let text = format!(
        "The terminal is too small: it is {}x{}, and the arcade needs {}x{}. Enlarge it, or leave with Ctrl-C.",
        area.width, area.height, SMALLEST.width, SMALLEST.height
    );
    canvas.wrapped(area, text.into());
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
    let news = match (arcade.notice(), remark) {
        (Some(notice), _) if notice.tone == Tone::Bad => Some(notice.text.fg(RED)),
        (Some(notice), _) => Some(notice.text.fg(GREEN)),
        (None, remark) => remark.map(|remark| remark.fg(AMBER)),
    };
    let rows = |text: Option<Span>| {
        text.map(|text| wrap(&text, area.width - 2))
            .unwrap_or_default()
    };
    let (mut text, prompt) = (
        rows(news),
        rows(arcade.prompt().map(|prompt| prompt.fg(TEXT).bold())),
    );
    if text.height() + prompt.height() <= area.height.into() {
        text.extend(prompt);
    }
    // Long news, such as one with a path in it, spreads upwards.
    let height = text.height().clamp(area.height.into(), MOST_NEWS_ROWS) as u16;
    let area = Rect::new(area.x, area.bottom() - height, area.width, height);
    canvas.blank(area, PLAIN);
    canvas.put(area.inner(Margin::new(1, 0)), text);
}

fn how_to(game: &Game) -> Text<'static> {
    game.how_to
        .iter()
        .map(|line| Line::from(line.fg(FAINT)))
        .collect()
}

fn question(canvas: &mut Canvas, over: Rect, dialog: &Dialog, choices: &[Choice], clicked: Rect) {
    let score_rows = if dialog.score.is_some() { 2 } else { 0 };
    let answer_rows = choices.len() as u16;
    let words = wrap(&dialog.text.as_str().into(), DIALOG_WIDTH - 4);
    let height = 4 + score_rows + words.height() as u16 + answer_rows;
    let mut area = centred(over, DIALOG_WIDTH, height);
    let is_under_pointer = |area: Rect| {
        let mut answers = choices
            .iter()
            .rev()
            .zip(area.inner(Margin::new(1, 1)).rows().rev());
        answers.any(|(choice, row)| choice.destructive && row.intersects(clicked))
    };
    while is_under_pointer(area) && area.y > 0 {
        area = area.offset(Offset::new(0, -1));
    }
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
    canvas.put(text, words.centered());
    canvas.choices(answers, choices);
}
