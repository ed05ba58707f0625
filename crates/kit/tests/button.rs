//! A button, tested as a timeline of its pin.

use breadcade_kit::button::{Button, Edge};
use breadcade_kit::random::Rng;
use breadcade_kit::time::{Instant, Tick};

/// An edge, its date and when it counted, in microseconds.
type Counted = (Edge, u32, u32);

/// The pin starts open and flips at each of `flips`. The button gets a turn only at a flip or when
/// it asked for one, as on a sleeping board. The counter reads `origin` at time 0.
fn run_from(origin: u32, flips: &[u32]) -> Vec<Counted> {
    let start = Instant::from_micros(origin);
    let (mut button, mut counted, mut now) = (Button::new(false), Vec::new(), 0);
    while now < 10_000_000 {
        let closed = flips.iter().filter(|&&flip| flip <= now).count() % 2 == 1;
        let mut tick = Tick::at(Instant::from_micros(origin.wrapping_add(now)));
        if let Some(edge) = button.update(closed, &mut tick) {
            counted.push((edge, button.since().since(start).as_micros(), now));
        }
        let wake = now + tick.sleep().as_micros();
        now = flips
            .iter()
            .find(|&&flip| flip > now)
            .map_or(wake, |&flip| flip.min(wake));
    }
    counted
}

fn run(flips: &[u32]) -> Vec<Counted> {
    run_from(0, flips)
}

#[test]
fn a_clean_press_and_release_each_count_a_millisecond_after_their_date() {
    let expected = [(Edge::Press, 1_000, 2_000), (Edge::Release, 81_000, 82_000)];
    assert_eq!(run(&[1_000, 81_000]), expected);
}

#[test]
fn a_lone_contact_is_noise_under_a_millisecond_and_a_press_at_one() {
    assert_eq!(run(&[0, 999]), []);
    assert_eq!(run(&[0, 1_000])[0], (Edge::Press, 0, 1_000));
}

#[test]
fn short_contacts_add_up_within_five_milliseconds_and_not_beyond() {
    assert_eq!(
        run(&[0, 400, 2_000, 2_400, 4_000, 4_400])[0],
        (Edge::Press, 0, 4_200)
    );
    assert_eq!(run(&[0, 400, 3_000, 3_400, 6_000, 6_400, 9_000, 9_400]), []);
}

#[test]
fn a_press_just_after_noise_is_dated_at_its_own_contact() {
    assert_eq!(run(&[0, 200, 4_500])[0], (Edge::Press, 4_500, 5_500));
}

#[test]
fn a_release_inside_the_deaf_time_counts_when_that_ends() {
    assert_eq!(run(&[0, 20_000])[1], (Edge::Release, 50_000, 51_000));
}

#[test]
fn a_short_break_in_a_held_contact_is_no_release() {
    assert_eq!(run(&[0, 100_000, 100_900]), [(Edge::Press, 0, 1_000)]);
}

#[test]
fn any_bounce_gives_one_press_and_one_release_wherever_the_counter_wraps() {
    let mut rng = Rng::new(3);
    for _ in 0..2_000 {
        let mut flips = Vec::new();
        for edge in [10_000, 110_000] {
            let mut at = edge;
            flips.push(at);
            // Made for 300-900 µs, broken for up to 700, for as long as 20 ms.
            for _ in 0..rng.below(13) {
                at += 300 + rng.bits() % 600;
                flips.push(at);
                at += 1 + rng.bits() % 700;
                flips.push(at);
            }
        }
        let counted = run_from((rng.bits() % 170_000).wrapping_neg(), &flips);
        let dates: Vec<_> = counted
            .iter()
            .map(|&(edge, date, _)| (edge, date))
            .collect();
        assert_eq!(
            dates,
            [(Edge::Press, 10_000), (Edge::Release, 110_000)],
            "{flips:?}"
        );
        assert!(
            counted.iter().all(|(_, date, known)| known - date <= 5_000),
            "{flips:?}"
        );
    }
}
