//! The list of games, and the question of the language.

use super::Arcade;
use crate::{Action, Choice, Dialog, GAMES, Locale, text};

impl Arcade {
    pub(super) fn lobby_choices(&self) -> Vec<Choice> {
        let locale = self.locale;
        let games = GAMES.iter().enumerate().map(|(index, game)| {
            Choice::numbered(Action::Open(index), game.title, index)
                .detail(locale.translate(game.tagline))
        });
        let language = Choice::lettered(Action::Languages, text!(locale, "language"), 'l');
        let quit = Choice::lettered(Action::Quit, text!(locale, "quit"), 'q');
        games
            .chain([language.detail(locale.name())])
            .chain(self.host.can_quit().then_some(quit))
            .collect()
    }

    pub(super) fn ask_language(&mut self) {
        self.is_asking_language = true;
        self.focus = Some(Action::SetLocale(self.locale));
    }

    pub(super) fn answer_language(&mut self, answer: Option<Locale>) {
        self.is_asking_language = false;
        self.focus = Some(Action::Languages);
        if let Some(locale) = answer {
            self.set_locale(locale);
        }
    }

    pub(super) fn language_dialog(&self) -> Dialog {
        Dialog {
            title: text!(self.locale, "language"),
            score: None,
            text: text!(self.locale, "language-question").to_owned(),
        }
    }

    pub(super) fn language_choices(&self) -> Vec<Choice> {
        let in_use = text!(self.locale, "language-in-use");
        let languages = Locale::ALL.iter().enumerate().map(|(index, &locale)| {
            Choice::numbered(Action::SetLocale(locale), locale.name(), index)
                .detail(if locale == self.locale { in_use } else { "" })
        });
        languages.chain([Choice::cancel(self.locale)]).collect()
    }
}
