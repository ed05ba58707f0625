//! What the board's news does. It waits its turn, so that nothing is told before it is seen.

use std::time::Duration;

use breadcade_client::{Dialect, Event, GameView, Name, Request, Step};

use super::name::NameField;
use super::pages::slot_number;
use super::state::{Activity, Awaited, Condition, Contact, Destination};
use super::state::{Placing, Question, SlotContents};
use super::{Grid, Match3Session, Mode, Page, Slot};
use crate::{Host, Tone};

impl Match3Session {
    /// Talks to the board and acts on the news whose turn has come. Returns when to talk again.
    pub(super) fn listen(&mut self, host: &mut dyn Host) -> Option<Duration> {
        if (self.board.as_mut()).is_some_and(|board| board.catch_up(host)) {
            // The slot that held this game may hold another by now.
            self.known.saved = None;
            self.read_records();
        }
        loop {
            let due = self.pump(host);
            if self.is_in_a_hurry() {
                self.animation.set(self.now, self.grid().clone());
            }
            let free_at = self.animation.free_at();
            if let Some((came, event)) = self.known.backlog.pop_front_if(|_| free_at <= self.now) {
                self.react(host, came.max(free_at), event);
            } else if !self.go_on_after_move(host) {
                return due;
            }
        }
    }

    fn pump(&mut self, host: &mut dyn Host) -> Option<Duration> {
        let board = self.board.as_mut()?;
        let due = board.pump(host, self.now);
        let news = std::iter::from_fn(|| board.client.next_event());
        (self.known.backlog).extend(news.map(|event| (self.now, event)));
        due
    }

    fn react(&mut self, host: &mut dyn Host, at: Duration, event: Event) {
        let known = &mut self.known;
        match event {
            Event::Connected(dialect) => self.greet(dialect),
            Event::Silent | Event::Lost => self.lose_board(),
            Event::Restarted => self.lose_game(),
            Event::Frame { step, grid } => self.animate(at, step, grid),
            Event::Refused(a, b) => {
                if known.awaited == Awaited::Move {
                    known.awaited = Awaited::Nothing;
                }
                self.animation.refuse(at, a, b);
            }
            Event::Game(game) => self.show(at, game),
            Event::GridInDoubt if known.condition == Condition::Sound => {
                known.condition = Condition::InDoubt;
            }
            Event::Hint(swap) => self.selection.show_hint(at, swap),
            Event::SlotName { slot, name } => {
                known.slots[slot as usize] = name.map_or(SlotContents::Empty, SlotContents::GameOf);
            }
            Event::Unsupported(Request::SlotName(slot)) => {
                known.slots[slot as usize] = SlotContents::Unknown;
            }
            Event::Leaderboard { mode, leaders } => {
                known.leaderboards[mode as usize] = Some(leaders);
            }
            Event::NewerStore(version) => known.newer_store = Some(version),
            Event::Saved { slot, done } => self.saved(slot, done),
            Event::Loaded { slot, name } => self.loaded(slot, name),
            Event::NotRecorded => known.awaited = Awaited::FailedPlacing,
            Event::Over { score, rank } => self.end_game(host, score, rank),
            _ => {}
        }
    }

    fn greet(&mut self, dialect: Dialect) {
        self.notice = None;
        let before = std::mem::replace(&mut self.known.contact, Contact::Answering(dialect));
        if before.dialect().is_some() {
            self.tell(Tone::Good, "The board is back.");
        } else {
            // A board cannot be asked for its name, and may hold a game to resume.
            self.send_name();
            if self.page == Page::Boards {
                self.page = Page::Menu;
            }
        }
        self.read_records();
        self.request(Request::Game);
    }

    fn read_records(&mut self) {
        self.known.newer_store = None;
        for mode in Mode::ALL {
            self.request(Request::Leaderboard(mode));
        }
        for slot in Slot::ALL {
            self.request(Request::SlotName(slot));
        }
    }

    /// The client has dropped what was asked, so nothing that waits for an answer will get one.
    fn lose_board(&mut self) {
        let known = &mut self.known;
        known.contact = known
            .contact
            .dialect()
            .map_or(Contact::Silent, Contact::Lost);
        (known.awaited, self.notice) = (Awaited::Nothing, None);
        self.quit |= std::mem::take(&mut self.activity).destination() == Some(&Destination::Quit);
    }

    /// A restart is no news to a player who had no game, or has asked for another.
    fn lose_game(&mut self) {
        let is_replaced = matches!(self.known.awaited, Awaited::Deal | Awaited::Load);
        if !is_replaced && (self.page == Page::Play || self.is_in_play()) {
            (self.known.condition, self.known.awaited) = (Condition::Restarted, Awaited::Nothing);
            (self.activity, self.notice) = (Activity::Answering(Question::Restarted), None);
        }
    }

