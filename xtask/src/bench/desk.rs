//! The speed and memory of `breadcade sim` and `breadcade board`, as whole processes.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use breadcade_match3::wire::Request;
use breadcade_match3::{Cell, Mode};
use breadcade_sim::{Match3Board, Memory};

use crate::figure::Figure;

/// Each figure is the median of this many runs.
const RUNS: usize = 3;
/// Everything is measured again at ten times the work, to show how time and memory grow.
const SCALES: [usize; 2] = [1, 10];
const MOVES: usize = 20_000;
const MEMORY_LIMIT_MB: f64 = 20.0;
const SEED: u32 = 1;

/// Six seconds of a game that is played without a break.
struct Play {
    game: &'static str,
    script: fn() -> String,
}

const PLAYS_AN_HOUR: usize = 600;
const PLAYS: [Play; 2] = [
    Play {
        game: "decoder",
        script: || {
            format!(
                "send start\nwait 4000\n{}wait 100\n",
                "wait 440\ntap game\n".repeat(3)
            )
        },
    },
    Play {
        game: "mastermind",
        script: || {
            format!(
                "{}hold enter 1120\n",
                "tap 1\ntap 3\ntap enter\n".repeat(10)
            )
        },
    },
];

/// What one run of the program took.
struct Cost {
    time: Duration,
    /// Known on Linux only.
    peak_megabytes: Option<f64>,
}

pub(super) fn figures() -> Result<Vec<Figure>> {
    let program = super::release::program()?;
    let mut figures = Vec::new();
    for play in &PLAYS {
        for hours in SCALES {
            let name = format!("sim {}, {hours} h of play", play.game);
            let cost = simulate(&program, play, hours)?;
            let seconds = Figure::new(format!("{name}: time"), cost.time.as_secs_f64(), "s");
            figures.push(seconds.at_most(hours as f64));
            figures.extend(cost.memory(&name));
        }
    }
    for moves in SCALES.map(|scale| scale * MOVES) {
        let name = format!("board --stdio, {moves} moves");
        let cost = serve(&program, moves)?;
        let rate = moves as f64 / cost.time.as_secs_f64();
        figures.push(Figure::new(format!("{name}: speed"), rate, "moves/s").at_least(MOVES as f64));
        figures.extend(cost.memory(&name));
    }
    Ok(figures)
}

fn simulate(program: &Path, play: &Play, hours: usize) -> Result<Cost> {
    let script = (play.script)().repeat(hours * PLAYS_AN_HOUR) + "show\n";
    let mut sim = Command::new(program);
    sim.args(["sim", play.game, "--json"]);
    median(&mut sim, script.as_bytes(), |output| {
        let mut shown = String::new();
        BufReader::new(output).read_line(&mut shown)?;
        let millis = serde_json::from_str::<serde_json::Value>(&shown)?["ms"].as_f64();
        let expected = hours as f64 * 3_600_000.0;
        ensure!(
            millis == Some(expected),
            "the script ran for {millis:?} ms, not {expected}"
        );
        Ok(())
    })
}

fn serve(program: &Path, moves: usize) -> Result<Cost> {
    let (requests, reply_len) = legal_moves(moves)?;
    median(
        Command::new(program).args(["board", "--stdio"]),
        &requests,
        |output| {
            let len = io::copy(&mut output.take(reply_len), &mut io::sink())?;
            ensure!(
                len == reply_len,
                "the board sent {len} bytes of {reply_len}"
            );
            Ok(())
        },
    )
}

/// Requests that play so many legal moves at pace 0, and how many bytes answer them.
fn legal_moves(moves: usize) -> Result<(Vec<u8>, u64)> {
    let mut board = Match3Board::new(SEED, Memory::erased(Match3Board::FLASH_LEN));
    let (mut requests, mut reply_len, mut played) = (Vec::new(), 0, 0);
    let mut next = Request::SetPace(0);
    while played < moves {
        let request = next.to_packet().to_bytes();
        board.update(Duration::ZERO, &request)?;
        requests.extend(request);
        reply_len += board.take_output().len() as u64;
        played += usize::from(matches!(next, Request::Swap(..)));

        board.update(Duration::ZERO, &Request::Hint.to_packet().to_bytes())?;
        let &[_, a, b, c, d] = board.take_output().first_chunk().context("no hint")?;
        let hint = Cell::new(a, b).zip(Cell::new(c, d));
        next = hint.map_or(Request::NewGame(Mode::Endless), |(a, b)| {
            Request::Swap(a, b)
        });
    }
    Ok((requests, reply_len))
}

fn median(
    command: &mut Command,
    input: &[u8],
    read_all: impl Fn(&mut ChildStdout) -> Result<()>,
) -> Result<Cost> {
    command.args(["--seed", &SEED.to_string()]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let runs = (0..RUNS).map(|_| run(command, input, &read_all));
    let mut costs = runs
        .collect::<Result<Vec<_>>>()
        .with_context(|| format!("{command:?}"))?;
    costs.sort_by_key(|cost| cost.time);
    Ok(costs.swap_remove(RUNS / 2))
}

/// Times a process from its start to its exit. Its input stays open until all its output has been
/// read, because only a living process has a peak memory to look up.
fn run(
    command: &mut Command,
    input: &[u8],
    read_all: impl Fn(&mut ChildStdout) -> Result<()>,
) -> Result<Cost> {
    let start = Instant::now();
    let mut child = command.spawn()?;
    let (mut stdin, mut stdout) = child
        .stdin
        .take()
        .zip(child.stdout.take())
        .context("no pipes")?;
    let read = thread::scope(|scope| {
        scope.spawn(|| stdin.write_all(input));
        read_all(&mut stdout).inspect_err(|_| drop(child.kill()))
    });
    let peak_megabytes = megabytes(&child, "VmHWM:");
    drop(stdin);
    let surplus = io::copy(&mut stdout, &mut io::sink())?;
    let status = child.wait()?;
    let time = start.elapsed();
    read?;
    ensure!(
        status.success() && surplus == 0,
        "{status}, after {surplus} bytes too many"
    );
    Ok(Cost {
        time,
        peak_megabytes,
    })
}

/// A figure of a living process's memory, by its name in `/proc`. Linux only.
pub(super) fn megabytes(process: &Child, name: &str) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{}/status", process.id())).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix(name))?;
    Some(line.split_whitespace().next()?.parse::<f64>().ok()? / 1024.0)
}

impl Cost {
    fn memory(&self, name: &str) -> Option<Figure> {
        let figure = Figure::new(format!("{name}: peak memory"), self.peak_megabytes?, "MB");
        Some(figure.at_most(MEMORY_LIMIT_MB))
    }
}
