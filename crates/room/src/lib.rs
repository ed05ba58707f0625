//! Runs the props of one escape room, for a game master's page and an MQTT broker.
//!
//! Each port has a thread, which finds out who is on it (`port`, `seating`) and then talks to that
//! prop (`session`). They all keep one `model` up to date. `http` and `mqtt` are two fronts on that
//! model, and share one thread.

mod address;
mod broker;
mod http;
mod model;
mod mqtt;
mod notes;
mod order;
mod plan;
mod port;
mod record;
mod rehearsal;
mod seating;
mod session;
mod settings;
mod token;
mod view;

use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use broker::{BadBroker, Broker};
pub use plan::{BadPlan, Plan, parse_listen};

use crate::model::Room;
use crate::record::Record;
use crate::token::Token;

/// Why a room cannot start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The page's address cannot be had.
    #[error("cannot listen on {0} ({1}); choose another address with --listen")]
    Listen(SocketAddr, io::Error),
    /// A file in the data folder cannot be used.
    #[error("cannot use {path} ({1}); mend that, or name another folder in BREADCADE_HOME", path = .0.display())]
    Folder(PathBuf, io::Error),
    /// Another process runs a room of this name from the same data folder.
    #[error("the room `{0}` is running already; stop that one first")]
    Running(String),
    /// The system refused something else, such as a thread.
    #[error(transparent)]
    System(#[from] io::Error),
}

/// Runs a room for as long as the process lives, and returns only if it cannot start.
///
/// `folder` keeps the token and what must outlast a restart. `token` replaces the one kept there.
/// `out` gets the page's address, and then the evening's record.
pub fn run(
    plan: &Plan,
    folder: &Path,
    token: Option<String>,
    mut out: impl Write + Send + 'static,
) -> Result<std::convert::Infallible, Error> {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    let listener = runtime
        .block_on(tokio::net::TcpListener::bind(plan.listen))
        .map_err(|cause| Error::Listen(plan.listen, cause))?;
    let own_folder = folder.join("rooms").join(plan.slug());
    std::fs::create_dir_all(&own_folder)
        .map_err(|cause| Error::Folder(own_folder.clone(), cause))?;
    let token = token.map_or_else(|| Token::kept_in(folder), |given| Ok(Token::new(given)))?;
    let (record, lines) = Record::new();
    let room = Arc::new(Room::open(plan, own_folder, record)?);

    let greeting = address::greeting(listener.local_addr()?, &token, address::of_this_computer);
    out.write_all(greeting.as_bytes())?;
    out.flush()?;
    std::thread::Builder::new().spawn(move || lines.print(out))?;
    port::start(&room)?;
    runtime.block_on(async {
        if let Some(broker) = &plan.mqtt {
            mqtt::start(&room, broker, plan.mqtt_commands);
        }
        Ok(http::serve(listener, room, token).await)
    })
}
