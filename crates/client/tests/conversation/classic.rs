//! The client against each habit of the classic firmware.

use std::time::Duration;

use breadcade_client::{Dialect, Event, Mode, Name, Request, Slot, Step};
use breadcade_match3::wire::Command;

use crate::bench::{Bench, cells, packet};
use crate::classic_board::{Classic, Habits};

fn each_board(check: impl Fn(Bench<Classic>, Habits)) {
    for (seed, habits) in (0..).zip(Habits::all()) {
        check(Bench::connected(Classic::new(seed, habits)), habits);
    }
}

fn assert_agrees(bench: &Bench<Classic>) {
    assert_eq!(cells(&bench.game.grid), bench.board.cells);
    assert_eq!(bench.game.score, bench.board.score);
}

#[test]
fn a_classic_board_is_recognised_and_spared_what_it_lacks() {
    let mut bench = Bench::new(Classic::new(0, Habits::all().next().unwrap()));
    assert_eq!(
        bench.ask(Request::Game)[0],
        Event::Connected(Dialect::Classic)
    );
    for request in [
        Request::Hint,
        Request::SetPace(0),
        Request::NewGame(Mode::ThirtyMoves),
    ] {
        assert_eq!(bench.ask(request), [Event::Unsupported(request)]);
    }
    assert_eq!(bench.board.new_games, 0);
}

#[test]
fn a_whole_game_is_played_to_its_dead_end_and_recorded_once() {
    each_board(|mut bench, habits| {
        bench.ask(Request::SetName(Name::from_bytes(b"Fifteen letters")));
        bench.ask(Request::NewGame(Mode::Endless));
        let ending = loop {
            assert_agrees(&bench);
            if let Some(Event::Over { score, rank }) = bench.ask(bench.good_swap()).pop() {
                break (score, rank);
            }
        };
        let [(_, recorded)] = bench.board.leaders[..] else {
            panic!("{habits:?} recorded {:?}", bench.board.leaders);
        };
        assert_eq!(ending, (recorded, Some(0)));
        assert_agrees(&bench);
        assert_eq!(bench.game.over, !habits.deals_after_finish);
        assert_eq!(bench.board.dropped_while_busy, 0);
    });
}

#[test]
fn a_move_without_markers_is_still_cut_into_frames() {
    each_board(|mut bench, _| {
        let steps: Vec<Step> = (bench.ask(bench.good_swap()).into_iter())
            .filter_map(|event| match event {
                Event::Frame { step, .. } => Some(step),
                _ => None,
            })
            .collect();
        assert!(matches!(
            steps[..],
            [Step::Swap(..), Step::Clear { .. }, Step::Fall, ..]
        ));
    });
}

#[test]
fn requests_made_all_at_once_reach_a_busy_board_one_at_a_time() {
    each_board(|mut bench, _| {
        bench.client.request(bench.good_swap());
        bench.client.request(Request::Save(Slot::First));
        bench.client.request(Request::NewGame(Mode::Endless));
        bench.ask(Request::Load(Slot::First));
        assert!(bench.game.score > 0);
        assert_agrees(&bench);
        assert_eq!(bench.board.dropped_while_busy, 0);
    });
}

#[test]
fn a_name_comes_back_as_far_as_the_board_sends_it() {
    each_board(|mut bench, habits| {
        let slot = Slot::Second;
        assert_eq!(
            bench.ask(Request::SlotName(slot)),
            [Event::SlotName { slot, name: None }]
        );
        for typed in [&b"ABCDEFGHIJKLMNO"[..], b"Ola"] {
            bench.ask(Request::SetName(Name::from_bytes(typed)));
            let name = Some(Name::from_bytes(
                &typed[..typed.len().min(habits.name_length)],
            ));
            assert_eq!(
                bench.ask(Request::Save(slot))[0],
                Event::SlotName { slot, name }
            );
        }
    });
}

#[test]
fn any_bytes_in_a_name_become_printable_text() {
    each_board(|mut bench, _| {
        bench.board.leaders = vec![(*b"\x1b[2J\xff\nOla\0\0\0\0\0\0\0\0\0", 900)];
        let [Event::Leaderboard { leaders, .. }] =
            &bench.ask(Request::Leaderboard(Mode::Endless))[..]
        else {
            panic!("no leaderboard");
        };
        assert_eq!(leaders[0].name.as_str(), "?[2J??Ola");
    });
}

#[test]
fn a_wrong_cell_that_passes_its_crc_is_found_out() {
    each_board(|mut bench, _| {
        bench.ask(bench.good_swap());
        // The top row is where every move's new pieces enter; turn them all red.
        bench.to_client = Box::new(|bytes| {
            if let [0x16, 0, column, 1..=6, ..] = bytes[..] {
                *bytes = packet([0x16, 0, column, 1, 0xAA]).to_vec();
            }
        });
        bench.ask(bench.good_swap());
        assert_agrees(&bench);
    });
}

#[test]
fn a_finish_whose_reply_is_lost_is_not_recorded_again() {
    each_board(|mut bench, _| {
        bench.ask(bench.good_swap());
        let score = bench.game.score;
        bench.to_client = Box::new(|bytes| {
            if bytes.first() == Some(&Command::FINISH.0) {
                bytes.clear();
            }
        });
        let ended = Event::Over {
            score,
            rank: Some(0),
        };
        assert_eq!(bench.ask(Request::Finish).pop(), Some(ended));
        assert_eq!(bench.board.leaders.len(), 1);
    });
}

#[test]
fn on_a_noisy_line_nothing_is_applied_twice_and_the_grid_stays_true() {
    for (seed, habits) in (0..240).zip(Habits::all().cycle()) {
        let mut bench = Bench::noisy(Classic::new(seed, habits), seed);
        let name = Name::from_bytes(b"Ola");
        bench.ask(Request::SetName(name));
        bench.ask(Request::NewGame(Mode::Endless));
        let mut moves = 0;
        while moves < 12 && !bench.board.is_dead() && bench.board.leaders.is_empty() {
            bench.ask(bench.good_swap());
            moves += 1;
            assert_agrees(&bench);
        }
        if bench.board.leaders.is_empty() {
            let (score, rank) = (bench.game.score, Some(0));
            let ended = Some(Event::Over { score, rank });
            assert_eq!(bench.ask(Request::Finish).pop(), ended, "seed {seed}");
        }
        bench.run_for(Duration::from_secs(60));
        let board = &bench.board;
        assert_eq!(
            (board.new_games, board.moves_made, board.leaders.len()),
            (1, moves, 1)
        );
        assert_agrees(&bench);
    }
}
