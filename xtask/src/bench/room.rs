//! The speed, memory and endurance of `breadcade room`, as a process on loopback.
//!
//! The props are virtual Decoders on pseudo-terminals, the broker is Mosquitto, and the subscriber
//! is `mosquitto_sub`, whose pipe is part of every delay.

mod prop;
mod rig;

use std::path::Path;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};

use self::rig::Rig;
use crate::figure::Figure;

const MOST_PROPS: usize = 64;
const TIMED_WINS: usize = 200;
const IDLE_FOR: Duration = Duration::from_secs(20);
const ENDURED_WINS: usize = 10_000;
/// In a round every prop is won and reset. The broker is down for one round in so many.
const BROKER_DOWN_EVERY: usize = 15;
const UNPLUG_EVERY: usize = 4;
/// Memory is compared with what it was after these rounds, which have had each kind of failure.
const WARM_ROUNDS: usize = 32;

pub(super) fn figures() -> Result<Vec<Figure>> {
    let program = super::release::program()?;
    let mut figures = Vec::new();
    figures.extend(delays(&program, 1)?);
    figures.extend(delays(&program, MOST_PROPS)?);
    figures.extend(idle(&program)?);
    figures.extend(endurance(&program)?);
    Ok(figures)
}

fn delays(program: &Path, count: usize) -> Result<Vec<Figure>> {
    let mut rig = Rig::start(program, count)?;
    rig.open_page()?;
    let (mut to_subscriber, mut to_page) = (Vec::new(), Vec::new());
    for index in (0..count).cycle().take(TIMED_WINS) {
        let sent_at = rig.props[index].act("solve")?;
        let is_told = rig.wait(|seen| {
            seen[index].over_at > Some(sent_at) && seen[index].shown_at > Some(sent_at)
        });
        is_told.then_some(()).context("a win was never told")?;
        to_subscriber.extend(rig.seen[index].over_at.map(|at| at - sent_at));
        to_page.extend(rig.seen[index].shown_at.map(|at| at - sent_at));
        rig.props[index].act("reset")?;
        let is_told = rig.wait(|seen| seen[index].shown_at.is_none());
        is_told.then_some(()).context("a reset was never told")?;
        // Long enough for the room to read the screen, so that each win finds it at rest.
        thread::sleep(Duration::from_millis(70));
    }
    let mut figures = Vec::new();
    let props = if count == 1 {
        "1 prop".into()
    } else {
        format!("{count} props")
    };
    for (place, mut delays) in [
        ("OVER at a subscriber", to_subscriber),
        ("the page", to_page),
    ] {
        delays.sort();
        for (which, at, limit) in [
            ("median", TIMED_WINS / 2, 2.0),
            ("worst", TIMED_WINS - 1, 20.0),
        ] {
            let name = format!("room, {props}: win to {place}, {which} of {TIMED_WINS}");
            figures.push(Figure::millis(name, delays[at]).at_most(limit));
        }
    }
    Ok(figures)
}

fn idle(program: &Path) -> Result<[Figure; 2]> {
    let mut rig = Rig::start(program, MOST_PROPS)?;
    let load = rig.room.load(IDLE_FOR)?;
    let name = format!("room, {MOST_PROPS} idle props");
    Ok([
        Figure::new(format!("{name}: share of a core"), load, "%").at_most(2.0),
        Figure::new(format!("{name}: memory"), rig.room.megabytes()?, "MB").at_most(40.0),
    ])
}

fn endurance(program: &Path) -> Result<[Figure; 2]> {
    let mut rig = Rig::start(program, MOST_PROPS)?;
    rig.open_page()?;
    let rounds = ENDURED_WINS.div_ceil(MOST_PROPS);
    let (mut wrong, mut warm) = (0, 0.0);
    for round in 1..=rounds {
        let unplugged = round
            .is_multiple_of(UNPLUG_EVERY)
            .then_some(round * 7 % MOST_PROPS);
        let is_broker_down = round.is_multiple_of(BROKER_DOWN_EVERY);
        if let Some(index) = unplugged {
            rig.props[index].unplug()?;
        }
        if is_broker_down {
            rig.kill_broker();
        }
        rig.props
            .iter()
            .try_for_each(|prop| prop.act("solve").map(drop))?;
        if is_broker_down {
            rig.start_broker()?;
        }
        if let Some(index) = unplugged {
            rig.props[index].plug()?;
        }
        wrong += rig.count_wrong(true, round);
        rig.props
            .iter()
            .try_for_each(|prop| prop.act("reset").map(drop))?;
        wrong += rig.count_wrong(false, round);
        if round == WARM_ROUNDS {
            warm = rig.room.megabytes()?;
        }
    }
    let name = format!("room, {} wins with failures", rounds * MOST_PROPS);
    let growth = rig.room.megabytes()? - warm;
    Ok([
        Figure::new(format!("{name}: wrong states"), wrong as f64, "").at_most(0.0),
        Figure::new(
            format!("{name}: memory gained in the last four fifths"),
            growth,
            "MB",
        )
        .at_most(1.0),
    ])
}
