//! A running room, and a plain HTTP client for it.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Command;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;
use tempfile::TempDir;

use super::{Lines, PATIENCE, Process, breadcade, eventually};

pub(crate) const TOKEN: &str = "open-sesame";

/// A computer: its data folder, its room file and the names of its ports.
pub(crate) struct Site(TempDir);

impl Site {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().to_owned()
    }

    /// Writes the file of a room named `vault`. Each prop's port is the [`Site::path`] of its name.
    pub(crate) fn plan(&self, props: &[(&str, &[&str])]) -> &Self {
        let mut text = "name = \"vault\"\n".to_owned();
        for (name, set) in props {
            let port = self.path(name);
            text += &format!("[[prop]]\nname = {name:?}\nport = {port:?}\nset = {set:?}\n");
        }
        fs::write(self.path("room.toml"), text).unwrap();
        self
    }

    /// `breadcade room`, with the file if there is one.
    pub(crate) fn command(&self) -> Command {
        self.listening_on("127.0.0.1:0")
    }

    pub(crate) fn listening_on(&self, address: &str) -> Command {
        let mut command = breadcade();
        (command.args(["room", "--listen", address]))
            .args(Some(self.path("room.toml")).filter(|file| fs::exists(file).unwrap()))
            .env("BREADCADE_HOME", self.path("home"))
            .env("BREADCADE_TOKEN", TOKEN);
        command
    }

    pub(crate) fn start(&self, args: &[&str]) -> Room {
        Room::start(self.command().args(args))
    }
}

pub(crate) struct Room {
    pub(crate) url: String,
    pub(crate) record: Lines,
    process: Process,
}

impl Room {
    pub(crate) fn start(command: &mut Command) -> Self {
        let process = Process::start(command);
        Self {
            url: process.lines.first(""),
            record: process.lines.clone(),
            process,
        }
    }

    /// Stops the room while `meanwhile` runs.
    pub(crate) fn paused<T>(&self, meanwhile: impl FnOnce() -> T) -> T {
        let id = Pid::from_child(&self.process.child);
        kill_process(id, Signal::STOP).unwrap();
        let result = meanwhile();
        kill_process(id, Signal::CONT).unwrap();
        result
    }

    pub(crate) fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(self.url.split('/').nth(2).unwrap()).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
    }

    /// The status and the body. `head` is a method and a path, and may have header lines after it.
    pub(crate) fn request(&self, head: &str, body: &[u8]) -> (u16, String) {
        let (start, headers) = head.split_once('\n').unwrap_or((head, "Accept: */*"));
        let len = body.len();
        let head = format!(
            "{start} HTTP/1.1\r\nHost: room\r\nConnection: close\r\nContent-Length: {len}\r\n{headers}\r\n\r\n"
        );
        let mut stream = self.connect();
        stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        let (head, body) = response.split_once("\r\n\r\n").unwrap();
        (head[9..12].parse().unwrap(), body.to_owned())
    }

    /// The status and the reply.
    pub(crate) fn post(&self, path: &str, body: impl AsRef<[u8]>) -> (u16, String) {
        let (status, body) = self.request(
            &format!("POST /api/props/{path}?token={TOKEN}"),
            body.as_ref(),
        );
        let body: Value = serde_json::from_str(&body).unwrap();
        (status, body["reply"].as_str().unwrap().to_owned())
    }

    #[track_caller]
    pub(crate) fn order(&self, prop: &str, command: &str) -> String {
        let (status, reply) = self.post(prop, command);
        assert_eq!(status, 200, "{command}: {reply}\n{:#?}", self.record.all());
        reply
    }

    pub(crate) fn props(&self) -> Vec<Value> {
        serde_json::from_str(
            &self
                .request(&format!("GET /api/props?token={TOKEN}"), b"")
                .1,
        )
        .unwrap()
    }

    pub(crate) fn prop(&self, name: &str) -> Value {
        self.props()
            .into_iter()
            .find(|prop| prop["name"] == name)
            .unwrap()
    }

    #[track_caller]
    pub(crate) fn wait(&self, name: &str, field: &str, value: bool) -> &Self {
        eventually(&format!("{name} has {field} {value}"), || {
            self.prop(name)[field] == value
        });
        self
    }

    #[track_caller]
    pub(crate) fn all_online(self) -> Self {
        eventually("all are online", || {
            self.props().iter().all(|prop| prop["online"] == true)
        });
        self
    }

    /// Asks for the events as HTTP/1.0, which has no chunks.
    pub(crate) fn open_events(&self) -> TcpStream {
        let mut stream = self.connect();
        write!(stream, "GET /api/events?token={TOKEN} HTTP/1.0\r\n\r\n").unwrap();
        stream
    }
}
