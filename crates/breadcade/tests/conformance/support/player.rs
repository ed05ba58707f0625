//! Whole exchanges, each checked packet by packet.

use super::*;

pub(crate) const HIGHEST_SCORE: u32 = 16_777_215;
pub(crate) const NO_LIMIT: u8 = 0xFF;

/// A game as a client knows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Game {
    pub(crate) cells: Cells,
    pub(crate) score: u32,
    pub(crate) moves_left: u8,
}

impl Game {
    pub(crate) fn endless(score: u32, cells: Cells) -> Self {
        Self {
            cells,
            score,
            moves_left: NO_LIMIT,
        }
    }

    pub(crate) fn is_dead(&self) -> bool {
        self.moves_left == 0 || !all_moves().any(|swap| is_legal(&self.cells, swap))
    }

    fn settled(&self) -> Packet {
        let [high, low] = crc16(&self.cells).to_be_bytes();
        [0x17, 0, self.moves_left, high, low]
    }
}

/// What came of a legal move.
#[derive(Debug, Default)]
pub(crate) struct Outcome {
    /// The number of groups, and the points, of each wave.
    pub(crate) waves: Vec<(u8, u16)>,
    /// The status of the finish reply, if the move ended the game.
    pub(crate) verdict: Option<u8>,
}

pub(crate) fn swap_request([r1, c1, r2, c2]: Move) -> Packet {
    [0x11, r1, c1, r2, c2]
}

/// The five packets that set a name.
pub(crate) fn name_requests(name: &str) -> Vec<Packet> {
    let byte = |at: u8| name.as_bytes().get(usize::from(at)).copied().unwrap_or(0);
    let request = |chunk| {
        [
            0x20,
            chunk,
            byte(chunk * 3),
            byte(chunk * 3 + 1),
            byte(chunk * 3 + 2),
        ]
    };
    (0..5).map(request).collect()
}

impl Board {
    pub(crate) fn hurried(mut self) -> Self {
        self.exchange([0x02, 0, 0, 0, 0], [0x02, 0, 0, 0, DONE]);
        self
    }

    /// Sends `command number 00 00 00`, and returns the status of a reply that echoes both.
    #[track_caller]
    fn order(&mut self, command: u8, number: u8) -> u8 {
        self.send(&[[command, number, 0, 0, 0]]);
        self.read_status(command, number)
    }

    #[track_caller]
    pub(crate) fn read_status(&mut self, command: u8, number: u8) -> u8 {
        let [head @ .., status] = self.packet();
        assert_eq!(head, [command, number, 0, 0]);
        status
    }

    pub(crate) fn read_score(&mut self) -> u32 {
        let [command, score @ ..] = self.packet();
        assert_eq!(command, 0x15);
        u32::from_be_bytes(score)
    }

    pub(crate) fn read_dump(&mut self, score: u32) -> Game {
        let cells = std::array::from_fn(|at| {
            let [command, row, column, colour, status] = self.packet();
            assert_eq!(
                [command, row, column, status],
                [0x16, at as u8 / 8, at as u8 % 8, DONE]
            );
            assert!((1..=6).contains(&colour));
            colour
        });
        let settled = self.packet();
        let game = Game {
            cells,
            score,
            moves_left: settled[2],
        };
        assert_eq!(settled, game.settled());
        game
    }

    fn read_name(&mut self, commands: [u8; 5], number: u8) -> String {
        let chunks = commands.map(|command| {
            let [found, echo, text @ ..] = self.packet();
            assert_eq!([found, echo], [command, number]);
            text
        });
        let padded = String::from_utf8(chunks.concat()).unwrap();
        padded.trim_end_matches('\0').to_owned()
    }

    pub(crate) fn new_game(&mut self, mode: u8) -> Game {
        self.exchange([0x10, mode, 0, 0, 0], [0x10, 0, 0, 0, DONE]);
        self.read_dump(0)
    }

    /// The status of "get board", and the game.
    pub(crate) fn game(&mut self) -> (u8, Game) {
        let status = self.order(0x18, 0);
        let score = self.read_score();
        (status, self.read_dump(score))
    }

    pub(crate) fn hint(&mut self) -> Move {
        let [command, swap @ ..] = self.ask([0x19, 0, 0, 0, 0]);
        assert_eq!(command, 0x19);
        swap
    }

    pub(crate) fn finish(&mut self) -> u8 {
        self.order(0x12, 0)
    }

    pub(crate) fn set_name(&mut self, name: &str) {
        for request in name_requests(name) {
            self.exchange(request, [0x20, request[1], 0, 0, DONE]);
        }
    }

