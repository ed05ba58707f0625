//! Colours, from the 256 that every terminal in use has.

use breadcade_arcade::device::Rgb;
use ratatui::style::{Color, Style};

pub(super) const BACKDROP: Color = Color::Indexed(233);
pub(super) const PANEL: Color = Color::Indexed(235);
pub(super) const EDGE: Color = Color::Indexed(240);
pub(super) const FAINT: Color = Color::Indexed(246);
pub(super) const TEXT: Color = Color::Indexed(253);
pub(super) const WHITE: Color = Color::Indexed(231);
pub(super) const BLACK: Color = Color::Indexed(16);
pub(super) const GOLD: Color = Color::Indexed(220);
pub(super) const RED: Color = Color::Indexed(203);
pub(super) const GREEN: Color = Color::Indexed(83);
pub(super) const AMBER: Color = Color::Indexed(214);

pub(super) const PLAIN: Style = Style::new().fg(TEXT).bg(BACKDROP);

/// The nearest colour of the 6×6×6 cube.
pub(super) fn nearest(rgb: Rgb) -> Color {
    // The cube's levels are 0, 95, 135, 175, 215 and 255.
    let [red, green, blue] = rgb.map(|part| match part {
        0..48 => 0,
        48..115 => 1,
        _ => (part - 35) / 40,
    });
    Color::Indexed(16 + 36 * red + 6 * green + blue)
}
