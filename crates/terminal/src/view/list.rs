//! Keys and choices, one below the other.

use breadcade_arcade::{Choice, Input, Locale};
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span, Text};
use textwrap::core::display_width;

use super::canvas::{Canvas, wrap};
use super::theme::{BLACK, EDGE, FAINT, GOLD, TEXT};

/// A line of a list: a choice, or a key that is only explained.
struct Item<'a> {
    key: String,
    label: &'a str,
    choice: Option<&'a Choice>,
}

impl Item<'_> {
    fn detail(&self) -> &str {
        self.choice.map_or("", |choice| &choice.detail)
    }
}

pub(super) struct List<'a>(Vec<Item<'a>>);

impl<'a> List<'a> {
    pub(super) fn of(locale: Locale, choices: impl IntoIterator<Item = &'a Choice>) -> Self {
        Self::with_keys(locale, &[], choices)
    }

    /// Further `keys` and their meanings, from the table of games, come first.
    pub(super) fn with_keys(
        locale: Locale,
        keys: &[(&'static str, &'static str)],
        choices: impl IntoIterator<Item = &'a Choice>,
    ) -> Self {
        let keys = keys.iter().map(|&(key, meaning)| Item {
            key: locale.translate(key).to_owned(),
            label: locale.translate(meaning),
            choice: None,
        });
        let choices = choices.into_iter().map(|choice| Item {
            key: key_name(locale, choice),
            label: &choice.label,
            choice: Some(choice),
        });
        Self(keys.chain(choices).collect())
    }

    /// Leaves the first half, and returns the second.
    pub(super) fn split(&mut self) -> Self {
        Self(self.0.split_off(self.0.len().div_ceil(2)))
    }

    /// The width in which every item has one row.
    pub(super) fn width(&self) -> u16 {
        let widths = self.texts(u16::MAX).map(|text| text.width());
        widths.max().unwrap_or(0) as u16
    }

    pub(super) fn height(&self, width: u16) -> u16 {
        self.texts(width).map(|text| text.height() as u16).sum()
    }

    /// Each item's key, label and detail. A detail that has no room beside its label goes under it.
    fn texts(&self, width: u16) -> impl Iterator<Item = Text<'static>> {
        let items = || self.0.iter();
        // One more leaves a space after the mark of the focus.
        let keys =
            items().map(|item| display_width(&item.key) + usize::from(item.choice.is_some()));
        let keys = keys.max().unwrap_or(0);
        let labels = items().filter(|item| !item.detail().is_empty());
        let labels = labels.map(|item| display_width(item.label)).max();
        let room = usize::from(width).saturating_sub(keys + 2);
        items().map(move |item| {
            let key = format!(" {:>keys$} ", item.key).fg(GOLD).bold();
            let mut text = Text::from(Line::from(vec![key, item.label.to_owned().fg(TEXT)]));
            let (label, detail) = (display_width(item.label), item.detail());
            match room.checked_sub(label + 2 + display_width(detail)) {
                _ if detail.is_empty() => {}
                // A long detail matters more than a straight column.
                Some(spare) => {
                    let gap = 2 + spare.min(labels.unwrap_or(label) - label);
                    text.push_span(format!("{:gap$}{detail}", "").fg(FAINT));
                }
                None => {
                    for row in wrap(&detail.into(), room as u16) {
                        text.push_line(format!(" {:keys$} {row}", "").fg(FAINT));
                    }
                }
            }
            text
        })
    }

    /// Draws it, scrolled so that the focused choice is in sight.
    pub(super) fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let texts = Vec::from_iter(self.texts(area.width));
        let is_focused = |item: &Item| item.choice.is_some_and(|choice| choice.focused);
        let focus = self.0.iter().position(is_focused).unwrap_or(0);
        let rows_from = |first| texts[first..=focus].iter().map(Text::height).sum::<usize>();
        let hidden = (0..focus).take_while(|&first| rows_from(first) > area.height.into());
        let mut y = area.y;
        for (item, text) in self.0.iter().zip(&texts).skip(hidden.count()) {
            let place = Rect::new(area.x, y, area.width, text.height() as u16);
            y = place.bottom();
            let place = place.intersection(area);
            canvas.label(place, text.clone());
            if let Some(choice) = item.choice {
                mark(canvas, place, choice);
            }
        }
    }
}

fn mark(canvas: &mut Canvas, place: Rect, choice: &Choice) {
    if choice.focused {
        canvas.put(place, Span::raw("▸"));
        (canvas.buffer).set_style(place, Style::new().fg(BLACK).bg(GOLD));
    } else if !choice.enabled {
        canvas.buffer.set_style(place, EDGE);
    }
    canvas.targets.push((place, Input::Choose(choice.action)));
}

pub(super) fn key_name(locale: Locale, choice: &Choice) -> String {
    let name = choice.key.map(|key| key.to_string()).unwrap_or_default();
    locale.translate(&name).to_owned()
}
