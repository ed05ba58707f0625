//! Where a game's parts go, for any size of window. What is played with never has to be scrolled to.

use eframe::egui::{Rect, vec2};

use crate::theme::GAP;
use crate::widgets::BUTTON_HEIGHT;

/// The space between two rows of controls.
pub(super) const SPACE: f32 = 6.0;
/// A picture that would be lower than this gives way to the text being typed.
const LOWEST_PICTURE: f32 = 90.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    /// A desk: the header across the top, and a column of cards beside the picture.
    Roomy,
    /// A phone held upright: the column is below the picture.
    Upright,
    /// A phone on its side: the picture has the whole height, and the header tops the column.
    Flat,
}

impl Shape {
    pub(super) fn of(area: Rect) -> Self {
        match (area.width(), area.height()) {
            (width, height) if width < 480.0 || width <= height => Self::Upright,
            (740.0.., 540.0..) => Self::Roomy,
            _ => Self::Flat,
        }
    }
}

pub(super) struct Plan {
    pub(super) header: Rect,
    pub(super) picture: Option<Rect>,
    pub(super) column: Rect,
}

impl Plan {
    /// For a picture `aspect` times as wide as high. Above a column, it shrinks to leave that
    /// `needed` points.
    pub(super) fn new(mut area: Rect, aspect: f32, needed: f32) -> Self {
        match Shape::of(area) {
            Shape::Upright => {
                let header = take_top(&mut area, BUTTON_HEIGHT);
                let height = (area.width() / aspect).min(area.height() - needed - SPACE);
                let picture = (height >= LOWEST_PICTURE).then(|| take_top(&mut area, height));
                Self {
                    header,
                    picture,
                    column: area,
                }
            }
            Shape::Roomy => {
                let header = take_top(&mut area, BUTTON_HEIGHT);
                area.min.y += GAP - SPACE;
                let width = (area.width() * 0.33).clamp(290.0, 360.0);
                let (picture, column) = side_by_side(area, aspect, width, GAP * 1.5);
                Self {
                    header,
                    picture: Some(picture),
                    column,
                }
            }
            Shape::Flat => {
                let spare = area.width() - area.height() * aspect - 8.0;
                let least = (area.width() * 0.4).clamp(256.0, 330.0);
                let (picture, mut column) =
                    side_by_side(area, aspect, spare.clamp(least, 400.0), 8.0);
                Self {
                    header: take_top(&mut column, BUTTON_HEIGHT),
                    picture: Some(picture),
                    column,
                }
            }
        }
    }
}

fn side_by_side(area: Rect, aspect: f32, column: f32, gap: f32) -> (Rect, Rect) {
    let picture = (area.width() - column - gap).min(area.height() * aspect);
    let both = Rect::from_center_size(area.center(), vec2(picture + gap + column, area.height()));
    (
        both.with_max_x(both.left() + picture),
        both.with_min_x(both.right() - column),
    )
}

/// Cuts a row off the top of `area`.
pub(super) fn take_top(area: &mut Rect, height: f32) -> Rect {
    let row = area.with_max_y(area.top() + height);
    area.min.y = (row.bottom() + SPACE).min(area.bottom());
    row
}

/// Cuts a row off the bottom of `area`.
pub(super) fn take_bottom(area: &mut Rect, height: f32) -> Rect {
    let row = area.with_min_y(area.bottom() - height);
    area.max.y = (row.top() - SPACE).max(area.top());
    row
}

/// `row` in `count` equal parts, from the left.
pub(super) fn divide(row: Rect, count: usize) -> impl Iterator<Item = Rect> {
    let pitch = (row.width() + SPACE) / count as f32;
    (0..count).map(move |index| {
        let corner = row.min + vec2(index as f32 * pitch, 0.0);
        Rect::from_min_size(corner, vec2(pitch - SPACE, row.height()))
    })
}
