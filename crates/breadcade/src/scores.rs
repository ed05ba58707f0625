//! `breadcade scores`: a Match-3 leaderboard, from a port or a flash image. It only reads.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::bail;
use breadcade_client::serial::Connection;
use breadcade_client::{Event, Leader, Mode, Request};
use breadcade_sim::match3::{StoreError, check_store};
use breadcade_sim::{Match3Board, Memory};

const EXAMPLES: &str = r#"Examples:
  breadcade scores
      Both leaderboards of the arcade's own board.
  breadcade scores --port COM5
      Those of a real board.
  breadcade scores --flash saves.bin --json
      [{"name": "Ola", "score": 900}]"#;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Ask the board on this serial port
    #[arg(long, conflicts_with = "flash")]
    port: Option<String>,
    /// Read this 64 KB flash image, such as a dump of a real board
    #[arg(long, value_name = "FILE")]
    flash: Option<PathBuf>,
    /// Print one mode only: 0 is endless, 1 has 30 moves
    #[arg(long, value_name = "0|1", value_parser = parse_mode)]
    mode: Option<Mode>,
    /// Print one line of JSON, for mode 0 unless --mode is given
    #[arg(long)]
    json: bool,
}

type Leaderboards = Vec<(Mode, Vec<Leader>)>;

fn parse_mode(text: &str) -> Result<Mode, &'static str> {
    (text.parse().ok().and_then(Mode::from_byte)).ok_or("the modes are 0 and 1")
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let modes = match args.mode.or(args.json.then_some(Mode::Endless)) {
        Some(mode) => vec![mode],
        None => Mode::ALL.to_vec(),
    };
    let leaderboards = match (&args.port, &args.flash) {
        (Some(port), _) => from_port(port, &modes)?,
        (_, Some(path)) => from_memory(read_image(path)?, &modes),
        _ => from_memory(own_memory()?, &modes),
    };
    let mut out = io::stdout().lock();
    for (index, (mode, leaders)) in leaderboards.iter().enumerate() {
        if args.json {
            write_json(&mut out, leaders)?;
        } else {
            write!(out, "{}", if index > 0 { "\n" } else { "" })?;
            write_table(&mut out, *mode, leaders)?;
        }
    }
    Ok(())
}

fn from_port(port: &str, modes: &[Mode]) -> anyhow::Result<Leaderboards> {
    let mut board = Connection::open(port)?;
    let mut leaderboards = Vec::new();
    for &mode in modes {
        board.request(Request::Leaderboard(mode));
        match board.next_event()? {
            Event::Leaderboard { leaders, .. } => leaderboards.push((mode, leaders)),
            Event::NewerStore(version) => bail!("port {port}: {}", StoreError::Newer(version)),
            _ if mode == Mode::Endless => bail!(
                "the board on {port} runs an early classic firmware, which keeps no leaderboard; \
                 `breadcade flash match3-stm32f0` gives it one"
            ),
            // A classic board lacks the other modes.
            _ => {}
        }
    }
    if leaderboards.is_empty() {
        bail!("the board on {port} runs the classic firmware, which has only mode 0");
    }
    Ok(leaderboards)
}

fn read_image(path: &Path) -> anyhow::Result<Memory> {
    let memory = Memory::read(path, &[], Match3Board::FLASH_LEN)?;
    match check_store(&memory) {
        Ok(()) => {}
        // The classic firmware's pages may still hold a leaderboard.
        Err(foreign @ StoreError::Foreign) => {
            _ = writeln!(io::stderr(), "breadcade: {}: {foreign}", path.display());
        }
        Err(error) => bail!("{}: {error}", path.display()),
    }
    Ok(memory)
}

/// The arcade's own board, which is blank until it has been played on.
fn own_memory() -> anyhow::Result<Memory> {
    let path = breadcade_arcade::match3_flash_path()?;
    match path.try_exists() {
        Ok(false) => Ok(Memory::erased(Match3Board::FLASH_LEN)),
        _ => read_image(&path),
    }
}

fn from_memory(memory: Memory, modes: &[Mode]) -> Leaderboards {
    let board = Match3Board::new(0, memory);
    let leaders = |mode| {
        (board.leaderboard(mode).iter()).map(|entry| Leader {
            name: entry.name,
            score: entry.score.points(),
        })
    };
    (modes.iter().map(|&mode| (mode, leaders(mode).collect()))).collect()
}

fn write_json(out: &mut impl Write, leaders: &[Leader]) -> io::Result<()> {
    let object = |leader: &Leader| {
        let name = serde_json::Value::from(leader.name.as_str());
        format!(r#"{{"name": {name}, "score": {}}}"#, leader.score)
    };
    let objects: Vec<String> = leaders.iter().map(object).collect();
    writeln!(out, "[{}]", objects.join(", "))
}

fn write_table(out: &mut impl Write, mode: Mode, leaders: &[Leader]) -> io::Result<()> {
    match mode.moves() {
        None => writeln!(out, "Endless")?,
        Some(moves) => writeln!(out, "{moves} moves")?,
    }
    if leaders.is_empty() {
        writeln!(out, "  no scores yet")?;
    }
    for (rank, leader) in (1..).zip(leaders) {
        writeln!(
            out,
            "  {rank}. {:15} {:>8}",
            leader.name.as_str(),
            leader.score
        )?;
    }
    Ok(())
}
