//! Mastermind as an escape-room prop.

use breadcade_kit::random::Rng;
use breadcade_sim::parts::Led::Green;
use breadcade_sim::{Device, MastermindBoard, Memory, Options, Stage};

use crate::player::{MS, Player, guess, mastermind};

fn locked() -> MastermindBoard {
    let mut board = mastermind();
    board.play("send secret 1572; send lock on").take_serial();
    board
}

fn lose(board: &mut MastermindBoard) -> &mut MastermindBoard {
    board.play(&"tap 1; tap enter;".repeat(10))
}

#[test]
fn a_fixed_secret_serves_every_game_until_it_is_set_to_random() {
    let mut board = mastermind();
    assert_eq!(board.play("tap enter").ask("secret 0572"), "ok secret 0572");
    assert_eq!(board.status("try"), "0");
    for lines in ["send new", "send reset", "reset"] {
        assert_eq!(board.play(lines).ask("secret"), "ok secret=0572");
    }
    for wrong in ["157", "15729", "1571", "15a2", "15 72"] {
        assert_eq!(
            board.ask(&format!("secret {wrong}")),
            "error: secret takes 4 different digits, or random"
        );
    }
    let random = board.play("send secret random").ask("secret");
    assert!(random != "ok secret=0572" && board.play("reset").ask("secret") != random);
}

#[test]
fn a_game_that_was_solved_or_looked_at_does_not_count() {
    let mut board = locked();
    guess(board.play("send solve; send new; send secret"), "1572");
    assert_eq!(board.ask("stats"), "ok played=0 won=0 best=0");
    guess(board.play("send new"), "1572");
    assert_eq!(
        board.play("send solve; reset").ask("stats"),
        "ok played=1 won=1 best=1"
    );
}

#[test]
fn the_log_tells_of_each_try_and_of_how_a_game_ends() {
    let mut board = mastermind();
    assert_eq!(board.take_serial(), ["event boot"]);
    board.play("send secret 1200; send secret 1203; tap 1; tap 3; tap enter; tap enter");
    assert_eq!(
        board.take_serial()[1..],
        [
            "ok secret 1203",
            "event new",
            "event try n=1 dial=1010 marks==CCC"
        ]
    );
    guess(&mut board, "1203");
    assert_eq!(
        board
            .play("hold enter 1000; send solve; send solve; send new")
            .take_serial(),
        [
            "event try n=2 dial=1203 marks=====",
            "event win tries=2",
            "event new",
            "ok solve",
            "event win tries=0",
            "ok solve",
            "ok new",
            "event new"
        ]
    );
    assert_eq!(
        lose(&mut board).take_serial()[9..],
        ["event try n=10 dial=0000 marks=CC=C", "event loss"]
    );
}

#[test]
fn an_unlocked_win_signals_until_the_next_game_and_is_not_kept() {
    let mut board = mastermind();
    guess(&mut board, "4087");
    assert!(board.solved());
    assert!(!board.play("hold enter 1000").solved());
    board.play("send lock on; send solve; send lock off; expect GAME OVER hold ENTER");
    assert!(board.solved() && !board.play("reset").solved());
}

#[test]
fn lock_on_starts_a_new_game_without_debug_hint_or_power_on_buttons() {
    let mut board = mastermind();
    board.play("send debug on; tap enter; send lock on");
    assert_eq!(board.ask("debug on"), "error: debug needs lock off");
    assert_eq!(board.rows(), ["GUESS:          0000", "TRY: 0", "", ""]);
    let status = board.ask("status");
    board.play("down 1; down 2; down 3; down enter; reset; wait 200; expect GUESS:          0000");
    assert_eq!(
        board.play("up 1; up 2; up 3; up enter").ask("status"),
        status
    );
    board.play("down 1; hold 4 1500; up 1; expect GUESS:          1001");
    assert_eq!(board.play("send lock off").status("dial"), "1001");

    let mut options = Options::default();
    options.debug = true;
    let memory = Memory::from_bytes(locked().memory().bytes().to_vec());
    let mut board = MastermindBoard::new(memory, &options).unwrap();
    assert_eq!(board.status("debug"), "off");
}

#[test]
fn a_locked_loss_hides_the_secret_on_both_layouts() {
    let mut board = locked();
    lose(&mut board).play("expect GAME OVER hold ENTER; expect SECRET:         ****");
    assert_eq!(board.status("state"), "lost");
    board.play("send lcd 16x2; expect YOU LOSE!   ****; hold enter 1000; expect GUESS:      0000");
}

#[test]
fn a_locked_win_outlasts_the_power_and_the_buttons_and_asks_for_nothing() {
    let mut board = locked();
    guess(board.play("tap enter"), "1572");
    let won = [
        "GAME OVER",
        "TRY: 2    ====  1572",
        "YOU WIN!",
        "SECRET:         1572",
    ];
    assert_eq!(board.rows(), won);
    let written = board.memory().revision();
    assert!(board.play("reset").solved());
    assert_eq!(board.play("wait 200; hold enter 6000; tap 1").rows(), won);
    assert_eq!(
        (board.leds(), board.memory().revision()),
        (vec![Green; 4], written)
    );
    board.play("send lcd 16x2");
    for _ in 0..5 {
        assert_eq!(
            board.play("wait 1000").rows()[..2],
            ["YOU WIN!    1572", "#2     ==== 1572"]
        );
    }
    board.play("send lock off; wait 2000; expect NEW: hold ENTER");
}

