//! An LCD game: the device, its serial console and its keys.

use breadcade_arcade::device::{Backlight, DeviceSession, Led, Picture};
use breadcade_arcade::{Action, Choice, Game, Input};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Margin, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Block, BorderType, Paragraph};

use super::canvas::{Canvas, Columns, centred, typed, wrap};
use super::how_to;
use super::theme::{
    AMBER, BLACK, EDGE, FAINT, GOLD, GREEN, PANEL, PLAIN, RED, TEXT, WHITE, nearest,
};

const DEVICE_WIDTH: u16 = 38;

pub(super) fn draw(
    canvas: &mut Canvas,
    area: Rect,
    game: &Game,
    session: &DeviceSession,
    choices: &[Choice],
    typing: bool,
) {
    let (clear, choices): (Vec<_>, Vec<_>) =
        (choices.iter()).partition(|choice| choice.action == Action::ClearConsole);
    let key_rows = (game.keys.len() + choices.len()).div_ceil(2) as u16;
    let gap = u16::from(area.height >= 3 + 12 + key_rows + 2);
    let rows = Layout::vertical([Length(3), Fill(1), Length(key_rows)]).spacing(gap);
    let [help, bench, keys] = area.layout(&rows);
    canvas.put(help.inner(Margin::new(1, 0)), how_to(game));

    let legend = session.bench().legend;
    let legend_rows = if legend.is_empty() {
        0
    } else {
        legend.len() as u16 + 2
    };
    let [left, right] = bench.layout(&Layout::horizontal([Length(DEVICE_WIDTH), Fill(1)]));
    let [signs, serial] = right.layout(&Layout::vertical([Length(legend_rows), Fill(1)]));
    device(canvas, left, session);
    let signs = canvas.panel(signs, "Marks");
    let meanings = legend
        .iter()
        .map(|&(sign, meaning)| Line::from(vec![sign.bold(), "  ".into(), meaning.fg(FAINT)]));
    canvas.put(signs, Text::from_iter(meanings));
    console(canvas, serial, session, typing);
    for choice in clear {
        let corner = Rect::new(serial.right() - 12, serial.y, 10, 1);
        canvas.blank(corner, PLAIN);
        canvas.choice(corner, choice, Columns::of(&[], [choice]));
    }

    let columns = Columns::of(game.keys, choices.iter().copied());
    let halves: [Rect; 2] = keys.layout(&Layout::horizontal([Length(26), Fill(1)]));
    let mut places = halves.into_iter().flat_map(Rect::rows);
    for (&(key, meaning), place) in game.keys.iter().zip(&mut places) {
        canvas.put(place, columns.line(key, meaning));
    }
    // Gestures have the longest details, so they go last, to the wider column.
    let (gestures, others): (Vec<_>, Vec<_>) =
        (choices.into_iter()).partition(|choice| matches!(choice.action, Action::Gesture(_)));
    for (choice, place) in others.into_iter().chain(gestures).zip(places) {
        canvas.choice(place, choice, columns);
    }
}

fn device(canvas: &mut Canvas, area: Rect, session: &DeviceSession) {
    let (bench, picture) = (session.bench(), session.picture());
    let inside = canvas.panel(area, bench.controller);
    let power = lamp(
        picture.powered.then_some(GREEN),
        if picture.powered { "on " } else { "off " },
    );
    canvas.put(
        area.inner(Margin::new(2, 0)),
        Line::from(power).right_aligned(),
    );

    if session.is_locked() {
        let mark = Line::from(" LOCKED ".fg(BLACK).bg(AMBER).bold());
        canvas.put(area, mark.centered());
    }

    let rows = [Length(picture.rows() as u16 + 2), Length(1), Length(3)];
    let [display, lights, keys] = inside.layout(&Layout::vertical(rows).flex(Flex::SpaceEvenly));
    lcd(canvas, display, &picture, bench.backlight);
    let lamps: Line = picture.leds.iter().map(|&led| led_lamp(led)).collect();
    if bench.solved_output {
        let words = if picture.solved {
            "solved: lock open "
        } else {
            "not solved "
        };
        let edge = Rect::new(area.x, area.bottom() - 1, area.width, 1);
        let output = Line::from(lamp(picture.solved.then_some(GREEN), words));
        canvas.put(edge, output.centered());
    }
    canvas.put(lights, lamps.centered());
    buttons(canvas, keys, session);
}

