//! A few words in a tinted box, measured first so that a screen can make room for them.

use std::sync::Arc;

use breadcade_arcade::{Notice, Tone};
use eframe::egui::{Color32, FontId, Galley, Rect, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::plan::{self, SPACE};
use crate::{theme, widgets};

const PADDING: Vec2 = vec2(10.0, 7.0);

pub(super) struct Note {
    words: Arc<Galley>,
    colour: Color32,
}

impl Note {
    fn new(ui: &Ui, text: String, colour: Color32, width: f32) -> Self {
        let (font, width) = (FontId::proportional(15.0), width - 2.0 * PADDING.x);
        Self {
            words: ui.painter().layout(text, font, theme::TEXT, width),
            colour,
        }
    }

    pub(super) fn news(ui: &Ui, notice: Option<Notice>, width: f32) -> Option<Self> {
        let notice = notice?;
        let colour = match notice.tone {
            Tone::Good => theme::GOOD,
            Tone::Bad => theme::BAD,
        };
        Some(Self::new(ui, notice.text, colour, width))
    }

    /// What to press next.
    pub(super) fn prompt(ui: &Ui, prompt: Option<String>, width: f32) -> Option<Self> {
        Some(Self::new(ui, prompt?, theme::ACCENT, width))
    }

    pub(super) fn height(&self) -> f32 {
        self.words.size().y + 2.0 * PADDING.y
    }

    /// What [`Note::pin`] takes from a column.
    pub(super) fn room_for(note: Option<&Self>) -> f32 {
        note.map_or(0.0, |note| note.height() + SPACE)
    }

    /// Shows `note` at the top of `column`, which is left with the rest.
    pub(super) fn pin(note: Option<Self>, ui: &Ui, column: &mut Rect) {
        if let Some(note) = note {
            note.show(ui, plan::take_top(column, note.height()));
        }
    }

    pub(super) fn show(&self, ui: &Ui, rect: Rect) {
        let fill = theme::CARD.lerp_to_gamma(self.colour, 0.12);
        let (painter, edge) = (ui.painter(), Stroke::new(1.0, self.colour));
        painter.rect(rect, 9.0, fill, edge, StrokeKind::Inside);
        painter.galley(rect.min + PADDING, Arc::clone(&self.words), theme::TEXT);
        let text = self.words.text();
        widgets::describe(ui, rect, ui.scope_id().with(text), text);
    }
}
