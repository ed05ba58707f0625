//! The loop that ties the rules and the store to a serial line.

mod answer;
mod queues;

use breadcade_kit::random::Rng;
use breadcade_kit::time::{Instant, Span, Tick};

use self::queues::{Inbox, Outbox};
use crate::layout::{Layout, Stm32f051};
use crate::leaderboard::Leaderboard;
use crate::wire::{Command, Marker, Packet, Status};
use crate::{Board, Cell, Entry, Game, Grid, Mode, Name, Store};

const PACE_AT_POWER_ON: u8 = 100;
/// The most that the pauses of one move add up to. The classic client gives up after 5 s.
const PAUSES_PER_MOVE_MILLIS: u16 = 3000;

/// A Match-3 board's whole program.
///
/// ```
/// use breadcade_kit::time::Span;
/// use breadcade_match3::{Board, Server};
///
/// fn run(board: &mut impl Board, sleep: impl Fn(Span)) -> ! {
///     let mut server = Server::new();
///     server.power_on(board);
///     loop {
///         sleep(server.poll(board));
///     }
/// }
/// ```
#[derive(Debug)]
pub struct Server<L = Stm32f051> {
    inbox: Inbox,
    outbox: Outbox,
    task: Task,
    store: Store<L>,
    rng: Rng,
    game: Game,
    /// The answer to a finish, once the game is over.
    verdict: Option<Status>,
    /// What the client has been told. A frame is the difference between this and the game's grid.
    shown: Grid,
    /// The name as its chunks arrived.
    typed_name: [u8; Name::LONGEST],
    pace_millis: u8,
    pauses_left_millis: u16,
}

/// What to do once the outbox is empty. A long reply is made a few packets at a time.
#[derive(Clone, Copy, Debug)]
enum Task {
    /// Answer the next request.
    Listen,
    /// Send the leaderboard, from this rank on.
    Rank(Mode, u8),
    /// Send the cells that have changed, and then this marker.
    Frame(Marker),
    /// Begin the pause after a frame.
    Rest,
    /// Pause until then, and take the move one step further.
    Cascade(Instant),
    /// Say how the move has ended.
    EndMove,
    /// Send all the cells, and then finish the game if it is a dead one just loaded.
    Dump { then_finish: bool },
    /// End the game, and send the verdict.
    Finish,
}

impl Server {
    /// A server for an STM32F051R8, which has not been powered on.
    pub const fn new() -> Self {
        Self::with_layout()
    }
}

impl<L: Layout> Server<L> {
    /// A server for any chip, which has not been powered on.
    pub const fn with_layout() -> Self {
        Self {
            inbox: Inbox::new(),
            outbox: Outbox::new(),
            task: Task::Listen,
            store: Store::UNMOUNTED,
            rng: Rng::new(0),
            game: Game::UNDEALT,
            verdict: None,
            shown: Grid::EMPTY,
            typed_name: [0; _],
            pace_millis: PACE_AT_POWER_ON,
            pauses_left_millis: 0,
        }
    }

    /// Mounts the store and deals a game, without sending anything. Call it once, first.
    pub fn power_on(&mut self, board: &mut impl Board) {
        self.store.mount_in_place(board.flash());
        self.deal(board, Mode::Endless);
    }

    /// Mounts the store again, after something else has written to the flash. The game goes on.
    pub fn remount(&mut self, board: &mut impl Board) {
        self.store.mount_in_place(board.flash());
    }

    /// The slots and leaderboards.
    pub fn store(&self) -> &Store<L> {
        &self.store
    }

    /// Does all that can be done now, and returns how long the board may sleep. It must wake
    /// sooner if bytes arrive, or if the transmitter refused a byte and has room again.
    pub fn poll(&mut self, board: &mut impl Board) -> Span {
        loop {
            let mut tick = Tick::at(board.now());
            self.inbox.fill(board, &mut tick);
            if !self.outbox.drain(board) {
                return tick.sleep();
            }
            match self.work(board, &mut tick) {
                Some(next) => self.task = next,
                None => return tick.sleep(),
            }
        }
    }

    /// Takes the task one step further and returns the next, or nothing if it has to wait.
    fn work(&mut self, board: &mut impl Board, tick: &mut Tick) -> Option<Task> {
        let task = self.task;
        Some(match task {
            Task::Listen => {
                let request = self.inbox.next()?;
                self.answer(board, request)
            }
            Task::Rank(mode, rank) => self.send_rank(mode, rank),
            Task::Frame(_) | Task::Dump { .. } if self.send_changed_cell() => task,
            Task::Frame(marker) => {
                self.outbox.push(marker.to_packet());
                Task::Rest
            }
            Task::Rest => Task::Cascade(tick.now() + self.take_pause()),
            Task::Cascade(at) if tick.reached(at) => self.cascade(),
            Task::Cascade(_) => return None,
            Task::EndMove => self.end_move(board),
            Task::Dump { then_finish } => {
                self.send_settled();
                if then_finish {
                    Task::Finish
                } else {
                    Task::Listen
                }
            }
            Task::Finish => {
                let verdict = self.finish(board);
                self.reply(Command::FINISH, 0, verdict)
            }
        })
    }

