//! A Match-3 game in play.

use breadcade_arcade::match3::{Cell, Match3Session};
use breadcade_arcade::{Action, Game, Input};
use eframe::egui::{Id, Pos2, Rect, Role, Sense, Ui, Vec2, WidgetInfo};

use super::{View, frame, menu};
use crate::paint::field::Field;
use crate::{theme, widgets};

/// How far a piece is pulled, in squares, before it counts as a swap.
const PULL: f32 = 0.35;

pub(super) fn show(ui: &mut Ui, view: &mut View<'_>, game: &Game, session: &Match3Session) {
    let field = |ui: &mut Ui, view: &mut View<'_>, area: Rect| {
        let (field, scene) = (Field::fit(area), session.scene());
        field.paint(ui.painter(), &scene);
        view.inputs
            .extend(Cell::all().filter_map(|cell| square(ui, field, cell, session)));
    };
    frame::picture_and_cards(ui, view, 1.0, field, |ui, view| {
        tally(ui, session);
        view.buttons(ui, 2, |action| action != Action::Menu);
        widgets::notice(ui, view.arcade.notice());
        frame::how_to_play(ui, game);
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

fn tally(ui: &mut Ui, session: &Match3Session) {
    let score = session.score();
    let figure = |ui: &mut Ui, title: &str, text: String, meaning: String, colour| {
        widgets::card(ui, title, |ui| {
            widgets::dot_text(ui, &text, &meaning, 5.0, colour);
        });
    };
    let score = |ui: &mut Ui| {
        figure(
            ui,
            "Score",
            score.to_string(),
            format!("Score: {score}"),
            theme::ACCENT,
        )
    };
    match session.moves_left() {
        None => score(ui),
        Some(left) => ui.columns_const(|[first, second]| {
            score(first);
            let colour = if left <= 5 { theme::BAD } else { theme::TEXT };
            figure(
                second,
                "Moves left",
                left.to_string(),
                format!("Moves left: {left}"),
                colour,
            );
        }),
    }
}
