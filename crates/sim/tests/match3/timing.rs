//! Pauses, the packet timeout and the erase stall, to the microsecond.

use std::collections::VecDeque;
use std::time::Duration;

use breadcade_kit::time::{Instant, Span};
use breadcade_match3::wire::{GREETING, Marker, Request};
use breadcade_match3::{Board, Server, Slot};
use breadcade_sim::match3::Stm32Flash;

use crate::model::blank_flash;
use crate::punctual::{Punctual, bytes_of, packets};

impl Punctual {
    fn begin_move(&mut self) {
        self.send(&bytes_of(Request::NewGame(Default::default())));
        self.settle();
        let swap = self.hinted_swap();
        self.send(&bytes_of(swap));
    }

    /// The milliseconds after each frame of a move. Nothing else in it takes time.
    fn pauses_of_a_move(&mut self) -> Vec<u128> {
        self.begin_move();
        let heard = self.settle();
        let pauses = heard
            .array_windows()
            .filter_map(|&[(at, packet), (next, _)]| {
                match Marker::from_packet(packet) {
                    None | Some(Marker::Settled { .. }) => assert_eq!(at, next),
                    Some(_) => return Some((next - at).as_millis()),
                }
                None
            });
        pauses.collect()
    }
}

#[test]
fn each_frame_is_followed_by_the_pace_which_starts_at_100_ms() {
    let mut board = Punctual::new();
    for pace in [100, 7, 0] {
        let pauses = board.pauses_of_a_move();
        assert!(
            pauses.len() >= 3 && pauses.iter().all(|&pause| pause == pace),
            "{pauses:?}"
        );
        board.send(&bytes_of(Request::SetPace(if pace == 100 { 7 } else { 0 })));
    }
}

/// These moves also take the clock through its wrap, which comes after 71 minutes.
#[test]
fn the_pauses_of_one_move_add_up_to_three_seconds_at_most() {
    let mut board = Punctual::new();
    board.send(&bytes_of(Request::SetPace(255)));
    let mut cut_short = 0;
    while board.now < Duration::from_secs(80 * 60) {
        let pauses = board.pauses_of_a_move();
        let in_full = 255 * pauses.len() as u128;
        assert_eq!(pauses.iter().sum::<u128>(), in_full.min(3000));
        cut_short += u32::from(in_full > 3000);
    }
    assert!(cut_short > 0);
}

fn is_answered_despite(gap: Duration, board: &mut Punctual) -> bool {
    for byte in bytes_of(Request::Hello) {
        board.send(&[byte]);
        board.wait(gap);
    }
    board
        .settle()
        .pop()
        .is_some_and(|(_, last)| last == GREETING)
}

#[test]
fn a_pause_of_over_10_ms_drops_a_packet_even_during_a_move() {
    let mut board = Punctual::new();
    for (micros, answered) in [(10_000, true), (10_001, false), (9_999, true)] {
        let gap = Duration::from_micros(micros);
        assert_eq!(is_answered_despite(gap, &mut board), answered);
        board.begin_move();
        assert_eq!(is_answered_despite(gap, &mut board), answered);
    }
}

#[test]
fn a_board_that_is_woken_an_hour_late_carries_on_at_once() {
    let mut board = Punctual::new();
    board.begin_move();
    board.heard.clear();
    board.now += Duration::from_secs(3600);
    board.send(&[]);
    assert!(!board.heard.is_empty());
}

#[test]
fn any_number_of_requests_can_wait_for_a_move() {
    let mut board = Punctual::new();
    board.begin_move();
    board.send(&bytes_of(Request::Hello).repeat(1000));
    assert!(board.board.is_behind());
    let greetings = board
        .settle()
        .into_iter()
        .filter(|&(_, packet)| packet == GREETING);
    assert_eq!(greetings.count(), 1000);
}

/// The time of one byte at 38400 baud.
const BYTE_MICROS: u32 = 260;
const STALL_MICROS: u32 = 40_000;

/// Like the STM32: bytes take time, they arrive by DMA, and using the flash stalls the processor.
struct StallingBoard {
    flash: Stm32Flash,
    micros: u32,
    arrivals: VecDeque<(u32, u8)>,
    sent: Vec<u8>,
    sending_until: u32,
}

impl Board for StallingBoard {
    type Flash = Stm32Flash;

    fn flash(&mut self) -> &mut Stm32Flash {
        assert!(
            self.sent.len().is_multiple_of(6),
            "a stall would split a reply"
        );
        self.micros += STALL_MICROS;
        &mut self.flash
    }

    fn now(&mut self) -> Instant {
        Instant::from_micros(self.micros)
    }

    fn receive(&mut self) -> Option<u8> {
        let arrived = self.arrivals.pop_front_if(|(at, _)| *at <= self.micros);
        arrived.map(|(_, byte)| byte)
    }

    fn send(&mut self, byte: u8) -> bool {
        let free = self.micros >= self.sending_until;
        if free {
            self.sent.push(byte);
            self.sending_until = self.micros + BYTE_MICROS;
        }
        free
    }

    fn entropy(&mut self) -> u32 {
        1
    }
}

#[test]
fn a_stall_in_the_middle_of_a_request_is_no_pause() {
    // The score's reply delays the save, so that the stall begins inside a later request.
    let mut requests = vec![
        Request::GetScore,
        Request::GetScore,
        Request::Save(Slot::First),
    ];
    requests.extend([Request::Hello; 32]);
    for byte_micros in (100..BYTE_MICROS).step_by(10) {
        let arrivals = (STALL_MICROS..).step_by(byte_micros as usize);
        let mut board = StallingBoard {
            flash: blank_flash(),
            micros: 0,
            arrivals: arrivals
                .zip(requests.iter().copied().flat_map(bytes_of))
                .collect(),
            sent: Vec::new(),
            sending_until: 0,
        };
        let mut server = Server::new();
        server.power_on(&mut board);
        while board.micros < 300_000 {
            assert!(server.poll(&mut board) > Span::ZERO);
            board.micros += 10;
        }
        assert!(board.flash.operations() > 0);
        assert_eq!(packets(&board.sent)[3..], [GREETING; 32]);
    }
}