    fn stir(&mut self, board: &mut impl Board) {
        self.rng = Rng::new(self.rng.bits() ^ board.entropy());
    }

    fn deal(&mut self, board: &mut impl Board, mode: Mode) {
        self.stir(board);
        self.game = Game::deal(mode, &mut self.rng);
        self.verdict = None;
    }

    fn name(&self) -> Name {
        Name::from_bytes(&self.typed_name).or_unnamed()
    }

    fn take_pause(&mut self) -> Span {
        let millis = self.pauses_left_millis.min(self.pace_millis.into());
        self.pauses_left_millis -= millis;
        Span::millis(millis.into())
    }

    fn cascade(&mut self) -> Task {
        if self.game.fall(&mut self.rng) {
            return Task::Frame(Marker::Fell);
        }
        if let Some(wave) = self.game.clear() {
            return Task::Frame(Marker::Cleared {
                groups: wave.groups,
                points: wave.points,
            });
        }
        self.send_score();
        self.send_settled();
        Task::EndMove
    }

    fn end_move(&mut self, board: &mut impl Board) -> Task {
        if self.game.hint().is_some() {
            return self.reply(Command::SWAP, 0, Status::Done);
        }
        // A client may take "game over" to mean that the score is safe, so it is recorded first.
        self.finish(board);
        self.reply(Command::SWAP, 0, Status::GameOver);
        Task::Finish
    }

    /// Ends the game and records its score, unless that has been done.
    fn finish(&mut self, board: &mut impl Board) -> Status {
        let (mode, name, score) = (self.game.mode(), self.name(), self.game.score);
        *self.verdict.get_or_insert_with(|| {
            let entry = Entry { name, score };
            let kept = self.store.enter(board.flash(), mode, entry).is_ok();
            if kept && self.store.leaderboard(mode).contains(&entry) {
                Status::Done
            } else {
                Status::NotRanked
            }
        })
    }

    /// Sends the usual short reply, which is the end of most exchanges.
    fn reply(&mut self, command: Command, echo: u8, status: Status) -> Task {
        self.outbox
            .push(Packet::reply(command, [echo, 0, 0], status));
        Task::Listen
    }

    fn send_cell(&mut self, command: Command, cell: Cell) {
        let data = [cell.row(), cell.column(), self.game.grid[cell] as u8];
        self.outbox.push(Packet::reply(command, data, Status::Done));
    }

    /// Returns false if the client has the whole grid.
    fn send_changed_cell(&mut self) -> bool {
        let Some(cell) = Cell::all().find(|&cell| self.shown[cell] != self.game.grid[cell]) else {
            return false;
        };
        self.shown[cell] = self.game.grid[cell];
        self.send_cell(Command::CELL, cell);
        true
    }

    fn send_score(&mut self) {
        let points = self.game.score.points().to_be_bytes();
        self.outbox.push(Packet::new(Command::SCORE, points));
    }

    fn send_settled(&mut self) {
        let marker = Marker::Settled {
            moves_left: self.game.moves_left,
            checksum: self.game.grid.checksum(),
        };
        self.outbox.push(marker.to_packet());
    }

    fn send_name(&mut self, commands: &[Command], number: u8, name: &Name) {
        for (&command, &[a, b, c]) in commands.iter().zip(name.chunks()) {
            self.outbox.push(Packet::new(command, [number, a, b, c]));
        }
    }

    fn send_rank(&mut self, mode: Mode, rank: u8) -> Task {
        if usize::from(rank) == Leaderboard::RANKS {
            return self.reply(Command::LEADERBOARD, 0, Status::Done);
        }
        let leader = self.store.leaderboard(mode).get(usize::from(rank));
        let Entry { name, score } = *leader.unwrap_or(&Entry::UNUSED);
        self.send_name(&Command::LEADER_NAME_CHUNKS, rank, &name);
        let [high, middle, low] = score.to_bytes();
        self.outbox.push(Packet::new(
            Command::LEADER_SCORE,
            [rank, high, middle, low],
        ));
        Task::Rank(mode, rank + 1)
    }
}

impl Default for Server {
    fn default() -> Self {
        Self::new()
    }
}
