//! `breadcade room`: reads the room file and the options, and runs the room.

use std::io;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use anyhow::Context;
use breadcade_room::{Broker, Plan};
use breadcade_runner::Exit;

use crate::file::read_limited;

const LARGEST_FILE: usize = 1 << 20;

const EXAMPLES: &str = r#"Examples:
  breadcade room
      One virtual prop of each game. Open the address that it prints.
  breadcade room vault.toml --listen 0.0.0.0:8417
      A real room, with its page on the staff's network.

A room file:
  name = "vault"
  mqtt = "mqtt://127.0.0.1:1883"

  [[prop]]
  name = "safe"
  port = "/dev/ttyUSB0"
  set = ["code 0451", "lock on"]

BREADCADE_TOKEN replaces the page's token, which is otherwise made once and kept."#;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The room file. Without it the room has two virtual props
    file: Option<PathBuf>,
    /// Serve the page here [default: 127.0.0.1:8417]
    #[arg(long, value_name = "ADDRESS:PORT", value_parser = breadcade_room::parse_listen)]
    listen: Option<SocketAddr>,
    /// Publish to this broker: mqtt://HOST:PORT or mqtts://, with USER:PASSWORD@ if need be
    #[arg(long, value_name = "URL")]
    mqtt: Option<String>,
    /// Let the broker command the props, and not only watch
    #[arg(long)]
    mqtt_commands: bool,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let mut plan = args
        .file
        .as_deref()
        .map_or_else(|| Ok(Plan::demo()), read_plan)?;
    plan.listen = args.listen.unwrap_or(plan.listen);
    plan.mqtt_commands |= args.mqtt_commands;
    // It is not left to clap, whose message would repeat the password.
    if let Some(url) = args.mqtt {
        let broker = url.parse::<Broker>();
        plan.mqtt = Some(broker.map_err(|cause| Exit::usage(format!("--{cause}")))?);
    }
    let token = std::env::var_os("BREADCADE_TOKEN")
        .map(|token| token.to_string_lossy().trim().to_owned())
        .filter(|token| !token.is_empty());
    match breadcade_room::run(
        &plan,
        &breadcade_arcade::data_folder()?,
        token,
        io::stdout(),
    )? {}
}

fn read_plan(path: &Path) -> anyhow::Result<Plan> {
    let name = path.display();
    let bytes = read_limited(path, LARGEST_FILE).with_context(|| format!("cannot read {name}"))?;
    if bytes.len() > LARGEST_FILE {
        return Err(Exit::usage(format!(
            "{name} is over 1 MB, so it is no room file"
        )));
    }
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    Plan::parse(&text).map_err(|error| Exit::usage(format!("{name}, {error}")))
}