#[test]
fn a_solved_game_keeps_its_random_secret_through_a_power_cut() {
    let mut board = mastermind();
    let secret = board
        .play("send lock on; tap enter; send solve")
        .ask("secret");
    assert_eq!(board.leds(), [Green; 4]);
    assert_eq!(board.play("reset").ask("secret"), secret);
    assert_eq!(board.play("wait 100; expect YOU WIN!").leds(), [Green; 4]);
}

#[test]
fn staff_reset_a_locked_win_with_2_and_3_for_five_seconds_unless_that_is_off() {
    let mut board = locked();
    board.play("send solve; send staff off; down 2; down 3; wait 6000; send staff on; wait 6000");
    board.play("up 2; up 3; wait 80; down 2; hold 3 4990; up 2; wait 80");
    assert!(board.solved());
    assert!(
        !board
            .play("down 2; hold 3 5000; up 2; expect GUESS:          0000")
            .solved()
    );
    assert!(!board.play("reset").solved());
}

#[test]
fn a_locked_loss_counts_its_retry_down_before_enter_works() {
    let mut board = locked();
    lose(board.play("send retry 12")).play("expect GAME OVER wait 12s");
    let status = board.game_status().unwrap();
    assert!(status.stage == Stage::Lost && status.locked && status.waiting);
    board.play("hold enter 2000; expect wait 10s; send lang sk; expect KONIEC HRY este 10s");
    board.play("send lang en; send lcd 16x2; wait 9000; expect NEW: wait 1s; down enter");
    board.play("wait 1000; expect NEW: hold ENTER; wait 1000; up enter; wait 80; expect YOU LOSE!");
    board.play("hold enter 1000; expect GUESS:");
}

#[test]
fn retry_holds_only_while_locked() {
    for lines in ["send lock off", "send retry 0"] {
        let mut board = locked();
        lose(board.play("send retry 200"))
            .play(lines)
            .play("hold enter 1000; expect GUESS:");
    }
    lose(mastermind().play("send retry 200")).play("hold enter 1000; expect GUESS:");
}

/// The players mash, hold and pull the plug. Now and then they also dial the secret and try it, which
/// is the only way to earn it: the test keeps their stray presses from ever dialling it.
#[test]
fn on_a_locked_prop_no_presses_and_power_cuts_show_an_unearned_secret() {
    let (mut wins, mut losses, mut staff_resets) = (0, 0, 0);
    for seed in 0..24 {
        let (mut board, mut rng) = (mastermind(), Rng::new(seed));
        let layout = ["20x4", "16x2"][seed as usize % 2];
        board.play(&format!(
            "send lcd {layout}; send debug on; send secret 9876"
        ));
        board.play(&format!("send retry {}; send lock on; wait 50", seed % 3));
        let (mut is_earned, mut was_lost) = (false, false);
        for _ in 0..1_200 {
            let is_playing = board.rows()[0].starts_with("GUESS");
            let mut millis = u32::from(rng.below(120));
            match rng.below(200) {
                0 => board.power_cycle(),
                1 => board.reset_processor(MS),
                2 if is_playing && !is_earned => {
                    board.play("up 1; up 2; up 3; up 4; up enter; wait 150");
                    guess(&mut board, "9876");
                    is_earned = board.solved();
                    wins += u32::from(is_earned);
                }
                3..8 => millis = [1_100, 5_100][usize::from(rng.below(2))],
                8..80 => board.set_button(4, rng.below(2) == 0),
                // A dial that comes close to the secret by chance is wiped.
                _ => match rng.below(4) {
                    _ if is_playing
                        && board.rows()[0].matches(['9', '8', '7', '6']).count() > 2 =>
                    {
                        board.power_cycle();
                    }
                    button => board.set_button(button.into(), rng.below(2) == 0),
                },
            }
            for _ in 0..=millis / 10 {
                board.advance(10 * MS).unwrap();
                let rows = board.rows();
                if is_earned && !board.solved() && rows[0].starts_with("GUESS") {
                    board.play("wait 60");
                    (is_earned, staff_resets) = (false, staff_resets + 1);
                    continue;
                }
                let is_shown = rows.iter().any(|row| row.contains("9876"));
                let is_signalled = board.solved() || board.leds() == [Green; 4];
                assert!(
                    is_earned || !(is_shown || is_signalled),
                    "seed {seed}: {rows:?}"
                );
                let is_lost = rows.iter().any(|row| row.contains("LOSE"));
                losses += u32::from(!std::mem::replace(&mut was_lost, is_lost) && is_lost);
            }
        }
    }
    assert!(
        wins > 20 && losses > 20 && staff_resets > 20,
        "{wins} wins, {losses} losses and {staff_resets} resets prove little"
    );
}
