//! The numbers of a Match-3 game: the score, and the moves or the seconds that are left.

use breadcade_arcade::match3::Match3Session;
use breadcade_arcade::text;
use eframe::egui::{Align2, Color32, FontId, Rect, Ui, vec2};

use super::View;
use super::plan::SPACE;
use crate::paint::dots;
use crate::{theme, widgets};

pub(super) fn show(ui: &Ui, view: &View<'_>, row: Rect, session: &Match3Session) {
    let locale = view.locale;
    let describe = |rect, name: &str, meaning: String| {
        widgets::describe(ui, rect, ui.scope_id().with(name), &meaning);
    };
    let limit = row.with_min_x(row.right() - (row.height() * 1.9).max(116.0));
    let mut own = row.with_max_x(limit.left() - SPACE);
    if let Some(left) = session.time_left() {
        let seconds = left.as_secs_f32().ceil() as u32;
        figure(
            ui,
            limit,
            text!(locale, "time-left"),
            seconds,
            time_colour(session),
        );
        describe(limit, "time", text!(locale, "read-time", count = seconds));
    } else if let Some(left) = session.moves_left() {
        let colour = if left <= 5 { theme::BAD } else { theme::TEXT };
        figure(ui, limit, text!(locale, "moves-left"), left.into(), colour);
        describe(limit, "moves", text!(locale, "read-moves", moves = left));
    } else {
        own = row;
    }
    let (player, score) = (session.player(), session.score());
    figure(ui, own, player, score, theme::ACCENT);
    describe(own, "score", text!(locale, "read-score", score = score));
    let name = own.with_max_y(own.center().y);
    describe(name, "player", text!(locale, "read-player", name = player));
}

pub(super) fn time_colour(session: &Match3Session) -> Color32 {
    if session.is_short_of_time() {
        theme::BAD
    } else {
        theme::GOOD
    }
}

/// A large number below its title.
fn figure(ui: &Ui, rect: Rect, title: &str, number: u32, colour: Color32) {
    let (painter, inside) = (ui.painter(), rect.shrink2(vec2(10.0, rect.height() * 0.1)));
    painter.rect_filled(rect, 9.0, theme::CARD);
    let font = FontId::monospace((rect.height() * 0.22).floor().max(12.0));
    let heading = inside
        .with_max_y(inside.top() + font.size)
        .translate(vec2(0.0, -2.0));
    widgets::write(
        painter,
        heading,
        Align2::LEFT_TOP,
        title,
        font,
        theme::MUTED,
    );
    let digits = number.to_string();
    let pitch = dots::fit(&digits, (rect.height() / 14.4).floor(), inside.width());
    dots::write(
        painter,
        inside.left_bottom(),
        Align2::LEFT_BOTTOM,
        &digits,
        pitch,
        colour,
    );
}
