//! Who is playing, and when that may change.

use breadcade_client::{Name, Request};

use super::name::NameField;
use super::state::{Activity, Awaited};
use super::{Match3Session, Page};
use crate::{Host, Tone, text};

impl Match3Session {
    /// The name for the next game, in Latin letters. The board calls an empty one `Player1`.
    pub fn name(&self) -> &str {
        self.name.latin()
    }

    /// The text of the name field: in the player's own alphabet for as long as they type.
    pub fn typed_name(&self) -> &str {
        if self.is_typing() {
            self.name.typed()
        } else {
            self.name.latin()
        }
    }

    /// A line for beside the name field: how a name being typed will be stored, or why it cannot
    /// change now.
    pub fn name_note(&self) -> Option<String> {
        if self.is_typing() {
            return Some(self.name.note(self.locale));
        }
        (!self.can_rename()).then(|| text!(self.locale, "name-fixed").to_owned())
    }

    /// Whose game is on the field.
    pub fn player(&self) -> &str {
        if self.known.player.is_empty() {
            Name::UNNAMED.as_str()
        } else {
            self.known.player.as_str()
        }
    }

    /// A name changes only between games, or one saved game could fill a leaderboard.
    pub(super) fn can_rename(&self) -> bool {
        !self.is_in_play() && self.known.awaited != Awaited::Move
    }

    pub(super) fn type_name(&mut self, name: NameField) {
        (self.page, self.activity, self.name) = (Page::Menu, Activity::TypingName, name);
    }

    /// Tells the board whose game the next one is.
    pub(super) fn send_name(&mut self) {
        self.known.player = self.name.to_name();
        self.request(Request::SetName(self.known.player));
    }

    pub(super) fn remember_name(&mut self, host: &mut dyn Host) {
        let name = self.name.to_name();
        if std::mem::replace(&mut self.remembered, name) != name
            && let Err(cause) = host.keep_name(name.as_str())
        {
            self.tell(
                Tone::Bad,
                text!(self.locale, "name-not-remembered", cause = cause),
            );
        }
    }
}
