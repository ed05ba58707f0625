//! What each page and each dialog says and offers.

use breadcade_client::Request;

use super::{Cell, Match3Session, Mode, Page, Question, Slot, mode_name};
use crate::choice::printable;
use crate::{Action, Choice, Dialog};

pub(super) fn slot_number(slot: Slot) -> usize {
    slot as usize + 1
}

pub(super) fn standing(rank: Option<usize>) -> String {
    match rank {
        Some(rank) => format!("Rank {} on the leaderboard!", rank + 1),
        None => "No new place on the leaderboard.".to_owned(),
    }
}

impl Match3Session {
    /// The page's own choices, for a front end that draws the page under a dialog.
    pub fn covered_choices(&self) -> Vec<Choice> {
        self.page_choices()
            .into_iter()
            .map(|choice| choice.enabled(false))
            .collect()
    }

    pub(crate) fn choices(&self) -> Vec<Choice> {
        match self.question {
            _ if self.is_cut_off() => vec![
                Choice::lettered(Action::Boards, "Use another board", 'b'),
                Choice::lobby(),
            ],
            Some(question) => self.answers(question),
            // The board is still putting the last game away.
            None if self.departure.is_some() => self.covered_choices(),
            None => self.page_choices(),
        }
    }

    pub(crate) fn dialog(&self) -> Option<Dialog> {
        let dialog = |title, text: &str| Dialog {
            title,
            score: None,
            text: printable(text),
        };
        if let Some(line) = self.line.as_ref().filter(|_| self.is_cut_off()) {
            return Some(dialog(
                "Board lost",
                &format!("Waiting, because {}.", line.silence()),
            ));
        }
        Some(match self.question? {
            Question::Paused => dialog("Paused", "The gems are hidden until you go on."),
            Question::WhichSlot => dialog("Save", "Which slot?"),
            Question::Finish => dialog("Finish?", "The game ends here, and its score is recorded."),
            Question::SaveBeforeLeaving => dialog(
                "Save first?",
                &format!(
                    "Leaving ends this game, and records its {} points.",
                    self.score()
                ),
            ),
            Question::Overwrite(slot) => dialog(
                "Overwrite?",
                &format!(
                    "Slot {} holds a game of {}.",
                    slot_number(slot),
                    self.slot_name(slot)
                ),
            ),
            Question::GameOver { score, rank } => Dialog {
                score: Some(score),
                ..dialog("Game over", &standing(rank))
            },
        })
    }

    pub(crate) fn describe(&self) -> Vec<String> {
        match self.page {
            Page::Boards => Vec::new(),
            Page::Menu => Mode::ALL
                .into_iter()
                .flat_map(|mode| self.describe_leaders(mode))
                .collect(),
            Page::Play => self.describe_game(),
        }
    }

    fn describe_leaders(&self, mode: Mode) -> impl Iterator<Item = String> {
        let leaders = (1..).zip(self.leaderboard(mode).unwrap_or_default());
        leaders.map(move |(rank, leader)| {
            format!(
                "{}, rank {rank}: {}, {}",
                mode_name(mode),
                leader.name.as_str(),
                leader.score
            )
        })
    }

    fn describe_game(&self) -> Vec<String> {
        let scene = self.scene();
        let place = |cell: Cell| format!("row {}, column {}", cell.row() + 1, cell.column() + 1);
        let piece = |cell: Cell| format!("{}, {:?}", place(cell), self.grid()[cell]);
        let lines = [
            Some(format!("Score: {}", self.score())),
            self.moves_left().map(|left| format!("Moves left: {left}")),
            scene.cursor.map(|cell| format!("Cursor: {}", piece(cell))),
            scene
                .selected
                .map(|cell| format!("Picked: {}", piece(cell))),
            scene
                .hint
                .map(|[a, b]| format!("Hint: swap {} with {}", place(a), place(b))),
        ];
        lines.into_iter().flatten().collect()
    }

    fn is_cut_off(&self) -> bool {
        self.known.silent && self.page != Page::Boards
    }

    fn slot_name(&self, slot: Slot) -> &str {
        self.known.slots[slot as usize]
            .as_ref()
            .map_or("empty", |name| name.as_str())
    }

