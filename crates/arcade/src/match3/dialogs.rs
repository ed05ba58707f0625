//! What each dialog says, and its answers.

use super::pages::slot_number;
use super::state::{Condition, Destination, Placing, Question, SlotContents};
use super::{Match3Session, Page, Slot};
use crate::choice::printable;
use crate::{Action, Choice, Dialog};

/// Why there is a dialog.
enum Reason {
    BoardLost,
    Question(Question),
    /// A real board is slow enough for this to be seen.
    Quitting,
}

impl Match3Session {
    fn reason(&self) -> Option<Reason> {
        match self.activity.question() {
            _ if self.known.contact.is_out() && self.page != Page::Boards => {
                Some(Reason::BoardLost)
            }
            Some(question) => Some(Reason::Question(question)),
            None => (self.activity.destination() == Some(&Destination::Quit))
                .then_some(Reason::Quitting),
        }
    }

    pub(crate) fn dialog(&self) -> Option<Dialog> {
        let (title, text) = match self.reason()? {
            Reason::BoardLost => {
                let silence = self.board.as_ref()?.silence();
                ("Board lost", format!("Waiting, because {silence}."))
            }
            Reason::Question(question) => self.wording(question),
            Reason::Quitting => ("Leaving", "The board is recording the score.".into()),
        };
        let score = match self.activity.question() {
            Some(Question::GameOver { score, .. }) => Some(score),
            _ => None,
        };
        let text = printable(&text);
        Some(Dialog { title, score, text })
    }

    fn wording(&self, question: Question) -> (&'static str, String) {
        match question {
            Question::Paused => ("Paused", "The gems are hidden until you go on.".into()),
            Question::WhichSlot => ("Save", "Which slot?".into()),
            Question::Finish => (
                "Finish?",
                "The game ends here, and its score is recorded.".into(),
            ),
            Question::SaveBeforeLeaving => (
                "Save first?",
                format!(
                    "Leaving ends this game, and records its {} points.",
                    self.score()
                ),
            ),
            Question::Overwrite(slot) => {
                let holds = match self.known.slots[slot as usize] {
                    SlotContents::GameOf(name) => format!("holds a game of {}", name.as_str()),
                    _ => "may hold a game".to_owned(),
                };
                ("Overwrite?", format!("Slot {} {holds}.", slot_number(slot)))
            }
            Question::GameOver { placing, .. } => ("Game over", self.standing(placing)),
            Question::Restarted => (
                "Game lost",
                "The board has restarted, so the game in play is gone. Saved games are safe."
                    .into(),
            ),
        }
    }

    pub(super) fn standing(&self, placing: Placing) -> String {
        let player = self.player();
        match placing {
            Placing::Rank(rank) => format!("Rank {} on the leaderboard for {player}!", rank + 1),
            Placing::TooLow => format!("No new place on the leaderboard for {player}."),
            Placing::NoLeaderboard => {
                format!("Well played, {player}. This board has no leaderboard.")
            }
            Placing::NotStored => {
                let cause = self.storage_trouble();
                let cause = cause.as_deref().unwrap_or("the board's flash failed");
                format!("The score of {player} was not stored: {cause}.")
            }
        }
    }

    pub(super) fn answers(&self) -> Option<Vec<Choice>> {
        let cancel = |label| Choice::escape(Action::Cancel, label);
        let confirm = |label, key| Choice::lettered(Action::Confirm, label, key).destructive();
        let menu = Choice::escape(Action::Menu, "Menu");
        let slots = Slot::ALL.map(|slot| self.slot_choice(Action::SaveTo, slot));
        let question = match self.reason()? {
            Reason::BoardLost => {
                let boards = Choice::lettered(Action::Boards, "Use another board", 'b');
                return Some(vec![boards, Choice::lobby()]);
            }
            Reason::Quitting => return Some(vec![cancel("Stay")]),
            Reason::Question(question) => question,
        };
        Some(match question {
            Question::Paused => vec![Choice::lettered(Action::Resume, "Go on", 'p'), menu],
            Question::WhichSlot => slots.into_iter().chain([cancel("Cancel")]).collect(),
            // The rows stay where the list of slots had them, so a second tap lands on "Keep it".
            Question::Overwrite(slot) => {
                let mut rows = slots.map(|row| row.enabled(false));
                rows[slot as usize] = cancel("Keep it").detail(&rows[slot as usize].detail);
                rows.into_iter()
                    .chain([confirm("Overwrite", 'y')])
                    .collect()
            }
            Question::Finish => vec![confirm("Finish now", 'y'), cancel("Keep playing")],
            Question::SaveBeforeLeaving => vec![
                Choice::lettered(Action::Save, "Save it", 's')
                    .enabled(self.known.condition != Condition::Restarted),
                confirm("Don't save", 'd'),
                cancel("Cancel"),
            ],
            Question::GameOver { .. } => vec![
                Choice::lettered(Action::NewGame(self.mode()), "Play again", 'n'),
                Choice::lettered(Action::NextPlayer, "Next player", 'e'),
                menu,
            ],
            Question::Restarted => vec![menu],
        })
    }
}
