//! Every request, against Breadcade's own board on a clean line.

use breadcade_client::{Dialect, Event, Grid, Leader, Mode, Name, Request, Slot, Step};
use breadcade_match3::wire::Command;
use breadcade_sim::Match3Board;
use breadcade_sim::match3::ClassicImage;

use crate::bench::{Bench, blank_board};

const LONGEST_NAME: &[u8] = b"Fifteen letters";

#[test]
fn a_client_finds_the_board_and_then_sleeps() {
    let mut bench = Bench::new(blank_board(1));
    let events = bench.ask(Request::Game);
    assert_eq!(events[0], Event::Connected(Dialect::Breadcade));
    assert!(bench.game.grid.is_full() && !bench.game.over);
    assert_eq!(
        (bench.client.wake_at(), bench.client.is_busy()),
        (None, false)
    );
}

#[test]
fn hints_play_thirty_moves_to_a_place_on_that_modes_leaderboard() {
    let mut bench = Bench::connected(blank_board(2));
    let name = Name::from_bytes(LONGEST_NAME);
    bench.ask(Request::SetName(name));
    bench.ask(Request::NewGame(Mode::ThirtyMoves));
    let mut events = Vec::new();
    for moves_left in (1..=30).rev() {
        assert_eq!(bench.game.moves_left, Some(moves_left));
        let [Event::Hint(Some((a, b)))] = bench.ask(Request::Hint)[..] else {
            panic!("no hint");
        };
        events = bench.ask(Request::Swap(a, b));
    }
    let (mode, score, rank) = (Mode::ThirtyMoves, bench.game.score, Some(0));
    let leaders = vec![Leader { name, score }];
    assert!(events.ends_with(&[
        Event::Leaderboard { mode, leaders },
        Event::Over { score, rank }
    ]));
    assert_eq!(bench.ask(Request::Hint), [Event::Hint(None)]);
    assert_eq!(bench.board.leaderboard(Mode::Endless), []);
}

#[test]
fn the_frames_of_a_move_lead_to_its_grid_and_add_up_to_its_points() {
    let mut bench = Bench::connected(blank_board(3));
    for _ in 0..20 {
        let (mut score, mut last) = (bench.game.score, Grid::EMPTY);
        let request = bench.good_swap();
        for (index, event) in bench.ask(request).into_iter().enumerate() {
            let Event::Frame { step, grid } = event else {
                break;
            };
            match step {
                Step::Swap(a, b) => assert_eq!((index, Request::Swap(a, b)), (0, request)),
                Step::Clear { points, .. } => score += u32::from(points),
                step => assert_eq!(step, Step::Fall),
            }
            last = grid;
        }
        assert_eq!((score, &last), (bench.game.score, &bench.game.grid));
    }
    assert_eq!(
        bench.delivered(Command::GET_BOARD),
        1,
        "a clean move needs no dump"
    );
}

#[test]
fn the_slowest_pace_is_not_taken_for_a_lost_reply() {
    let mut bench = Bench::connected(blank_board(4));
    bench.ask(Request::SetPace(255));
    let start = bench.now;
    bench.ask(bench.good_swap());
    assert!((bench.now - start).as_millis() >= 3 * 255);
    assert_eq!(bench.delivered(Command::GET_BOARD), 1);
}

#[test]
fn an_illegal_move_is_refused_and_changes_nothing() {
    let mut bench = Bench::connected(blank_board(5));
    let request @ Request::Swap(a, b) = bench.bad_swap() else {
        unreachable!()
    };
    assert_eq!(bench.ask(request), [Event::Refused(a, b)]);
}

#[test]
fn a_saved_game_comes_back_with_its_player() {
    let mut bench = Bench::connected(blank_board(6));
    let (slot, name) = (Slot::Third, Name::from_bytes(LONGEST_NAME));
    assert_eq!(
        bench.ask(Request::Load(slot)),
        [Event::Loaded { slot, name: None }]
    );
    bench.ask(Request::SetName(name));
    bench.ask(Request::NewGame(Mode::ThirtyMoves));
    bench.ask(bench.good_swap());
    let (saved, name) = (bench.game.clone(), Some(name));
    assert_eq!(
        bench.ask(Request::Save(slot)),
        [
            Event::SlotName { slot, name },
            Event::Saved { slot, done: true }
        ]
    );
    bench.ask(Request::SetName(Name::from_bytes(b"Ola")));
    bench.ask(Request::NewGame(Mode::Endless));
    assert_eq!(
        bench.ask(Request::Load(slot)),
        [Event::Loaded { slot, name }, Event::Game(saved)]
    );
}

#[test]
fn a_finished_game_has_a_rank_only_if_it_is_on_the_leaderboard() {
    let mut bench = Bench::connected(blank_board(7));
    let unranked = Event::Over {
        score: 0,
        rank: None,
    };
    assert_eq!(bench.ask(Request::Finish).pop(), Some(unranked));
    bench.ask(Request::NewGame(Mode::Endless));
    bench.ask(bench.good_swap());
    let (score, rank) = (bench.game.score, Some(0));
    assert_eq!(
        bench.ask(Request::Finish).pop(),
        Some(Event::Over { score, rank })
    );
    assert!(bench.game.over);
}

#[test]
fn loading_a_game_with_no_move_left_ends_it() {
    let dead = std::array::from_fn(|i| (1 + (i / 8 % 2) * 3 + i % 8 % 3) as u8);
    let image = ClassicImage::new().slot(Slot::First, b"Ola", 900, dead);
    let mut bench = Bench::connected(Match3Board::new(8, image.into_memory()));
    let ended = Event::Over {
        score: 900,
        rank: Some(0),
    };
    assert_eq!(bench.ask(Request::Load(Slot::First)).pop(), Some(ended));
}
