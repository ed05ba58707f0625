//! What the board's news does. It waits its turn, so that nothing is told before it is seen.

use std::time::Duration;

use breadcade_client::{Dialect, Event, Game, Request, Step};

use super::offers::{slot_number, standing};
use super::{Arrival, Departure, Grid, Match3Session, Mode, Page, Question, Slot};
use crate::{Host, Notice, Tone};

impl Match3Session {
    /// Talks to the board and acts on the news whose turn has come. Returns when to talk again.
    pub(super) fn listen(&mut self, host: &mut dyn Host) -> Option<Duration> {
        loop {
            let line = self.line.as_mut()?;
            let due = line.pump(host, self.now);
            let news = std::iter::from_fn(|| line.client.next_event());
            self.known
                .backlog
                .extend(news.map(|event| (self.now, event)));

            let free_at = self.stage.free_at();
            let Some((came, event)) = self.known.backlog.pop_front_if(|_| free_at <= self.now)
            else {
                return due;
            };
            self.react(host, came.max(free_at), event);
        }
    }

    /// Cuts the animation short, so that what is known is what the board holds.
    pub(super) fn skip_ahead(&mut self, host: &mut dyn Host) {
        loop {
            self.stage.set(self.now, self.stage.grid().clone());
            self.listen(host);
            if self.known.backlog.is_empty() {
                return;
            }
        }
    }

    fn react(&mut self, host: &mut dyn Host, at: Duration, event: Event) {
        self.known.swapping &= !matches!(event, Event::Game(_) | Event::Refused(..) | Event::Lost);
        match event {
            Event::Connected(dialect) => self.greet(dialect),
            Event::Silent | Event::Lost => self.lose_board(),
            Event::Frame { step, grid } => self.animate(at, step, grid),
            Event::Refused(a, b) => self.stage.refuse(at, a, b),
            Event::Game(game) => self.show(at, game),
            Event::Hint(swap) => self.hand.show_hint(at, swap),
            Event::SlotName { slot, name } => self.known.slots[slot as usize] = name,
            Event::Leaderboard { mode, leaders } => {
                self.known.leaderboards[mode as usize] = Some(leaders)
            }
            Event::Saved { slot, done } => self.saved(slot, done),
            Event::Loaded {
                name: Some(name), ..
            } => {
                (self.name.text, self.renamed) = (name.as_str().to_owned(), false);
                self.await_game(Arrival::Loaded);
            }
            Event::Loaded { slot, name: None } => {
                self.known.slots[slot as usize] = None;
                self.tell(Tone::Bad, format!("Slot {} is empty.", slot_number(slot)));
            }
            Event::Over { score, rank } if self.departure.is_some() => {
                self.question = None;
                self.tell(
                    Tone::Good,
                    format!(
                        "The last game ended with {score} points. {}",
                        standing(rank)
                    ),
                );
                self.go_on(host);
            }
            Event::Over { score, rank } => self.question = Some(Question::GameOver { score, rank }),
            _ => {}
        }
    }

    fn tell(&mut self, tone: Tone, text: String) {
        self.notice = Some(Notice::new(tone, text));
    }

    fn greet(&mut self, dialect: Dialect) {
        self.known.silent = false;
        self.notice = None;
        if self.known.dialect.replace(dialect).is_some() {
            self.tell(Tone::Good, "The board is back.".to_owned());
        } else if self.page == Page::Boards {
            self.page = Page::Menu;
        }
        for mode in Mode::ALL {
            self.request(Request::Leaderboard(mode));
        }
        for slot in Slot::ALL {
            self.request(Request::SlotName(slot));
        }
        self.request(Request::Game);
    }

    /// The client has dropped what was asked, so nothing that waits for an answer will get one.
    fn lose_board(&mut self) {
        self.known.silent = true;
        self.quit |= self.departure.take() == Some(Departure::Quit);
        (self.question, self.notice, self.arrival) = (None, None, None);
        self.name.open = false;
    }

    fn animate(&mut self, at: Duration, step: Step, grid: Grid) {
        self.hand.forget(at);
        match step {
            Step::Swap(a, b) => self.stage.swap(at, a, b, grid),
            Step::Clear { points, .. } => {
                self.known.score += u32::from(points);
                self.stage.clear(at, points.into(), grid);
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
                self.stage.fall(at, frames);
            }
            _ => self.stage.set(at, grid),
        }
    }

    fn show(&mut self, at: Duration, game: Game) {
        if game.grid != *self.stage.grid() {
            self.hand.forget(at);
        }
        self.hand.stir(at);
        let arrival = self.arrival.take();
        // A classic board may also deal afresh when a game is finished.
        let ours = self.known.dialect == Some(Dialect::Breadcade);
        if ours && arrival.is_none() && self.is_in_play() && game.score == 0 {
            self.tell(
                Tone::Bad,
                "The board has restarted, and dealt a new game.".to_owned(),
            );
        }
        match arrival {
            Some(_) => self.stage.deal(at, game.grid.clone()),
            None => self.stage.set(at, game.grid.clone()),
        }
        if arrival == Some(Arrival::Loaded) {
            self.known.saved = Some(game.clone());
        }
        (self.known.score, self.known.game) = (game.score, game);
    }

    fn saved(&mut self, slot: Slot, done: bool) {
        let number = slot_number(slot);
        if !done {
            self.departure = None;
            return self.tell(
                Tone::Bad,
                format!("The board could not save to slot {number}. Try again."),
            );
        }
        self.known.saved = Some(self.known.game.clone());
        self.tell(Tone::Good, format!("Saved in slot {number}."));
        if self.departure.is_some() {
            self.request(Request::Finish);
        }
    }
}
