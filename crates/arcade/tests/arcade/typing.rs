//! Text, pasted text, held keys and other keyboard layouts.

use breadcade_arcade::{Input, Key};

use crate::player::Player;

impl Player {
    pub(crate) fn pastes(&mut self, text: &str) {
        self.does(Input::Paste(text.to_owned()));
        self.wait(1000);
    }

    pub(crate) fn console(&self) -> String {
        Vec::from_iter(self.device().console().lines()).join("\n")
    }

    /// What a terminal sends for a key that is down for `ms`: one strike, a delay, and repeats.
    fn holds(&mut self, key: char, ms: u64, (delay, period): (u64, u64)) {
        self.types_and_waits(&key.to_string(), delay);
        for _ in (delay..ms).step_by(period as usize) {
            self.types_and_waits(&key.to_string(), period);
        }
    }
}

/// The delays and periods of X11, Windows and macOS, and of a script that has no delay.
const KEYBOARDS: [(u64, u64); 4] = [(660, 40), (250, 33), (500, 90), (33, 33)];

#[test]
fn any_white_space_in_a_command_is_a_space() {
    for space in ['\t', '\u{a0}', '\u{2009}', '\u{3000}'] {
        let mut player = Player::at("decoder");
        player.types_and_waits(&format!("ccode{space}0451\n"), 300);
        assert_eq!(player.row(0).trim_end(), "CODE: 0451");
    }
}

#[test]
fn a_letter_that_the_board_cannot_read_stays_in_the_command_and_is_refused() {
    let mut player = Player::at("decoder");
    player.types("ccode 04ż51");
    assert_eq!(player.device().console().draft(), "code 04ż51");
    player.types_and_waits("\n", 300);
    assert!(player.console().contains("error:"), "{}", player.console());
    assert!(!player.row(0).contains("0451"));
}

#[test]
fn a_pasted_block_is_one_command_a_line_however_it_was_saved() {
    for block in [
        "code 0451\n\nlang pl\n",
        "code 0451\r\rlang pl\r",
        "\u{feff}code\u{a0}0451\u{200b}\r\n \r\n  lang\tpl \r\n",
        "code 0451\u{2028}lang pl\u{2029}",
    ] {
        for input in [Input::Paste, Input::Edit] {
            let mut player = Player::at("decoder");
            player.types("c");
            player.does(input(block.to_owned()));
            player.wait(500);
            assert_eq!(player.row(0).trim_end(), "KOD: 0451", "{block:?}");
            assert!(player.arcade.is_typing() && !player.console().contains("error"));
        }
    }
}

#[test]
fn a_paste_joins_what_was_typed_and_its_unfinished_line_waits() {
    let mut player = Player::at("decoder");
    player.types("ccode ");
    player.pastes("0451\nlang pl");
    assert_eq!(player.row(0).trim_end(), "CODE: 0451");
    assert_eq!(player.device().console().draft(), "lang pl");
}

#[test]
fn an_empty_line_leaves_the_console_open_for_terminals_that_paste_as_keys() {
    let mut player = Player::at("decoder");
    player.types_and_waits("ccode 0451\n\nlang pl\n", 500);
    assert_eq!(player.row(0).trim_end(), "KOD: 0451");
}

#[test]
fn pasted_text_never_acts_as_keys() {
    for game in ["lobby", "decoder", "mastermind", "match3"] {
        let mut player = Player::at(game);
        let choices = player.arcade.choices();
        player.pastes("1 n\np\x1bq");
        assert_eq!(player.arcade.choices(), choices);
        assert!(!player.arcade.has_quit());
    }
    let mut player = Player::at("mastermind");
    player.pastes("1234\n");
    assert!(player.row(0).ends_with("0000"));
    player.sees("open the console first");
}

#[test]
fn a_huge_paste_is_refused_whole() {
    let mut player = Player::at("decoder");
    player.types("c");
    player.pastes(&"code 0451\n".repeat(100_000));
    player.sees("4096 bytes");
    assert!(!player.console().contains("0451"));
}

