//! The program that starts the emulators.

use std::env;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

/// What `XTASK` names, or else a fresh build. With no `cargo` between, a test can kill it.
pub(crate) static XTASK: LazyLock<PathBuf> =
    LazyLock::new(|| env::var_os("XTASK").map_or_else(build, PathBuf::from));

fn build() -> PathBuf {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "-q", "--package=xtask", "--message-format=json"]);
    let built = cargo.stderr(Stdio::inherit()).output().unwrap();
    let messages = serde_json::Deserializer::from_slice(&built.stdout).into_iter();
    let program = |message: serde_json::Value| Some(message["executable"].as_str()?.into());
    (messages.flatten().find_map(program)).expect("xtask builds")
}
