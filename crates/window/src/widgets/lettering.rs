//! Text for a place whose size is given. One language needs twice the room of another.

use eframe::egui::text::LayoutJob;
use eframe::egui::{Align2, Color32, FontId, Galley, Painter, Rect};

/// No type is made smaller than this. What still does not fit is cut off.
const SMALLEST: f32 = 9.0;
/// The height of a row, as a multiple of its type's size.
const LEADING: f32 = 1.18;

/// Writes `text` in the largest type, up to `font`, that fits `room` with each word whole.
pub(crate) fn write(
    painter: &Painter,
    room: Rect,
    align: Align2,
    text: &str,
    mut font: FontId,
    ink: Color32,
) {
    let words = loop {
        let mut job = LayoutJob::simple(text.to_owned(), font.clone(), ink, room.width());
        job.halign = align.x();
        job.wrap.max_rows = ((room.height() / (font.size * LEADING)) as usize).max(1);
        job.wrap.break_anywhere = job.wrap.max_rows == 1;
        let words = painter.layout_job(job);
        font.size -= 1.0;
        if is_whole(&words) || font.size < SMALLEST {
            break words;
        }
    };
    let place = align.align_size_within_rect(words.size(), room);
    painter.galley(place.min - words.rect.min.to_vec2(), words, ink);
}

/// Whether nothing is cut off, and no row ends in the middle of a word.
pub(crate) fn is_whole(galley: &Galley) -> bool {
    let mut wrapped = galley.rows.iter().rev().skip(1);
    !galley.elided
        && wrapped.all(|row| {
            let last = row.glyphs.last().map_or(' ', |glyph| glyph.chr);
            row.ends_with_newline || !last.is_alphanumeric()
        })
}
