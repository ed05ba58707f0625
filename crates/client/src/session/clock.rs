//! The clock of a Blitz game. The board keeps the time; the client stops it while it mends its own
//! copy of the game, so that a bad line costs the player little.

use std::time::Duration;

use breadcade_match3::wire::{Command, Request, Status};

use super::Session;
use crate::queues::Lost;
use crate::reply::Reply;
use crate::{Event, GameView};

/// The board is asked so long after its time should be up, if it has not said so by then.
const GRACE: Duration = Duration::from_millis(200);

pub(super) struct Clock {
    /// What the owner wants. Nobody is playing a game that the client only finds on the board.
    pub(super) paused: bool,
    /// Whether the board is known to have let its clock go.
    pub(super) is_running: bool,
    /// Whether the clock has to be set as the owner wants it, and reported.
    pub(super) is_stale: bool,
    /// When the end of the game is overdue.
    pub(super) overdue_at: Option<Duration>,
}

impl Clock {
    pub(super) const FOUND: Self = Self {
        paused: true,
        is_running: false,
        is_stale: false,
        overdue_at: None,
    };

    /// Notes that the board's clock may have stopped.
    pub(super) fn doubt(&mut self) {
        (self.is_running, self.is_stale, self.overdue_at) = (false, true, None);
    }
}

/// Whether all that has happened between the two is that the time ran out.
pub(super) fn is_time_up(before: &GameView, after: &GameView) -> bool {
    let ended = GameView {
        over: true,
        ..before.clone()
    };
    before.blitz && !before.over && *after == ended
}

impl Session {
    /// Whether the game that was last reported is a Blitz game in play.
    pub(super) fn is_timed(&self) -> bool {
        (self.game.as_ref()).is_some_and(|game| game.blitz && !game.over)
    }

    pub(super) async fn pause(&mut self, paused: bool) -> Result<(), Lost> {
        self.clock.paused = paused;
        self.known_game().await?;
        self.report_clock().await
    }

    /// Stops the board's clock, if it has one, until the client is idle or makes a move.
    pub(super) async fn hold_clock(&mut self) -> Result<(), Lost> {
        self.clock.doubt();
        self.send_pause(true).await.map(drop)
    }

    /// Has the board's clock do what the owner wants. Says whether it has a Blitz game in play.
    pub(super) async fn set_clock(&mut self) -> Result<bool, Lost> {
        let paused = self.clock.paused;
        let is_in_play = self.clock.is_running && !paused || self.send_pause(paused).await?;
        self.clock.is_running = is_in_play && !paused;
        Ok(is_in_play)
    }

    async fn send_pause(&mut self, paused: bool) -> Result<bool, Lost> {
        let status = self.ask(Request::Pause(paused), |reply| {
            reply.status_of(Command::PAUSE)
        });
        Ok(status.await? == Status::Done)
    }

    /// What is left on the clock, unless the board's game has none.
    pub(super) async fn read_clock(&mut self) -> Result<Option<Duration>, Lost> {
        self.ask(Request::TimeLeft, |reply| match reply {
            Reply::TimeLeft(left) => Some(Some(left)),
            _ => reply.status_of(Command::TIME_LEFT).map(|_| None),
        })
        .await
    }

    pub(super) async fn report_clock(&mut self) -> Result<(), Lost> {
        (self.clock.is_stale, self.clock.overdue_at) = (false, None);
        if !self.is_timed() {
            return Ok(());
        }
        if self.set_clock().await?
            && let Some(left) = self.read_clock().await?
        {
            let paused = self.clock.paused;
            self.clock.overdue_at = (!paused).then(|| self.queues.now() + left + GRACE);
            self.tell(Event::Clock { left, paused });
        } else {
            self.doubt_game();
        }
        Ok(())
    }
}
