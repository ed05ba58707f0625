//! Reading the game in play, and beginning, saving, loading and ending one.

use breadcade_match3::wire::{Command, Marker, Request, Status};
use breadcade_match3::{Cell, Colour, Grid, Mode, Slot};

use super::Session;
use super::exchange::{Answer, TRIES};
use crate::line::Lost;
use crate::reply::Reply;
use crate::{Event, Game};

impl Session {
    /// Reads the whole game. A classic board is not asked for the cells in `dump`.
    pub(super) async fn read_game(&mut self, dump: &[Reply]) -> Result<Game, Lost> {
        if self.is_classic() {
            return self.read_classic_game(dump).await;
        }
        self.outdated = false;
        self.gather(Request::GetBoard, Reply::is_settled, assemble_game)
            .await
    }

    async fn read_classic_game(&mut self, mut dump: &[Reply]) -> Result<Game, Lost> {
        for _ in 0..TRIES {
            self.outdated = false;
            self.unchecked.clear();
            let mut game = Game::default();
            for cell in Cell::all() {
                game.grid[cell] = match colour_in(dump, cell) {
                    Some(colour) => colour,
                    None => self.read_cell(cell).await?,
                };
            }
            game.score = self.read_score().await?;
            // It cannot be asked whether the game is over.
            game.over = (self.game.as_ref()).is_some_and(|old| old.over && old.grid == game.grid);
            if !self.outdated {
                return Ok(game);
            }
            dump = &[];
        }
        Err(Lost)
    }

    async fn read_cell(&mut self, cell: Cell) -> Result<Colour, Lost> {
        self.ask(Request::GetCell(cell), |reply| match reply {
            Reply::Probed(echo, colour) if echo == cell => Some(colour),
            _ => None,
        })
        .await
    }

    pub(super) async fn read_score(&mut self) -> Result<u32, Lost> {
        self.ask(Request::GetScore, score_in).await
    }

    pub(super) async fn check_cell(&mut self, cell: Cell) -> Result<(), Lost> {
        let colour = self.read_cell(cell).await?;
        self.outdated |= (self.game.as_ref()).is_some_and(|game| game.grid[cell] != colour);
        Ok(())
    }

    /// Has the game compared with the board's before long.
    pub(super) fn doubt_game(&mut self) {
        if self.is_classic() {
            self.unchecked = Cell::all().collect();
        } else {
            self.outdated = true;
        }
    }

    /// The game that the owner knows, which is read first if there is none.
    pub(super) async fn known_game(&mut self) -> Result<Game, Lost> {
        if let Some(game) = &self.game {
            return Ok(game.clone());
        }
        let game = self.read_game(&[]).await?;
        self.game = Some(game.clone());
        Ok(game)
    }

    pub(super) fn show(&mut self, game: Game) {
        self.game = Some(game.clone());
        self.tell(Event::Game(game));
    }

    /// Shows a game that has just changed, and its end if it has one.
    pub(super) async fn show_outcome(&mut self, game: Game) -> Result<(), Lost> {
        self.show(game.clone());
        if game.over {
            self.report_end(&game).await?;
        }
        Ok(())
    }

    /// Reads the game, and reports it if it is not the one shown. Says whether it did.
    pub(super) async fn refresh(&mut self) -> Result<bool, Lost> {
        let shown = self.known_game().await?;
        let game = self.read_game(&[]).await?;
        if game == shown {
            return Ok(false);
        }
        // The likeliest cause is a restart.
        self.send_settings().await?;
        self.show_outcome(game).await?;
        Ok(true)
    }

    pub(super) async fn new_game(&mut self, mode: Mode) -> Result<(), Lost> {
        let game = self.replace_game(Request::NewGame(mode)).await?;
        self.show(game);
        Ok(())
    }

    pub(super) async fn load(&mut self, slot: Slot) -> Result<(), Lost> {
        let name = self.read_slot_name(slot).await?;
        if name.is_none() {
            self.tell(Event::Loaded { slot, name });
            return Ok(());
        }
        let game = self.replace_game(Request::Load(slot)).await?;
        self.name = name;
        self.tell(Event::Loaded { slot, name });
        self.show_outcome(game).await
    }

