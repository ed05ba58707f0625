//! A room with its props, its broker, a subscriber and a page, and what those two have been told.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::Command;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};
use std::{fs, io, thread};

use anyhow::{Context, Result, ensure};
use rustix::process::Signal;
use serde_json::Value;
use tempfile::TempDir;

use super::prop::Prop;
use crate::bench::process::Process;

const PATIENCE: Duration = Duration::from_secs(15);

/// What has been told of one prop.
#[derive(Clone, Default)]
pub(super) struct Seen {
    overs: usize,
    pub(super) over_at: Option<Instant>,
    /// `solved` in its `state` message, while that says that it is online.
    state: Option<bool>,
    /// When the page learnt of the win that it shows.
    pub(super) shown_at: Option<Instant>,
}

pub(super) struct Rig {
    pub(super) room: Process,
    /// Mosquitto and its subscriber.
    broker: Vec<Process>,
    broker_port: String,
    address: String,
    pub(super) props: Vec<Prop>,
    pub(super) seen: Vec<Seen>,
    tell: Sender<(Instant, String)>,
    news: Receiver<(Instant, String)>,
    folder: TempDir,
}

impl Rig {
    /// Returns once every prop is online at the subscriber.
    pub(super) fn start(program: &Path, count: usize) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let broker_port = TcpListener::bind("127.0.0.1:0")?
            .local_addr()?
            .port()
            .to_string();
        let mut plan = format!(
            "name = 'bench'\nlisten = '127.0.0.1:0'\nmqtt = 'mqtt://127.0.0.1:{broker_port}'\n"
        );
        let mut props = Vec::new();
        for index in 0..count {
            let prop = Prop::start(folder.path().join(format!("port{index}")))?;
            let port = prop.port.display();
            plan += &format!("[[prop]]\nname = '{index}'\nport = '{port}'\nset = ['lock on']\n");
            props.push(prop);
        }
        fs::write(folder.path().join("room.toml"), plan)?;
        let mut room = Process::start(
            (Command::new(program)
                .arg("room")
                .arg(folder.path().join("room.toml")))
            .env("BREADCADE_HOME", folder.path())
            .env("BREADCADE_TOKEN", "bench"),
        )?;
        let (mut record, mut url) = (room.output()?, String::new());
        record.read_line(&mut url)?;
        thread::spawn(move || io::copy(&mut record, &mut io::sink()));
        let (tell, news) = mpsc::channel();
        let mut rig = Self {
            room,
            broker: Vec::new(),
            broker_port,
            address: url
                .split('/')
                .nth(2)
                .context("the room did not start")?
                .into(),
            props,
            seen: vec![Seen::default(); count],
            tell,
            news,
            folder,
        };
        rig.start_broker()?;
        ensure!(
            rig.count_wrong(false, 0) == 0,
            "some props never came online"
        );
        Ok(rig)
    }

    /// The room is paused meanwhile, so that the subscriber misses nothing that it publishes.
    pub(super) fn start_broker(&mut self) -> Result<()> {
        self.room.signal(Signal::STOP)?;
        let (port, config) = (&self.broker_port, self.folder.path().join("mosquitto.conf"));
        let settings = "allow_anonymous true\nlog_dest none\nset_tcp_nodelay true";
        fs::write(&config, format!("listener {port} 127.0.0.1\n{settings}\n"))?;
        let path = format!("{}:/usr/sbin", std::env::var("PATH")?);
        let mosquitto = Process::start(
            Command::new("mosquitto")
                .env("PATH", path)
                .arg("-c")
                .arg(config),
        )?;
        let client = |program| {
            let mut client = Command::new(program);
            client.args(["-h", "127.0.0.1", "-p", port]);
            client
        };
        // The subscriber's first message is this one, which says that it is ready.
        let start = Instant::now();
        while !(client("mosquitto_pub")
            .args(["-t", "Room/ready", "-m", "yes", "-r", "-q", "1"])
            .output())
        .context("cannot run mosquitto_pub")?
        .status
        .success()
        {
            ensure!(start.elapsed() < PATIENCE, "Mosquitto did not start");
            thread::sleep(Duration::from_millis(10));
        }
        let mut subscriber = Process::start(client("mosquitto_sub").args(["-t", "Room/#"]))?;
        let mut messages = subscriber.output()?;
        messages.read_line(&mut String::new())?;
        self.follow(messages);
        self.broker = vec![mosquitto, subscriber];
        self.room.signal(Signal::CONT)
    }

    pub(super) fn kill_broker(&mut self) {
        self.broker.clear();
    }

    pub(super) fn open_page(&mut self) -> Result<()> {
        let mut stream = TcpStream::connect(&self.address)?;
        stream.write_all(b"GET /api/events?token=bench HTTP/1.0\r\n\r\n")?;
        let mut events = BufReader::new(stream);
        events.read_line(&mut String::new())?;
        self.follow(events);
        Ok(())
    }

    fn follow(&self, stream: impl BufRead + Send + 'static) {
        let tell = self.tell.clone();
        let mut lines = stream.lines().map_while(Result::ok);
        thread::spawn(move || lines.try_for_each(|line| tell.send((Instant::now(), line))));
    }

    /// Takes in the news until `holds` does, or patience runs out.
    pub(super) fn wait(&mut self, holds: impl Fn(&[Seen]) -> bool) -> bool {
        let deadline = Instant::now() + PATIENCE;
        while !holds(&self.seen) {
            match self
                .news
                .recv_timeout(deadline.saturating_duration_since(Instant::now()))
            {
                Ok((at, line)) => _ = self.take(at, &line),
                Err(_) => return false,
            }
        }
        true
    }

    fn take(&mut self, at: Instant, line: &str) -> Option<()> {
        if let Some(name) = line.strip_prefix("OVER ") {
            let seen = self.seen.get_mut(name.parse::<usize>().ok()?)?;
            (seen.overs, seen.over_at) = (seen.overs + 1, Some(at));
            return Some(());
        }
        let event = line.strip_prefix("data: ");
        let prop: Value = serde_json::from_str(event.unwrap_or(line)).ok()?;
        let seen = self
            .seen
            .get_mut(prop["name"].as_str()?.parse::<usize>().ok()?)?;
        let is_solved = prop["solved"].as_bool()?;
        match event {
            Some(_) => seen.shown_at = seen.shown_at.or(Some(at)).filter(|_| is_solved),
            None => seen.state = prop["online"].as_bool()?.then_some(is_solved),
        }
        Some(())
    }

    /// How many props the subscriber or the page has wrong, after time to get them right.
    pub(super) fn count_wrong(&mut self, is_solved: bool, wins: usize) -> usize {
        let is_right = |seen: &Seen| {
            (seen.state, seen.shown_at.is_some(), seen.overs) == (Some(is_solved), is_solved, wins)
        };
        self.wait(|seen| seen.iter().all(is_right));
        let wrong = self.seen.iter().filter(|seen| !is_right(seen)).count();
        // One missing or doubled `OVER` counts once.
        self.seen.iter_mut().for_each(|seen| seen.overs = wins);
        wrong
    }
}
