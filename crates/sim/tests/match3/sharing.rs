//! Two boards that take turns on one memory, as two tabs of a browser do.

use breadcade_match3::wire::{Request, Status};
use breadcade_sim::Memory;

use crate::punctual::Punctual;

fn hand_over(from: &Punctual, to: &mut Punctual) {
    let bytes = from.board.memory().bytes().to_vec();
    to.board.replace_memory(Memory::from_bytes(bytes));
}

#[test]
fn the_end_of_a_kept_game_spares_the_one_that_was_kept_elsewhere_since() {
    for (other_keeps, expected) in [(true, Status::Done), (false, Status::Refused)] {
        let (mut first, mut second) = (Punctual::new(), Punctual::new());
        first.ask(Request::Keep);
        hand_over(&first, &mut second);
        let swap = second.hinted_swap();
        second.ask(swap);
        second.ask(if other_keeps {
            Request::Keep
        } else {
            Request::Finish
        });
        hand_over(&second, &mut first);

        first.ask(Request::Finish);
        assert_eq!(first.ask(Request::Continue)[0].status(), Some(expected));
    }
}
