//! A Match-3 game in play.

use breadcade_arcade::match3::{Cell, Match3Session};
use breadcade_arcade::{Action, Game, Input};
use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{Align2, FontId, Id, Pos2, Rect, Role, Sense, Ui, Vec2, WidgetInfo, vec2};

use super::note::Note;
use super::plan::{self, Plan, SPACE, Shape};
use super::{View, frame, menu};
use crate::paint::dots;
use crate::paint::field::Field;
use crate::theme;
use crate::widgets::{self, BUTTON_HEIGHT};

/// How far a piece is pulled, in squares, before it counts as a swap.
const PULL: f32 = 0.35;
const TALLY_HEIGHT: f32 = 40.0;
/// Kept free for a line of news, so that one does not move the field.
const NEWS_ROOM: f32 = 40.0;

pub(super) fn show(ui: &mut Ui, view: &mut View<'_>, game: &Game, session: &Match3Session) {
    let (area, shape) = (ui.max_rect(), Shape::of(ui.max_rect()));
    let news = |width| Note::news(ui, view.arcade.notice(), width);
    let news_room = Note::room_for(news(area.width()).as_ref()).max(NEWS_ROOM);
    let needed = TALLY_HEIGHT + BUTTON_HEIGHT + SPACE + news_room;
    let Plan {
        header,
        picture,
        mut column,
    } = Plan::new(area, 1.0, needed);
    let news = news(column.width());

    frame::header(ui, view, game, header);
    if let Some(field) = picture.map(Field::fit) {
        field.paint(ui.painter(), &session.scene());
        view.inputs
            .extend(Cell::all().filter_map(|cell| square(ui, field, cell, session)));
    }
    let height = if shape == Shape::Roomy {
        72.0
    } else {
        TALLY_HEIGHT
    };
    tally(ui, plan::take_top(&mut column, height), session);
    view.controls(ui, shape, &mut column, |action| action != Action::Menu);
    Note::pin(news, ui, &mut column);
    frame::scrolling(ui, column, |ui| {
        frame::how_to_play(ui, view, game);
        menu::leaderboard(ui, session, session.mode());
    });
}

fn square(ui: &Ui, field: Field, cell: Cell, session: &Match3Session) -> Option<Input> {
    let id = Id::unique(("square", cell));
    let response = ui.interact(field.square(cell), id, Sense::CLICK | Sense::DRAG);
    response.widget_info(|| {
        let (row, column) = (cell.row() + 1, cell.column() + 1);
        WidgetInfo::labeled(
            Role::Button,
            true,
            format!("Row {row}, column {column}: {:?}", session.grid()[cell]),
        )
    });
    if response.drag_started() {
        let origin = ui
            .input(|input| input.pointer.press_origin())
            .unwrap_or(response.rect.center());
        ui.data_mut(|data| data.insert_temp(id, origin));
    }
    // Where the pull began is kept until it has made its swap, so that it makes only one.
    let origin = ui.data(|data| data.get_temp::<Pos2>(id));
    let pull = origin
        .zip(response.interact_pointer_pos())
        .map_or(Vec2::ZERO, |(from, to)| (to - from) / field.side);
    let pulled = pull.abs().max_elem() > PULL;
    if origin.is_some() && (pulled || response.drag_stopped()) {
        ui.data_mut(|data| data.remove::<Pos2>(id));
    }
    if pulled {
        let (down, right) = if pull.x.abs() > pull.y.abs() {
            (0, pull.x.signum() as i8)
        } else {
            (pull.y.signum() as i8, 0)
        };
        return Some(Input::Drag(cell, cell.step(down, right)?));
    }
    // A slow or unsteady tap is a drag to egui.
    (response.clicked() || origin.is_some() && response.drag_stopped())
        .then_some(Input::Click(cell))
}

/// The player's name over the score, and the moves left beside them.
fn tally(ui: &Ui, row: Rect, session: &Match3Session) {
    let figure = |rect: Rect, title: &str, number: u32, meaning: String, colour| {
        let (painter, inside) = (ui.painter(), rect.shrink2(vec2(11.0, rect.height() * 0.1)));
        painter.rect_filled(rect, 9.0, theme::CARD);
        let font = FontId::monospace((rect.height() * 0.22).max(12.0));
        let mut job = LayoutJob::simple_singleline(title.to_owned(), font, theme::MUTED);
        job.wrap = TextWrapping::truncate_at_width(inside.width());
        painter.galley(
            inside.min - vec2(0.0, 2.0),
            painter.layout_job(job),
            theme::MUTED,
        );
        let digits = number.to_string();
        let widest = inside.width() / (digits.len() as f32 * dots::CELL.x + 3.0);
        let pitch = (rect.height() / 14.4).floor().min(widest);
        dots::write(
            painter,
            inside.left_bottom(),
            Align2::LEFT_BOTTOM,
            &digits,
            pitch,
            colour,
        );
        widgets::describe(ui, rect, ui.scope_id().with(meaning.as_str()), &meaning);
    };
    let mut own = row;
    if let Some(left) = session.moves_left() {
        let moves = row.with_min_x(row.right() - (row.height() * 1.7).max(96.0));
        own.max.x = moves.left() - SPACE;
        let colour = if left <= 5 { theme::BAD } else { theme::TEXT };
        figure(
            moves,
            "Moves left",
            left.into(),
            format!("Moves left: {left}"),
            colour,
        );
    }
    let (player, score) = (session.player(), session.score());
    figure(own, player, score, format!("Score: {score}"), theme::ACCENT);
    let name = own.with_max_y(own.center().y);
    widgets::describe(
        ui,
        name,
        ui.scope_id().with("player"),
        &format!("Player: {player}"),
    );
}