fn lcd(canvas: &mut Canvas, area: Rect, picture: &Picture, backlight: Backlight) {
    let (ink, glass, rim) = match backlight {
        _ if !picture.powered => (TEXT, BLACK, PANEL),
        Backlight::Blue => (WHITE, Color::Indexed(20), Color::Indexed(17)),
        Backlight::Green => (BLACK, Color::Indexed(148), Color::Indexed(64)),
    };
    // The rim is darker than the cells, so that Decoder's gap shows at either end of its row.
    let area = centred(area, picture.columns() as u16 + 4, area.height);
    canvas.buffer.set_style(area, Style::new().bg(rim));
    let rows = Text::from_iter(picture.text.iter().map(String::as_str));
    let style = Style::new().fg(ink).bg(glass).bold();
    canvas.put(
        area.inner(Margin::new(2, 1)),
        Paragraph::new(rows).style(style),
    );
}

/// A light, with a word for those who cannot tell its colour.
fn lamp(colour: Option<Color>, words: &str) -> Span<'static> {
    match colour {
        Some(colour) => format!(" ● {words}").fg(colour),
        None => format!(" ○ {words}").fg(FAINT),
    }
}

fn led_lamp(led: Led) -> Span<'static> {
    match led {
        Led::Red => lamp(Some(RED), "red  "),
        Led::Green => lamp(Some(GREEN), "green"),
        Led::Amber => lamp(Some(AMBER), "amber"),
        Led::Off => lamp(None, "off  "),
    }
}

fn buttons(canvas: &mut Canvas, area: Rect, session: &DeviceSession) {
    let buttons = session.bench().buttons;
    let widths = buttons
        .iter()
        .map(|button| Length(Span::raw(button.label).width() as u16 + 4));
    let places = Layout::horizontal(widths)
        .flex(Flex::Center)
        .spacing(1)
        .split(area);
    for (index, (button, &place)) in buttons.iter().zip(places.iter()).enumerate() {
        let colour = nearest(button.colour);
        let (outline, label) = match session.is_down(index) {
            true => (BorderType::Thick, Style::new().fg(BLACK).bg(colour)),
            false => (BorderType::Rounded, Style::new().fg(colour)),
        };
        canvas.put(
            place,
            Block::bordered().border_type(outline).border_style(colour),
        );
        let cap = Line::styled(button.label, label.bold()).centered();
        canvas.put(place.inner(Margin::new(1, 1)), cap);
        canvas
            .targets
            .push((place, Input::Button { index, down: true }));
    }
}

fn console(canvas: &mut Canvas, area: Rect, session: &DeviceSession, typing: bool) {
    let inside = canvas.panel(area, "Serial console");
    let [log, prompt] = inside.layout(&Layout::vertical([Fill(1), Length(1)]));
    let console = session.console();
    let newest = console
        .lines()
        .skip(console.lines().len().saturating_sub(log.height.into()));
    let rows: Vec<Line> = newest
        .flat_map(|line| wrap(&coloured(line), log.width).lines)
        .collect();
    let hidden = rows.len().saturating_sub(log.height.into());
    canvas.put(log, Text::from_iter(rows.into_iter().skip(hidden)));

    let [mark, command] = prompt.layout(&Layout::horizontal([Length(2), Fill(1)]));
    canvas.put(mark, "> ".fg(GOLD));
    match typing {
        true => canvas.put(command, typed(console.draft(), command.width)),
        false => canvas.put(command, "press C, then try help".fg(EDGE)),
    }
    canvas.targets.push((area, Input::Choose(Action::Type)));
}

fn coloured(line: &str) -> Span<'_> {
    line.fg(match line.split(' ').next() {
        Some(">") => GOLD,
        Some("error:") => RED,
        Some("event") => FAINT,
        _ => TEXT,
    })
}
