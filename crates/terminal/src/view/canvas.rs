//! The pieces that every screen is made of.

use breadcade_arcade::{Input, Locale};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::symbols::merge::MergeStrategy;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Widget};
use textwrap::WordSplitter;

use super::theme::{EDGE, FAINT, GOLD};

pub(crate) struct Canvas<'a> {
    pub(super) buffer: &'a mut Buffer,
    pub(super) locale: Locale,
    /// What a press of the mouse does in each part of the picture; later entries lie on top.
    pub(crate) targets: Vec<(Rect, Input)>,
    /// Each line that must be read whole, and the row that it was given.
    #[cfg(test)]
    pub(crate) labels: Vec<(Rect, String)>,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(buffer: &'a mut Buffer, locale: Locale) -> Self {
        Self {
            buffer,
            locale,
            targets: Vec::new(),
            #[cfg(test)]
            labels: Vec::new(),
        }
    }

    /// Draws what is no label: a frame, a picture, or text that may scroll out of sight.
    pub(super) fn put(&mut self, area: Rect, widget: impl Widget) {
        widget.render(area.intersection(self.buffer.area), self.buffer);
    }

    /// Draws text. A test fails if any of it is cut off or drawn over, in any language.
    pub(super) fn label<'t>(&mut self, area: Rect, text: impl Into<Text<'t>>) {
        let text = text.into();
        #[cfg(test)]
        {
            let rows = area.rows().chain(std::iter::repeat(Rect::ZERO));
            (self.labels).extend(rows.zip(text.lines.iter().map(Line::to_string)));
        }
        self.put(area, text);
    }

    pub(super) fn wrapped(&mut self, area: Rect, text: Span) {
        self.label(area, wrap(&text, area.width));
    }

    /// Hides what is in `area`, for something that lies on top.
    pub(super) fn cover(&mut self, area: Rect, style: Style) {
        #[cfg(test)]
        self.labels.retain(|(row, _)| !row.intersects(area));
        self.put(area, Clear);
        self.buffer.set_style(area, style);
    }

    /// Draws a titled frame, and gives the room inside it. It may share an edge with another.
    pub(super) fn panel(&mut self, area: Rect, title: &str) -> Rect {
        let block = Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(EDGE)
            .merge_borders(MergeStrategy::Fuzzy)
            .padding(Padding::horizontal(1));
        let inside = block.inner(area);
        self.put(area, block);
        if !title.is_empty() {
            self.label(top_edge(area), format!(" {title} ").fg(FAINT));
        }
        inside
    }
}

/// The top edge of a frame, without its corners.
pub(super) fn top_edge(frame: Rect) -> Rect {
    Rect::new(frame.x + 1, frame.y, frame.width.saturating_sub(2), 1)
}

pub(super) fn bottom_edge(frame: Rect) -> Rect {
    Rect {
        y: frame.bottom() - 1,
        ..top_edge(frame)
    }
}

/// `text` in rows of `width`. A path or a port's name is not broken at its hyphens.
pub(super) fn wrap(text: &Span, width: u16) -> Text<'static> {
    let options = textwrap::Options::new(width.into()).word_splitter(WordSplitter::NoHyphenation);
    let rows = textwrap::wrap(&text.content, options).into_iter();
    rows.map(|row| Span::styled(row.into_owned(), text.style))
        .collect()
}

/// Text being typed, with its caret. Its start gives way when it is wider than `width`.
pub(super) fn typed(text: &str, width: u16) -> Line<'static> {
    let line = Line::from(vec![text.to_owned().bold(), "█".fg(GOLD)]);
    if line.width() > width.into() {
        line.right_aligned()
    } else {
        line
    }
}

pub(super) fn centred(area: Rect, width: u16, height: u16) -> Rect {
    area.centered(Constraint::Length(width), Constraint::Length(height))
}
