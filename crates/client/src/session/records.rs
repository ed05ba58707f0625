//! Reading what a board has stored: the names on its slots, and its leaderboards.

use breadcade_match3::wire::{Command, Request, Status};
use breadcade_match3::{Mode, Name, Score, Slot};

use super::Session;
use super::exchange::Answer;
use crate::line::Lost;
use crate::reply::Reply;
use crate::{Dialect, Event, Game, Leader};

const RANKS: u8 = 5;
/// Every classic version sends this many characters of a name; some send more.
const CLASSIC_NAME_LENGTH: usize = 10;

impl Session {
    pub(super) async fn report_slot(&mut self, slot: Slot) -> Result<(), Lost> {
        let name = self.read_slot_name(slot).await?;
        self.tell(Event::SlotName { slot, name });
        Ok(())
    }

    pub(super) async fn read_slot_name(&mut self, slot: Slot) -> Result<Option<Name>, Lost> {
        let dialect = self.dialect;
        self.gather(
            Request::SlotName(slot),
            |reply| reply.status_of(Command::SLOT_NAME).is_some(),
            |answer| assemble_slot_name(answer, slot, dialect),
        )
        .await
    }

    pub(super) async fn report_leaders(&mut self, mode: Mode) -> Result<Vec<Leader>, Lost> {
        let leaders = self.read_leaders(mode).await?;
        self.tell(Event::Leaderboard {
            mode,
            leaders: leaders.clone(),
        });
        Ok(leaders)
    }

    async fn read_leaders(&mut self, mode: Mode) -> Result<Vec<Leader>, Lost> {
        let dialect = self.dialect;
        self.gather(
            Request::Leaderboard(mode),
            |reply| reply.status_of(Command::LEADERBOARD).is_some(),
            |answer| assemble_leaders(answer, dialect),
        )
        .await
    }

    pub(super) async fn report_end(&mut self, game: &Game) -> Result<(), Lost> {
        let leaders = self.report_leaders(game.mode()).await?;
        self.tell(Event::Over {
            score: game.score,
            rank: self.rank(game, &leaders),
        });
        Ok(())
    }

    pub(super) async fn is_on_leaderboard(&mut self, game: &Game) -> Result<bool, Lost> {
        let leaders = self.read_leaders(game.mode()).await?;
        Ok(self.rank(game, &leaders).is_some())
    }

    fn rank(&self, game: &Game, leaders: &[Leader]) -> Option<usize> {
        let comparable = |name: Name| match self.dialect {
            Dialect::Breadcade => name.or_unnamed(),
            Dialect::Classic => name_from(&name.padded()[..CLASSIC_NAME_LENGTH], self.dialect),
        };
        // Until a name is set or loaded, the board may hold one from an earlier client.
        let is_player = |name| {
            self.name
                .is_none_or(|own| comparable(own) == comparable(name))
        };
        (leaders.iter()).position(|leader| leader.score == game.score && is_player(leader.name))
    }
}

fn assemble_slot_name(answer: &Answer, slot: Slot, dialect: Dialect) -> Option<Option<Name>> {
    if answer.status(Command::SLOT_NAME) == Some(Status::Refused) {
        return Some(None);
    }
    let chunks = Command::SLOT_NAME_CHUNKS.map(|command| chunk(answer, command, slot as u8));
    // A classic board's short name can be told from a damaged one only by a clean line.
    let short = dialect == Dialect::Classic && answer.clean && chunks[0].is_some();
    (short || !chunks.contains(&None)).then(|| Some(join(chunks, dialect)))
}

fn assemble_leaders(answer: &Answer, dialect: Dialect) -> Option<Vec<Leader>> {
    let ranks_with = |command| {
        (0..RANKS)
            .filter_map(|rank| chunk(answer, command, rank))
            .count()
    };
    let scores = ranks_with(Command::LEADER_SCORE);
    let classic = dialect == Dialect::Classic;
    // A classic board leaves the later chunks out, but for all ranks alike.
    let even = (Command::LEADER_NAME_CHUNKS.map(ranks_with).iter())
        .all(|&count| count == scores || classic && count == 0);
    let all_ranks = scores == usize::from(RANKS) || classic && answer.clean && scores > 0;
    if !(even && all_ranks) {
        return None;
    }
    let leader = |rank| {
        let score = Score::from_bytes(chunk(answer, Command::LEADER_SCORE, rank)?).points();
        let chunks = Command::LEADER_NAME_CHUNKS.map(|command| chunk(answer, command, rank));
        let name = join(chunks, dialect);
        (score > 0).then_some(Leader { name, score })
    };
    Some((0..RANKS).filter_map(leader).collect())
}

fn chunk(answer: &Answer, command: Command, index: u8) -> Option<[u8; 3]> {
    answer.find(|reply| match reply {
        Reply::Chunk(of, at, bytes) if (of, at) == (command, index) => Some(bytes),
        _ => None,
    })
}

fn join(chunks: [Option<[u8; 3]>; 5], dialect: Dialect) -> Name {
    name_from(
        chunks.map(Option::unwrap_or_default).as_flattened(),
        dialect,
    )
}

/// Any bytes as a name that is safe to print.
fn name_from(bytes: &[u8], dialect: Dialect) -> Name {
    let mut text: Vec<u8> = (bytes.iter().take_while(|&&byte| byte != 0))
        .map(|&byte| if Name::allows(byte) { byte } else { b'?' })
        .collect();
    // Some classic versions pad a name with question marks.
    while dialect == Dialect::Classic && text.pop_if(|byte| b"? ".contains(byte)).is_some() {}
    Name::from_bytes(&text).or_unnamed()
}
