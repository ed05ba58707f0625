//! What each request does, and how its reply begins.

use super::{PAUSES_PER_MOVE_MILLIS, Server, Task};
use crate::layout::Layout;
use crate::wire::{Command, GREETING, Marker, NO_HINT, Packet, Request, Status};
use crate::{Board, Cell, Grid, Name, SavedGame, Slot};

impl<L: Layout> Server<L> {
    pub(super) fn answer(&mut self, board: &mut impl Board, packet: Packet) -> Task {
        let command = packet.command;
        let request = match Request::from_packet(packet) {
            Ok(request) => request,
            Err(status) => return self.reply(command, 0, status),
        };
        match request {
            Request::Hello => self.reply_with(GREETING),
            Request::SetPace(millis) => {
                self.pace_millis = millis;
                self.reply(command, millis, Status::Done)
            }
            Request::NewGame(mode) => {
                self.deal(board, mode);
                self.reply(command, 0, Status::Done);
                self.dump(false)
            }
            Request::Swap(a, b) => self.swap(a, b),
            Request::Finish => Task::Finish,
            Request::GetCell(cell) => {
                self.send_cell(command, cell);
                Task::Listen
            }
            Request::GetScore => {
                self.send_score();
                Task::Listen
            }
            Request::GetBoard => {
                let status = self.verdict.map_or(Status::Done, |_| Status::GameOver);
                self.reply(command, 0, status);
                self.send_score();
                self.dump(false)
            }
            Request::Hint => self.reply_with(Packet::new(command, self.hint())),
            Request::SetName { chunk, text } => {
                self.type_name(chunk, text);
                self.reply(command, chunk, Status::Done)
            }
            Request::Save(slot) => self.save(board, slot),
            Request::Load(slot) => self.load(board, slot),
            Request::SlotName(slot) => match self.store.slot(slot) {
                Some(&SavedGame { name, .. }) => self.send_slot_name(slot, &name),
                None => self.reply(command, slot as u8, Status::Refused),
            },
            Request::Leaderboard(mode) => {
                if let Some(version) = self.store.newer_format() {
                    self.reply(Command::NEWER_STORE, version, Status::Refused);
                }
                Task::Rank(mode, 0)
            }
            Request::NewBlitz | Request::BlitzLeaderboard => {
                self.reply(command, 0, Status::Refused)
            }
            _ => self.reply(command, 0, Status::Unknown),
        }
    }

    fn reply_with(&mut self, packet: Packet) -> Task {
        self.outbox.push(packet);
        Task::Listen
    }

    /// A grid at rest has no hole, so every cell differs from an empty one.
    fn dump(&mut self, then_finish: bool) -> Task {
        self.shown = Grid::EMPTY;
        Task::Dump { then_finish }
    }

    fn swap(&mut self, a: Cell, b: Cell) -> Task {
        self.shown = self.game.grid.clone();
        if self.verdict.is_some() || !self.game.swap(a, b) {
            return self.reply(Command::SWAP, 0, Status::Refused);
        }
        self.pauses_left_millis = PAUSES_PER_MOVE_MILLIS;
        Task::Frame(Marker::Swapped)
    }

    fn hint(&self) -> [u8; 4] {
        match (self.verdict, self.game.hint()) {
            (None, Some((a, b))) => Request::Swap(a, b).to_packet().data,
            _ => NO_HINT,
        }
    }

    fn type_name(&mut self, chunk: u8, text: [u8; 3]) {
        if chunk == 0 {
            self.typed_name = [0; _];
        }
        let (chunks, _) = self.typed_name.as_chunks_mut();
        if let Some(place) = chunks.get_mut(usize::from(chunk)) {
            *place = text;
        }
    }

    fn save(&mut self, board: &mut impl Board, slot: Slot) -> Task {
        let saved = SavedGame {
            name: self.name(),
            game: self.game.clone(),
        };
        let kept = self.store.save(board.flash(), slot, saved);
        let status = kept.map_or(Status::Refused, |()| Status::Done);
        self.reply(Command::SAVE, slot as u8, status)
    }

    fn load(&mut self, board: &mut impl Board, slot: Slot) -> Task {
        let Some(&SavedGame { name, ref game }) = self.store.slot(slot) else {
            return self.reply(Command::LOAD, slot as u8, Status::Refused);
        };
        self.game = game.clone();
        self.verdict = None;
        self.typed_name = *name.padded();
        self.stir(board);
        self.reply(Command::LOAD, slot as u8, Status::Done);
        self.send_slot_name(slot, &name);
        self.send_score();
        self.dump(self.game.hint().is_none())
    }

    fn send_slot_name(&mut self, slot: Slot, name: &Name) -> Task {
        self.send_name(&Command::SLOT_NAME_CHUNKS, slot as u8, name);
        self.reply(Command::SLOT_NAME, slot as u8, Status::Done)
    }
}