    fn slot_choice(&self, action: fn(Slot) -> Action, slot: Slot) -> Choice {
        let label = format!("Slot {}", slot_number(slot));
        Choice::numbered(action(slot), label, slot as usize).detail(self.slot_name(slot))
    }

    fn page_choices(&self) -> Vec<Choice> {
        match self.page {
            Page::Boards => self.board_choices(),
            Page::Menu => self.menu_choices(),
            Page::Play => {
                let playing = !self.known.game.over;
                vec![
                    Choice::lettered(Action::Hint, "Hint", 'h')
                        .enabled(playing && self.can(Request::Hint)),
                    Choice::lettered(Action::Pause, "Pause", 'p'),
                    Choice::lettered(Action::Save, "Save", 's'),
                    Choice::lettered(Action::Finish, "Finish", 'f'),
                    Choice::escape(Action::Menu, "Menu"),
                ]
            }
        }
    }

    fn board_choices(&self) -> Vec<Choice> {
        let mut choices = vec![
            Choice::lettered(Action::BuiltIn, "Built-in board", 'b').detail("no hardware needed"),
        ];
        for (index, port) in self.ports.iter().enumerate() {
            let mark = if port.likely_board {
                "likely a board: "
            } else {
                ""
            };
            let choice = Choice::numbered(
                Action::Connect(index),
                format!("Connect {}", printable(&port.name)),
                index,
            );
            choices.push(choice.detail(format!("{mark}{}", printable(&port.description))));
        }
        let found = if self.ports.is_empty() {
            "no serial port found"
        } else {
            ""
        };
        choices.push(Choice::lettered(Action::Refresh, "Refresh", 'r').detail(found));
        choices.push(if self.can(Request::Game) {
            Choice::escape(Action::Menu, "Menu")
        } else {
            Choice::lobby()
        });
        choices
    }

    fn menu_choices(&self) -> Vec<Choice> {
        let new_game = |mode, label, key, detail| {
            Choice::lettered(Action::NewGame(mode), label, key)
                .detail(detail)
                .enabled(self.can(Request::NewGame(mode)))
        };
        let resume = Choice::lettered(Action::Resume, "Resume", 'r')
            .detail(format!("{} points", self.score()));
        let mut choices = Vec::from_iter(self.is_in_play().then_some(resume));
        choices.push(new_game(
            Mode::Endless,
            "New game",
            'n',
            "until no move is left",
        ));
        choices.push(new_game(
            Mode::ThirtyMoves,
            "New 30-move game",
            't',
            "a quick one",
        ));
        choices.extend(Slot::ALL.map(|slot| {
            self.slot_choice(Action::Load, slot)
                .enabled(self.known.slots[slot as usize].is_some())
        }));
        choices.push(Choice::lettered(Action::Boards, "Board", 'b').detail(self.board_name()));
        choices.push(Choice::lobby());
        // Last, so that it is one step up from the first.
        choices.push(Choice::lettered(Action::Type, "Name", 'e').detail(self.name()));
        choices
    }

    fn answers(&self, question: Question) -> Vec<Choice> {
        let cancel = |label| Choice::escape(Action::Cancel, label);
        match question {
            Question::Paused => vec![
                Choice::lettered(Action::Resume, "Go on", 'p'),
                Choice::escape(Action::Menu, "Menu"),
            ],
            Question::WhichSlot => Slot::ALL
                .into_iter()
                .map(|slot| self.slot_choice(Action::SaveTo, slot))
                .chain([cancel("Cancel")])
                .collect(),
            Question::Overwrite(_) => vec![
                cancel("Keep it"),
                Choice::lettered(Action::Confirm, "Overwrite", 'y'),
            ],
            Question::Finish => vec![
                Choice::lettered(Action::Confirm, "Finish now", 'y'),
                cancel("Keep playing"),
            ],
            Question::SaveBeforeLeaving => vec![
                Choice::lettered(Action::Save, "Save it", 's'),
                Choice::lettered(Action::Confirm, "Don't save", 'd'),
                cancel("Cancel"),
            ],
            Question::GameOver { .. } => {
                vec![
                    Choice::lettered(Action::NewGame(self.mode()), "Play again", 'n'),
                    Choice::escape(Action::Menu, "Menu"),
                ]
            }
        }
    }
}