    fn animate(&mut self, at: Duration, step: Step, grid: Grid) {
        self.selection.forget(at);
        match step {
            Step::Swap(a, b) => self.animation.swap(at, a, b, grid),
            Step::Clear { points, .. } => {
                self.known.score += u32::from(points);
                self.animation.clear(at, points.into(), grid);
            }
            Step::Fall => {
                let mut frames = vec![grid];
                let is_fall = |(_, event): &mut _| {
                    matches!(
                        event,
                        Event::Frame {
                            step: Step::Fall,
                            ..
                        }
                    )
                };
                while let Some((_, Event::Frame { grid, .. })) =
                    self.known.backlog.pop_front_if(is_fall)
                {
                    frames.push(grid);
                }
                self.animation.fall(at, frames);
            }
            _ => self.animation.set(at, grid),
        }
    }

    fn show(&mut self, at: Duration, game: GameView) {
        if game.grid != *self.grid() {
            self.selection.forget(at);
        }
        self.selection.stir(at);
        let (awaited, known) = (self.known.awaited, &mut self.known);
        if matches!(awaited, Awaited::Deal | Awaited::Load) {
            known.condition = Condition::Sound;
            self.animation.deal(at, game.grid.clone());
        } else {
            self.animation.set(at, game.grid.clone());
        }
        match awaited {
            Awaited::Load => known.saved = Some(game.clone()),
            // The player has taken up the game that the restart dealt.
            Awaited::Move if known.condition == Condition::Restarted => {
                known.condition = Condition::Sound;
            }
            _ => {}
        }
        known.awaited = match awaited {
            Awaited::Load | Awaited::Move if game.over => Awaited::Placing,
            Awaited::Deal | Awaited::Load | Awaited::Move => Awaited::Nothing,
            other => other,
        };
        (known.score, known.game) = (game.score, game);
        if self.is_typing() && !self.can_rename() {
            self.activity.close();
        }
    }

    fn saved(&mut self, slot: Slot, done: bool) {
        if self.known.condition == Condition::Restarted {
            return;
        }
        let (number, trouble) = (slot_number(slot), self.storage_trouble());
        if !done || trouble.is_some() {
            if self.activity.destination().is_some() {
                self.activity = Activity::OnPage;
            }
            let why = trouble.map_or(". Try again".to_owned(), |cause| format!(": {cause}"));
            return self.tell(
                Tone::Bad,
                format!("The board could not save to slot {number}{why}."),
            );
        }
        let known = &mut self.known;
        (known.saved, known.condition) = (Some(known.game.clone()), Condition::Sound);
        if known.slots[slot as usize] == SlotContents::Unknown {
            known.slots[slot as usize] = SlotContents::GameOf(known.player.or_unnamed());
        }
        self.tell(Tone::Good, format!("Saved in slot {number}."));
        if self.activity.destination().is_some() {
            self.finish();
        }
    }

    fn loaded(&mut self, slot: Slot, name: Option<Name>) {
        let Some(name) = name else {
            self.known.slots[slot as usize] = SlotContents::Empty;
            self.known.awaited = Awaited::Nothing;
            return self.tell(Tone::Bad, format!("Slot {} is empty.", slot_number(slot)));
        };
        (self.name, self.known.player) = (NameField::new(name.as_str()), name);
        self.await_game(Awaited::Load);
    }

    fn end_game(&mut self, host: &mut dyn Host, score: u32, rank: Option<usize>) {
        // A classic board's game can end twice, by a dead end and a finish, and be left by now.
        if matches!(self.known.awaited, Awaited::Deal | Awaited::Load) {
            return;
        }
        let awaited = std::mem::take(&mut self.known.awaited);
        // The finish has met a restart, so it was not the player's game that ended.
        if self.known.condition == Condition::Restarted && score == 0 {
            return;
        }
        // A classic board may have dealt afresh by now.
        self.known.score = score;
        let placing = match rank {
            Some(rank) => Placing::Rank(rank),
            None if awaited == Awaited::FailedPlacing => Placing::NotStored,
            None if self.leaderboard(self.mode()).is_none() => Placing::NoLeaderboard,
            None => Placing::TooLow,
        };
        match self.activity.destination() {
            // A player on the way out is stopped only for a score that is lost.
            Some(to) if *to != Destination::ShutDown && placing != Placing::NotStored => {
                let standing = self.standing(placing);
                self.tell(
                    Tone::Good,
                    format!("The last game ended with {score} points. {standing}"),
                );
                self.arrive(host);
            }
            _ => self.activity = Activity::Answering(Question::GameOver { score, placing }),
        }
    }
}
