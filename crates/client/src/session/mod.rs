//! The conversation with a board: finding it, serving requests, and finding it again.

mod exchange;
mod game;
mod records;
mod swap;

use std::convert::Infallible;
use std::time::Duration;

use breadcade_match3::wire::{self, Command, Status};
use breadcade_match3::{Cell, Name};

use crate::line::{Line, Lost};
use crate::reply::{Heard, Reply};
use crate::{Dialect, Event, Game, Request};
use exchange::{PATIENCE, QUIET};

/// How often a board that has been given up on is called.
const CALL_EVERY: Duration = Duration::from_secs(1);

pub(crate) struct Session {
    line: Line,
    dialect: Dialect,
    /// The game as last reported to the owner.
    game: Option<Game>,
    name: Option<Name>,
    pace: Option<u8>,
    /// Whether every reply to earlier requests is known to have come in.
    in_step: bool,
    last_fence: Cell,
    /// When the board last sent a packet, or the request under way began.
    last_sign_of_life: Duration,
    /// Whether `game` has to be read again.
    outdated: bool,
    /// Whether a classic board has said that no move is left. It says so once, maybe late.
    dead_end: bool,
    /// Cells to compare with a classic board while nothing else is to do: it has no checksum.
    unchecked: Vec<Cell>,
}

impl Session {
    pub(crate) fn new(line: Line) -> Self {
        Self {
            line,
            dialect: Dialect::Breadcade,
            game: None,
            name: None,
            pace: None,
            in_step: true,
            last_fence: Cell::default(),
            last_sign_of_life: Duration::ZERO,
            outdated: false,
            dead_end: false,
            unchecked: Vec::new(),
        }
    }

    pub(crate) async fn run(mut self) {
        let give_up = self.line.now() + PATIENCE;
        let mut found = false;
        while !found && self.line.now() < give_up {
            let Ok(answered) = self.call(QUIET).await else {
                break;
            };
            found = answered;
        }
        if !found {
            self.drop_requests(Event::Silent);
            self.call_until_answered().await;
        }
        loop {
            self.tell(Event::Connected(self.dialect));
            let Err(Lost) = self.serve().await;
            self.drop_requests(Event::Lost);
            self.call_until_answered().await;
        }
    }

    async fn call_until_answered(&mut self) {
        while !matches!(self.call(CALL_EVERY).await, Ok(true)) {
            self.line
                .until(|queues| {
                    queues.heard.clear();
                    (!queues.unplugged).then_some(())
                })
                .await;
        }
    }

    /// Says hello once, and learns the dialect from an answer.
    async fn call(&mut self, patience: Duration) -> Result<bool, Lost> {
        self.send(wire::Request::Hello)?;
        let deadline = self.line.now() + patience;
        while let Some(heard) = self.line.listen(deadline).await? {
            self.dialect = match heard {
                Heard::Reply(Reply::Greeting) => Dialect::Breadcade,
                Heard::Reply(Reply::Status(Command::HELLO, Status::Unknown)) => Dialect::Classic,
                _ => continue,
            };
            return Ok(true);
        }
        Ok(false)
    }

    fn drop_requests(&mut self, why: Event) {
        let mut queues = self.line.queues();
        // Settings are kept, to be sent when a board answers.
        for request in queues.requests.drain(..) {
            match request {
                Request::SetName(name) => self.name = Some(name),
                Request::SetPace(pace) => self.pace = Some(pace),
                _ => {}
            }
        }
        queues.working = false;
        queues.events.push_back(why);
    }

    async fn serve(&mut self) -> Result<Infallible, Lost> {
        self.in_step = true;
        self.dead_end &= self.is_classic();
        self.begin_work();
        self.send_settings().await?;
        if self.game.is_some() && !self.refresh().await? {
            self.carry_out(Request::Game).await?;
        }
        loop {
            let request = self.next_request().await?;
            self.begin_work();
            if self.outdated {
                self.refresh().await?;
            }
            if self.dead_end {
                self.end_classic_game().await?;
            }
            if let Some(request) = request {
                self.carry_out(request).await?;
            }
        }
    }

    fn begin_work(&mut self) {
        self.last_sign_of_life = self.line.now();
        self.line.queues().working = true;
    }

    /// Waits for the owner's next request, or gives `None` if the game needs attention first.
    async fn next_request(&mut self) -> Result<Option<Request>, Lost> {
        self.line.queues().working = false;
        loop {
            while let Some(heard) = self.heard_unasked() {
                self.in_step = false;
                self.note(heard);
            }
            let request = self.line.queues().requests.pop_front();
            if request.is_some() || self.outdated || self.dead_end {
                return Ok(request);
            }
            if let Some(cell) = self.unchecked.pop() {
                self.last_sign_of_life = self.line.now();
                self.check_cell(cell).await?;
                continue;
            }
            self.line
                .until(|queues| match queues.unplugged {
                    true => Some(Err(Lost)),
                    false if queues.heard.is_empty() && queues.requests.is_empty() => None,
                    false => Some(Ok(())),
                })
                .await?;
        }
    }

    fn heard_unasked(&self) -> Option<Heard> {
        self.line.queues().heard.pop_front()
    }

    async fn carry_out(&mut self, request: Request) -> Result<(), Lost> {
        if !self.dialect.supports(request) {
            self.tell(Event::Unsupported(request));
            return Ok(());
        }
        match request {
            Request::Game => self.read_game(&[]).await.map(|game| self.show(game)),
            Request::NewGame(mode) => self.new_game(mode).await,
            Request::Swap(a, b) => self.swap(a, b).await,
            Request::Finish => self.finish().await,
            Request::SetName(name) => self.set_name(name).await,
            Request::SetPace(pace) => self.set_pace(pace).await,
            Request::Save(slot) => self.save(slot).await,
            Request::Load(slot) => self.load(slot).await,
            Request::SlotName(slot) => self.report_slot(slot).await,
            Request::Leaderboard(mode) => self.report_leaders(mode).await.map(drop),
            Request::Hint => self.hint().await,
        }
    }

    /// Sends again what a board forgets when it restarts.
    async fn send_settings(&mut self) -> Result<(), Lost> {
        if let Some(name) = self.name {
            self.set_name(name).await?;
        }
        match self.pace {
            Some(pace) if !self.is_classic() => self.set_pace(pace).await,
            _ => Ok(()),
        }
    }

    async fn set_name(&mut self, name: Name) -> Result<(), Lost> {
        self.name = Some(name);
        // The classic firmware expects a sixth chunk, which holds the closing NUL.
        for (chunk, &text) in (0..).zip(name.chunks().iter().chain(&[[0; 3]])) {
            self.order(wire::Request::SetName { chunk, text }).await?;
        }
        Ok(())
    }

    async fn set_pace(&mut self, pace: u8) -> Result<(), Lost> {
        self.pace = Some(pace);
        self.order(wire::Request::SetPace(pace)).await
    }

    fn is_classic(&self) -> bool {
        self.dialect == Dialect::Classic
    }

    fn tell(&self, event: Event) {
        self.line.queues().events.push_back(event);
    }
}