#[test]
fn a_pasted_block_is_stored_whole_though_the_arcade_closes_at_once() {
    let mut player = Player::at("mastermind");
    player.types("c");
    player.does(Input::Paste("lang sk\nlang en\n".repeat(20) + "lcd 16x2\n"));
    player.arcade.shut_down();
    assert!(player.console().contains("ok lcd 16x2"));
}

#[test]
fn a_held_hint_key_gives_one_hint() {
    let mut once = Player::at("mastermind");
    once.types_and_waits("h", 1500);
    for keyboard in KEYBOARDS {
        for ms in [1000, 4000] {
            let mut player = Player::at("mastermind");
            player.holds('h', ms, keyboard);
            player.wait(300);
            for _ in 0..100 {
                assert_eq!(player.row(0), once.row(0), "{keyboard:?}");
                assert!(!player.device().is_down(0));
                player.wait(50);
            }
        }
    }
}

#[test]
fn a_held_key_for_a_long_press_is_one_long_press() {
    for keyboard in KEYBOARDS {
        let mut player = Player::at("decoder");
        player.holds('l', 2000, keyboard);
        player.wait(5000);
        assert_eq!(
            player.console().matches("press=long").count(),
            1,
            "{keyboard:?}"
        );
    }
}

#[test]
fn a_held_reset_key_leaves_the_prop_ready_as_soon_as_it_is_let_go() {
    for keyboard in KEYBOARDS {
        let mut player = Player::at("decoder");
        player.types_and_waits("clock on\nsolve\n\x1b", 500);
        player.holds('r', 5500, keyboard);
        assert_eq!(player.row(1), "Press the button");
        assert!(!player.device().is_down(0) && !player.device().is_down(1));
        player.types_and_waits(" ", 300);
        assert_eq!(player.row(1).trim_end(), "Start...");
    }
}

#[test]
fn a_held_button_key_does_not_run_on_and_a_quick_finger_loses_no_press() {
    for keyboard in KEYBOARDS {
        let mut player = Player::at("mastermind");
        player.holds('1', 3000, keyboard);
        player.wait(7000);
        // The first repeat cannot be told from a second press.
        assert!(player.row(0).ends_with("2000"), "{}", player.row(0));
    }
    let mut player = Player::at("mastermind");
    for _ in 0..9 {
        player.types_and_waits("1", 110);
    }
    player.wait(500);
    assert!(player.row(0).ends_with("9000"));
}

#[test]
fn the_key_that_opens_the_console_does_not_fill_it() {
    let mut player = Player::at("decoder");
    player.holds('c', 2000, (250, 33));
    assert_eq!(player.device().console().draft(), "c");
}

#[test]
fn text_and_arrows_do_repeat() {
    let mut player = Player::at("decoder");
    player.types("ccode ");
    player.holds('7', 400, (250, 33));
    assert_eq!(player.device().console().draft(), "code 777777");

    let mut player = Player::at("match3");
    player.types_and_waits("n", 2000);
    for _ in 0..5 {
        player.does(Input::Tap(Key::Right));
        player.wait(33);
    }
    assert_eq!(player.match3().scene().cursor.unwrap().column(), 5);
}

#[test]
fn keys_work_by_their_place_on_other_layouts() {
    for (setup, long_press, console) in [("і", "д", "с"), ("Ы", "Д", "С")] {
        let mut player = Player::at("decoder");
        player.types_and_waits(setup, 300);
        player.types_and_waits(long_press, 800);
        assert!(player.row(0).starts_with("MEDIUM"), "{}", player.row(0));
        player.types(&format!("{console}{console}"));
        assert_eq!(player.device().console().draft(), console);
    }
    for digits in ["+ľšč", "+ěšč", "&é\"'"] {
        let mut player = Player::at("mastermind");
        player.types_and_waits(digits, 800);
        assert!(player.row(0).ends_with("1111"));
    }
}
