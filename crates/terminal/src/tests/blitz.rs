//! Blitz: its clock, its special gems and their blasts.

use std::collections::BTreeSet;

use breadcade_arcade::match3::{Blast, Cell, Scene, Special};
use breadcade_arcade::{Action, Input};

use super::*;

impl Player {
    fn in_blitz() -> Self {
        let mut player = Self::at("match3");
        player.keys("z");
        player.find("Time left");
        player
    }

    /// The full characters of the time bar, which is under the field.
    fn time_bar(&self) -> usize {
        let (_, edge) = self.find("(·) bomb");
        let places = self.places("▄");
        places.iter().filter(|&&(_, y)| y == edge - 1).count()
    }

    /// Plays by hints, 30 ms at a time, until `pick` finds something in the scene.
    fn play_until<T>(&mut self, pick: impl Fn(&Scene) -> Option<T>) -> T {
        loop {
            let scene = self.match3().scene();
            if let Some(picked) = pick(&scene) {
                self.wait(0);
                return picked;
            }
            assert!(self.front.arcade.dialog().is_none(), "the time is up");
            let input = match scene.hint {
                Some([from, to]) => Input::Drag(from, to),
                None => Input::Choose(Action::Hint),
            };
            self.front.arcade.handle(self.now, input);
            self.now += Duration::from_millis(30);
            self.front.arcade.update(self.now);
        }
    }

    /// The cells of the field that have fire or smoke in them, as rows and columns.
    fn burning(&self) -> BTreeSet<(u8, u8)> {
        let (left, top) = self.find("╭ Blitz");
        let places = ["█", "▓", "▒", "░"]
            .into_iter()
            .flat_map(|s| self.places(s));
        let cells = places.map(|(x, y)| (((y - top - 1) / 2) as u8, ((x - left - 2) / 5) as u8));
        cells.collect()
    }
}

#[test]
fn the_time_bar_shrinks_until_the_time_is_up() {
    let mut player = Player::in_blitz();
    assert!(player.time_bar() >= 38);
    let left = player.match3().time_left().unwrap();
    player.wait(left.as_millis() as u64 - 15_000);
    player.find("Time left  0:15");
    assert_eq!(player.time_bar(), 10);
    player.wait(16_000);
    player.find("Time is up");
}

#[test]
fn a_pause_a_lost_focus_or_a_small_terminal_stops_the_clock_and_hides_the_field() {
    for event in [
        Event::Key(KeyCode::Char('p').into()),
        Event::FocusLost,
        Event::Resize(60, 20),
    ] {
        let mut player = Player::in_blitz();
        let (gems, bar) = (player.gems(), player.time_bar());
        player.send(event, 100_000);
        player.find("Paused");
        assert_eq!((&*player.gems(), player.time_bar()), ("", bar));
        player.keys("\n");
        assert_eq!(player.gems(), gems);
    }
}

#[test]
fn bombs_and_stars_keep_their_colours_shape_between_marks_of_their_own() {
    for (special, [left, right]) in [(Special::Bomb, ['(', ')']), (Special::Star, ['<', '>'])] {
        let mut player = Player::in_blitz();
        let count = player.play_until(|scene| {
            let specials = scene.pieces.iter().filter(|p| p.special == Some(special));
            let is_at_rest = scene.hint.is_some() && scene.points.is_empty();
            Some(specials.count())
                .filter(|&count| count > 0 && is_at_rest && scene.blasts.is_empty())
        });
        let marked = SHAPES.chars().map(|shape| format!("{left}{shape}{right}"));
        let drawn: usize = marked.map(|gem| player.places(&gem).len()).sum();
        assert_eq!((drawn, player.gems().chars().count()), (count, 64));
    }
}

#[test]
fn a_blast_sweeps_over_all_that_it_clears_and_nothing_else() {
    for special in [Special::Bomb, Special::Star] {
        let mut player = Player::in_blitz();
        let lone = |scene: &Scene| match scene.blasts[..] {
            [blast] if blast.special == special => Some(blast),
            _ => None,
        };
        let Blast { cell, .. } = player.play_until(|s| lone(s).filter(|b| b.progress < 0.1));
        let mut swept = BTreeSet::new();
        while lone(&player.match3().scene()).is_some() {
            swept.extend(player.burning());
            player.wait(17);
        }
        let is_cleared = |at: &Cell| {
            let away = (
                at.row().abs_diff(cell.row()),
                at.column().abs_diff(cell.column()),
            );
            match special {
                Special::Bomb => away.0.max(away.1) <= 1,
                _ => away.0.min(away.1) == 0,
            }
        };
        let cleared = Cell::all().filter(is_cleared);
        assert_eq!(swept, cleared.map(|at| (at.row(), at.column())).collect());
    }
}
