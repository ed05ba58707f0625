//! The pieces that every screen is made of.

use breadcade_arcade::{Choice, Input};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Widget};
use textwrap::WordSplitter;
use textwrap::core::display_width;

use super::theme::{BLACK, EDGE, FAINT, GOLD, TEXT};

/// The widths that line up a list of keys.
#[derive(Clone, Copy)]
pub(super) struct Columns {
    key: usize,
    label: usize,
}

impl Columns {
    /// Fits `choices`, and further `keys` with their meanings.
    pub(super) fn of<'c>(
        keys: &[(&str, &str)],
        choices: impl IntoIterator<Item = &'c Choice>,
    ) -> Self {
        let key = keys
            .iter()
            .map(|(key, _)| display_width(key))
            .max()
            .unwrap_or(0);
        let mut columns = Self { key, label: 0 };
        for choice in choices {
            // One more leaves a space after the mark of the focus.
            columns.key = columns.key.max(display_width(&key_name(choice)) + 1);
            if !choice.detail.is_empty() {
                columns.label = columns.label.max(display_width(&choice.label));
            }
        }
        columns
    }

    /// A key and what it does.
    pub(super) fn line(self, key: &str, meaning: &str) -> Line<'static> {
        let key = format!(" {key:>width$} ", width = self.key).fg(GOLD).bold();
        Line::from(vec![key, meaning.to_owned().fg(TEXT)])
    }
}

pub(super) fn key_name(choice: &Choice) -> String {
    choice.key.map(|key| key.to_string()).unwrap_or_default()
}

pub(super) struct Canvas<'a> {
    pub(super) buffer: &'a mut Buffer,
    pub(super) targets: Vec<(Rect, Input)>,
}

impl Canvas<'_> {
    pub(super) fn put(&mut self, area: Rect, widget: impl Widget) {
        widget.render(area.intersection(self.buffer.area), self.buffer);
    }

    pub(super) fn wrapped(&mut self, area: Rect, text: Span) {
        self.put(area, wrap(&text, area.width));
    }

    pub(super) fn blank(&mut self, area: Rect, style: Style) {
        self.put(area, Clear);
        self.buffer.set_style(area, style);
    }

    /// Draws a titled frame, and gives the room inside it.
    pub(super) fn panel(&mut self, area: Rect, title: &str) -> Rect {
        let mut block = Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(EDGE)
            .padding(Padding::horizontal(1));
        if !title.is_empty() {
            block = block.title(format!(" {title} ").fg(FAINT));
        }
        let inside = block.inner(area);
        self.put(area, block);
        inside
    }

    /// Draws a choice in one row: its key, its label and its detail.
    pub(super) fn choice(&mut self, area: Rect, choice: &Choice, columns: Columns) {
        // A long detail matters more than a straight column.
        let room =
            usize::from(area.width).saturating_sub(columns.key + 4 + display_width(&choice.detail));
        let label = format!("{:width$}", choice.label, width = columns.label.min(room));
        let mut line = columns.line(&key_name(choice), &label);
        if !choice.detail.is_empty() {
            line.push_span(format!("  {}", choice.detail).fg(FAINT));
        }
        self.put(area, line);
        if choice.focused {
            self.put(area, Span::raw("▸"));
            self.buffer.set_style(area, Style::new().fg(BLACK).bg(GOLD));
        } else if !choice.enabled {
            self.buffer.set_style(area, EDGE);
        }
        self.targets.push((area, Input::Choose(choice.action)));
    }

    /// Draws choices one below the other, scrolled so that the focused one is in sight.
    pub(super) fn choices<'c>(
        &mut self,
        area: Rect,
        choices: impl IntoIterator<Item = &'c Choice>,
    ) {
        let choices: Vec<&Choice> = choices.into_iter().collect();
        let focus = choices
            .iter()
            .position(|choice| choice.focused)
            .unwrap_or(0);
        let columns = Columns::of(&[], choices.iter().copied());
        let hidden = (focus + 1).saturating_sub(area.height.into());
        for (row, choice) in area.rows().zip(&choices[hidden.min(choices.len())..]) {
            self.choice(row, choice, columns);
        }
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
