//! From format 1 of the LCD games' settings to format 2, and memories that refuse a write.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use breadcade_sim::{Decoder, Device, Fault, Mastermind, Memory, Options, Program, VirtualBoard};

use crate::player::{MS, Player, on_both};
use crate::stored_settings::{fixture, holding, mirrored};

/// All that a board tells of what it has stored.
fn told<P: Program>(board: &mut VirtualBoard<P>) -> [String; 3] {
    ["status", "id", "stats"].map(|question| board.ask(question))
}

#[test]
fn version_2_of_both_formats_opens_whole() {
    let mut board = fixture::<Decoder>(2);
    assert_eq!(
        board.ask("status"),
        "ok state=won level=medium code=0123456789 revealed=10 lives=3 lock=on lang=pl \
         output=low retry=30 staff=off"
    );
    assert!(board.ask("id").ends_with(" name=left-safe_01"));
    let mut board = fixture::<Mastermind>(2);
    let [status, id, stats] = told(&mut board);
    assert_eq!(
        status,
        "ok try=2 dial=1203 lcd=20x4 lang=sk amber=on debug=off state=won lock=on \
         output=low retry=30 staff=off"
    );
    assert!(id.ends_with(" name=left-safe_01"));
    assert_eq!(stats, "ok played=1 won=1 best=2");
    assert_eq!(board.play("send new").ask("secret"), "ok secret=1203");
}

/// Cuts `command` short in each way that `cut` knows, twice over, and then lets it pass.
/// `cut` tells whether there was anything left to cut.
fn survives_each_cut<P: Program>(
    image: &[u8],
    command: &str,
    cut: impl Fn(&mut VirtualBoard<P>, u32) -> bool,
) {
    let old = told(&mut holding::<P>(image.to_vec()));
    let new = told(holding::<P>(image.to_vec()).play(&format!("send {command}; wait 100; reset")));
    assert_ne!(old, new);
    for nth in 1.. {
        let mut board = holding::<P>(image.to_vec());
        let mut was_cut = false;
        for nth in [nth, nth * 7 % 17 + 1] {
            board.type_bytes(format!("{command}\n").as_bytes());
            was_cut |= cut(&mut board, nth);
            let is_acknowledged = board.replies().iter().any(|line| line.starts_with("ok"));
            let found = told(board.play("reset"));
            assert!(
                found == new || (found == old && !is_acknowledged),
                "{nth}: {found:?}"
            );
            if !was_cut {
                return assert!(nth > 8, "only {nth} cuts");
            }
        }
        assert_eq!(
            told(board.play(&format!("send {command}; wait 100; reset"))),
            new
        );
    }
}

#[test]
fn decoder_loses_nothing_of_format_1_to_a_cut_in_any_flash_operation() {
    // The newest record is in each half of a slot, and at each end of a sector.
    for records in [1_u32, 2, 127, 128, 129, 255, 256, 257] {
        let mut image = vec![0xFF; Decoder::MEMORY_LEN];
        for number in 1..=records {
            let place = (number as usize - 1) % 256 * 32;
            if place == 0 {
                image[..4096].fill(0xFF);
            }
            let code = format!("{number:04}\0\0\0\0\0\0");
            let payload = [
                &[1][..],
                &number.to_le_bytes(),
                &[0b11_1110],
                code.as_bytes(),
            ];
            image[place..][..32].copy_from_slice(&mirrored(&payload.concat()));
        }
        assert_eq!(
            holding::<Decoder>(image.clone()).status("code"),
            format!("{records:04}")
        );
        survives_each_cut::<Decoder>(&image, "name safe", |board, nth| {
            board.chip_mut().cut_after(nth.into(), records + nth);
            board.play("wait 300").chip_mut().is_cut()
        });
    }
}