    #[track_caller]
    pub(crate) fn save(&mut self, slot: u8) {
        assert_eq!(self.order(0x30, slot), DONE);
    }

    fn read_slot_name(&mut self, slot: u8) -> String {
        let name = self.read_name([0x33, 0x34, 0x35, 0x36, 0x37], slot);
        self.expect([0x32, slot, 0, 0, DONE]);
        name
    }

    /// The name in a slot that is not empty.
    pub(crate) fn slot_name(&mut self, slot: u8) -> String {
        self.send(&[[0x32, slot, 0, 0, 0]]);
        self.read_slot_name(slot)
    }

    /// The name and the game, unless the slot is empty. A finish reply is left unread.
    pub(crate) fn load(&mut self, slot: u8) -> Option<(String, Game)> {
        let status = self.order(0x31, slot);
        assert!([DONE, REFUSED].contains(&status));
        (status == DONE).then(|| {
            let name = self.read_slot_name(slot);
            let score = self.read_score();
            (name, self.read_dump(score))
        })
    }

    /// The ranks in use, as "name score".
    pub(crate) fn leaders(&mut self, mode: u8) -> Vec<String> {
        self.send(&[[0x40, mode, 0, 0, 0]]);
        let mut ranks = Vec::from_iter((0..5).map(|rank| {
            let name = self.read_name([0x41, 0x43, 0x44, 0x45, 0x46], rank);
            let [command, echo, high, middle, low] = self.packet();
            assert_eq!([command, echo], [0x42, rank]);
            format!("{name} {}", u32::from_be_bytes([0, high, middle, low]))
        }));
        self.expect([0x40, 0, 0, 0, DONE]);
        while ranks.pop_if(|rank| rank == " 0").is_some() {}
        ranks
    }

    /// Applies one frame to `cells`, and returns its marker.
    fn read_frame(&mut self, cells: &mut Cells) -> Packet {
        let before = *cells;
        loop {
            let packet = self.packet();
            let [0x16, row @ 0..8, column @ 0..8, colour, DONE] = packet else {
                return packet;
            };
            let at = usize::from(row * 8 + column);
            assert!(
                cells[at] == before[at] && colour != before[at],
                "a needless cell"
            );
            cells[at] = colour;
        }
    }

    /// Plays a legal move. `game` gets nothing but the frames, and each must be what the rules say.
    pub(crate) fn play(&mut self, game: &mut Game, swap: Move) -> Outcome {
        self.send(&[swap_request(swap)]);
        self.read_move(game, swap)
    }

    pub(crate) fn play_hint(&mut self, game: &mut Game) -> Outcome {
        let hint = self.hint();
        assert!(is_legal(&game.cells, hint), "{hint:?} is a wrong hint");
        self.play(game, hint)
    }

    pub(crate) fn read_move(&mut self, game: &mut Game, swap: Move) -> Outcome {
        let expected = swapped(game.cells, swap);
        assert_eq!(self.read_frame(&mut game.cells), [0x17, 1, 0, 0, 0]);
        assert_eq!(game.cells, expected);

        let waves = Vec::from_iter(std::iter::from_fn(|| self.read_wave(&mut game.cells)));
        let points: u32 = waves.iter().map(|&(_, points)| u32::from(points)).sum();
        game.score = HIGHEST_SCORE.min(game.score + points);
        if game.moves_left != NO_LIMIT {
            game.moves_left -= 1;
        }
        assert_eq!(self.read_score(), game.score);
        self.expect(game.settled());

        let dead = game.is_dead();
        self.expect([0x11, 0, 0, 0, if dead { GAME_OVER } else { DONE }]);
        let verdict = dead.then(|| self.read_status(0x12, 0));
        Outcome { waves, verdict }
    }

    /// Reads a clearing and the falls after it, if the rules call for one.
    fn read_wave(&mut self, cells: &mut Cells) -> Option<(u8, u16)> {
        let groups = Some(groups(cells)).filter(|groups| !groups.is_empty())?;
        let (count, points) = (groups.len() as u8, groups.iter().map(points).sum::<u16>());
        let [high, low] = points.to_be_bytes();
        let mut expected = *cells;
        groups.iter().flatten().for_each(|&at| expected[at] = 0);
        assert_eq!(self.read_frame(cells), [0x17, 2, count, high, low]);
        assert_eq!(*cells, expected);

        while cells.contains(&0) {
            let before = *cells;
            assert_eq!(self.read_frame(cells), [0x17, 3, 0, 0, 0]);
            assert_eq!(*cells, fallen(before, cells));
        }
        Some((count, points))
    }
}
