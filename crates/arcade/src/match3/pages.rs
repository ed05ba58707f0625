//! What each page says and offers.

use breadcade_client::Request;
use breadcade_match3::StoreError;

use super::state::{Awaited, Condition, SlotContents};
use super::{Cell, Match3Session, Mode, NAME_PLACEHOLDER, Page, Slot, mode_name};
use crate::choice::printable;
use crate::{Action, Choice, Notice, Tone};

pub(super) fn slot_number(slot: Slot) -> usize {
    slot as usize + 1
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
        match self.answers() {
            Some(answers) => answers,
            // The board is still putting the last game away, or fetching the next.
            None if self.activity.destination().is_some() => self.covered_choices(),
            None if self.known.awaited == Awaited::Load => self.covered_choices(),
            None => self.page_choices(),
        }
    }

    /// Bad news of the moment comes first, then what is wrong for longer, then good news.
    pub(crate) fn notice(&self) -> Option<Notice> {
        let lasting = || Some(Notice::new(Tone::Bad, self.lasting_trouble()?));
        let bad = self.notice.clone().filter(|news| news.tone == Tone::Bad);
        bad.or_else(lasting).or_else(|| self.notice.clone())
    }

    fn lasting_trouble(&self) -> Option<String> {
        match self.known.condition {
            _ if self.page == Page::Boards => {
                let board = self.board.as_ref()?;
                self.known.contact.is_out().then(|| board.silence())
            }
            Condition::Restarted => Some(
                "The board has restarted, and dealt a new game. The slots are as they were."
                    .to_owned(),
            ),
            Condition::InDoubt if self.is_in_play() => Some(
                "Part of a move was lost, so some gems may be wrong. Saving puts them right."
                    .to_owned(),
            ),
            _ => Some(format!(
                "Nothing can be stored: {}",
                self.storage_trouble()?
            )),
        }
    }

    /// Why the board takes no save and no score, if that is known.
    pub(super) fn storage_trouble(&self) -> Option<String> {
        match self.known.newer_store {
            Some(version) => Some(StoreError::Newer(version).to_string()),
            None => self.board.as_ref()?.storage_trouble().map(str::to_owned),
        }
    }

    pub(crate) fn describe(&self) -> Vec<String> {
        match self.page {
            Page::Boards => Vec::new(),
            Page::Menu => Mode::ALL
                .into_iter()
                .flat_map(|mode| self.describe_leaders(mode))
                .chain(self.name_note())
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
            Some(format!("Player: {}", self.player())),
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

    pub(super) fn slot_choice(&self, action: fn(Slot) -> Action, slot: Slot) -> Choice {
        let label = format!("Slot {}", slot_number(slot));
        let contents = match &self.known.slots[slot as usize] {
            SlotContents::NotYetRead => "...",
            SlotContents::Empty => "empty",
            SlotContents::GameOf(name) => name.as_str(),
            SlotContents::Unknown => "may hold a game",
        };
        Choice::numbered(action(slot), label, slot as usize).detail(contents)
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
                    Choice::lettered(Action::Save, "Save", 's')
                        .enabled(self.known.condition != Condition::Restarted),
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
            let contents = self.known.slots[slot as usize];
            self.slot_choice(Action::Load, slot).enabled(matches!(
                contents,
                SlotContents::GameOf(_) | SlotContents::Unknown
            ))
        }));
        choices.push(Choice::lettered(Action::Boards, "Board", 'b').detail(self.board_name()));
        choices.push(Choice::lobby());
        // Last, so that it is one step up from the first.
        let name = Some(self.name()).filter(|name| !name.is_empty());
        choices.push(
            Choice::lettered(Action::Type, "Name", 'e')
                .detail(name.unwrap_or(if self.can_rename() {
                    NAME_PLACEHOLDER
                } else {
                    self.player()
                }))
                .enabled(self.can_rename()),
        );
        choices
    }
}