#[test]
fn mastermind_loses_nothing_of_format_1_to_a_cut_at_any_byte() {
    // The newest record is where each series of format 2 begins, and at the ends of the memory.
    for records in [
        3_u16,
        64 + 31,
        64 + 33,
        64 + 50,
        64 + 51,
        127,
        128,
        u16::MAX,
    ] {
        let mut image = vec![0xFF; Mastermind::MEMORY_LEN];
        for number in records.saturating_sub(64).max(1)..=records {
            let [low, high] = number.to_le_bytes();
            let record = mirrored(&[1, 0x36, low, high, 1, 0, high, low]);
            image[usize::from(number % 64) * 16..][..16].copy_from_slice(&record);
        }
        let stats = holding::<Mastermind>(image.clone()).ask("stats");
        assert_eq!(stats, format!("ok played={records} won=1 best=3"));
        for command in ["lock on", "name left-safe_01", "amber off"] {
            survives_each_cut::<Mastermind>(&image, command, |board, nth| {
                // Each of these falls inside the write of one more byte.
                board
                    .advance(Duration::from_micros(3_400) * nth - MS)
                    .unwrap();
                board.idle_for() < MS
            });
        }
    }
}

#[test]
fn each_of_masterminds_series_goes_round_without_harming_the_others() {
    let mut board = fixture::<Mastermind>(1);
    for round in 0..200 {
        let amber = ["off", "on"][round % 2];
        board.play(&format!("send amber {amber}"));
        if round % 3 == 0 {
            board.play(&format!("send retry {round}; send name n{round}"));
        }
        let [status, id, stats] = told(board.play("reset"));
        let last = round / 3 * 3;
        assert!(
            status.contains(&format!("lang=sk amber={amber}")),
            "{status}"
        );
        assert!(status.contains(&format!("retry={last} ")) && id.ends_with(&format!("=n{last}")));
        assert_eq!(stats, "ok played=2 won=1 best=3");
    }
}

#[test]
fn a_memory_that_refuses_a_write_gets_an_error_and_no_change_until_it_recovers() {
    fn check<P: Program>(mut first: VirtualBoard<P>) {
        let refuses = Arc::new(AtomicBool::new(false));
        let switch = Arc::clone(&refuses);
        let bytes = first.play("send lock on").memory().bytes().to_vec();
        let memory = Memory::kept_by(bytes, move |_| match switch.load(Ordering::Relaxed) {
            true => Err("the storage is full".into()),
            false => Ok(()),
        });
        let mut board = VirtualBoard::<P>::new(memory, &Options::default()).unwrap();
        let language = format!("lang {}", P::LANGUAGES[1].code());
        for command in [
            &language,
            "name safe",
            "output low",
            "solve",
            "reset",
            "lock off",
        ] {
            let seen =
                |board: &mut VirtualBoard<P>| (told(board), board.rows(), board.solved_pin());
            let before = seen(board.play("wait 200"));
            refuses.store(true, Ordering::Relaxed);
            board.type_bytes(format!("{command}\n").as_bytes());
            assert!(
                matches!(board.advance(300 * MS), Err(Fault::Memory(_))),
                "{command}"
            );
            let said = board.take_serial();
            assert!(
                matches!(&said[..], [line] if line.starts_with("error: ")),
                "{said:?}"
            );
            refuses.store(false, Ordering::Relaxed);
            assert_eq!(seen(&mut board), before, "{command}");
            assert_eq!(board.ask(command), format!("ok {command}"));
        }
    }
    on_both!(check);
}

#[test]
fn a_win_that_cannot_be_stored_is_signalled_all_the_same_and_logged_as_such() {
    let mut board = fixture::<Mastermind>(1);
    board.play("send secret 1203; send lock on");
    board.chip_mut().wear_out(0..Mastermind::MEMORY_LEN);
    crate::player::guess(&mut board, "1203");
    assert!(board.play("wait 1000").solved());
    assert_eq!(
        board.take_serial()[1..],
        ["event win tries=1", "event store result=failed"]
    );
}
