//! Plays Reflex, and holds the guide to the code.

use std::fs;
use std::path::Path;

use breadcade_sim::script::{self, Format};
use breadcade_sim::{Options, VirtualBoard};
use reflex::Reflex;

#[test]
fn a_press_is_timed_from_the_signal_and_an_early_one_is_a_false_start() {
    let mut board = VirtualBoard::<Reflex>::blank(&Options::seeded(1)).unwrap();
    let lines = "
        wait 200
        tap go
        tap go
        expect False start
        tap go
        wait 3000
        expect NOW!
        tap go
        expect 199 ms";
    script::run(&mut board, lines.as_bytes(), std::io::sink(), Format::Text).unwrap();
}

#[test]
fn each_piece_of_code_in_the_guide_is_in_the_file_that_it_names() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let read = |path: &str| fs::read_to_string(root.join(path)).unwrap();
    let words = |code: &str| code.split_whitespace().collect::<String>();
    let guide = read("docs/add-a-game.md");
    let pieces: Vec<_> = guide.split("```rust").skip(1).collect();
    assert!(!pieces.is_empty());
    for piece in pieces {
        let piece = piece.split("```").next().unwrap().trim();
        let (path, code) = piece.trim_start_matches("// ").split_once('\n').unwrap();
        assert!(words(&read(path.trim())).contains(&words(code)), "{piece}");
    }
}