    /// Sends a request that ends in a dump, again only if nothing came of it.
    async fn replace_game(&mut self, request: Request) -> Result<Game, Lost> {
        let before = self.known_game().await?;
        let command = request.to_packet().command;
        for _ in 0..TRIES {
            let answer = self.exchange(request, Reply::is_settled).await?;
            let mut game = self.read_game(&answer.replies).await?;
            let dumped = |reply| matches!(reply, Reply::Cell(..)).then_some(());
            if answer.status(command).is_some() || answer.find(dumped).is_some() {
                game.over &= !self.is_classic();
                return Ok(game);
            }
            if game != before {
                return Ok(game);
            }
        }
        Err(Lost)
    }

    /// Saving the same game again changes nothing. But a board that has restarted unseen holds a
    /// fresh deal, which must not replace what is in the slot; so each try checks first.
    pub(super) async fn save(&mut self, slot: Slot) -> Result<(), Lost> {
        for _ in 0..TRIES {
            let status = if self.refresh().await? {
                Some(Status::Refused)
            } else {
                self.try_once(Request::Save(slot)).await?
            };
            let Some(status) = status else { continue };
            let done = status == Status::Done;
            if done {
                self.report_slot(slot).await?;
            }
            self.tell(Event::Saved { slot, done });
            return Ok(());
        }
        Err(Lost)
    }

    async fn try_once(&mut self, request: Request) -> Result<Option<Status>, Lost> {
        let command = request.to_packet().command;
        let is_last = |reply: Reply| reply.status_of(command).is_some();
        Ok(self.exchange(request, is_last).await?.status(command))
    }

    pub(super) async fn finish(&mut self) -> Result<(), Lost> {
        if self.is_classic() {
            return self.end_classic_game().await;
        }
        for _ in 0..TRIES {
            self.try_once(Request::Finish).await?;
            let game = self.read_game(&[]).await?;
            if game.over {
                return self.show_outcome(game).await;
            }
        }
        Err(Lost)
    }

    /// Has a classic board record its game, once. Some versions do so by themselves at a dead end,
    /// some record a repeat as another game, and some deal afresh.
    pub(super) async fn end_classic_game(&mut self) -> Result<(), Lost> {
        let mut ended = self.known_game().await?;
        let mut maybe_recorded = std::mem::take(&mut self.dead_end);
        for _ in 0..TRIES {
            let recorded = ended.over || maybe_recorded && self.is_on_leaderboard(&ended).await?;
            let mut answer = Answer::default();
            if !recorded {
                answer = self.exchange(Request::Finish, |_| false).await?;
            }
            let mut game = self.read_game(&answer.replies).await?;
            let dealt_afresh = game.grid != ended.grid;
            if recorded || dealt_afresh || answer.status(Command::FINISH).is_some() {
                game.over = !dealt_afresh;
                ended.over = true;
                self.show(game);
                return self.report_end(&ended).await;
            }
            maybe_recorded = true;
        }
        Err(Lost)
    }

    pub(super) async fn hint(&mut self) -> Result<(), Lost> {
        let hint = self.ask(Request::Hint, |reply| match reply {
            Reply::Hint(hint) => Some(hint),
            _ => None,
        });
        let hint = hint.await?;
        self.tell(Event::Hint(hint));
        Ok(())
    }
}

fn assemble_game(answer: &Answer) -> Option<Game> {
    let (moves_left, checksum) = answer.find(|reply| match reply {
        Reply::Marker(Marker::Settled {
            moves_left,
            checksum,
        }) => Some((moves_left, checksum)),
        _ => None,
    })?;
    let mut grid = Grid::EMPTY;
    for cell in Cell::all() {
        grid[cell] = colour_in(&answer.replies, cell)?;
    }
    (grid.checksum() == checksum).then_some(Game {
        grid,
        score: answer.find(score_in)?,
        moves_left,
        over: answer.status(Command::GET_BOARD)? == Status::GameOver,
    })
}

fn colour_in(replies: &[Reply], cell: Cell) -> Option<Colour> {
    replies.iter().rev().find_map(|&reply| match reply {
        Reply::Cell(at, colour) if at == cell => Some(colour),
        _ => None,
    })
}

fn score_in(reply: Reply) -> Option<u32> {
    match reply {
        Reply::Score(score) => Some(score),
        _ => None,
    }
}
