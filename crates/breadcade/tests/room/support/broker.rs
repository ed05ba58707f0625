//! A real Mosquitto on a free loopback port, and its own two clients.

use std::fs;
use std::io::Write;
use std::net::{TcpListener, TcpStream};
use std::process::{Command, Stdio};

use super::{Lines, Process, Site, eventually};

pub(crate) struct Broker {
    pub(crate) port: String,
    config: String,
    process: Option<Process>,
}

/// Each line is the retain flag, the topic and the payload.
pub(crate) struct Subscriber(Process);

impl std::ops::Deref for Subscriber {
    type Target = Lines;

    fn deref(&self) -> &Lines {
        &self.0.lines
    }
}

impl Broker {
    pub(crate) fn start(site: &Site) -> Self {
        Self::with(site, "allow_anonymous true")
    }

    pub(crate) fn with(site: &Site, settings: &str) -> Self {
        let free = TcpListener::bind("127.0.0.1:0")
            .unwrap()
            .local_addr()
            .unwrap();
        let (port, config) = (free.port().to_string(), site.path("mosquitto.conf"));
        // Run by root it would become another user, who cannot read the test's files.
        let text = format!("user root\nlog_dest none\nlistener {port} 127.0.0.1\n{settings}\n");
        fs::write(&config, text).unwrap();
        let mut broker = Self {
            port,
            config,
            process: None,
        };
        broker.revive();
        broker
    }

    pub(crate) fn kill(&mut self) {
        self.process = None;
    }

    /// It comes back with no retained messages.
    pub(crate) fn revive(&mut self) {
        let path = format!("{}:/usr/sbin", std::env::var("PATH").unwrap());
        let mut mosquitto = Command::new("mosquitto");
        self.process = Some(Process::start(
            mosquitto
                .env("PATH", path)
                .stderr(Stdio::null())
                .args(["-c", &self.config]),
        ));
        eventually("Mosquitto listens", || {
            TcpStream::connect(format!("127.0.0.1:{}", self.port)).is_ok()
        });
    }

    pub(crate) fn url(&self) -> String {
        format!("mqtt://127.0.0.1:{}", self.port)
    }

    fn client(&self, program: &str) -> Command {
        let mut client = Command::new(program);
        client.args(["-h", "127.0.0.1", "-p", &self.port]);
        client
    }

    pub(crate) fn publish(&self, topic: &str, payload: impl AsRef<[u8]>, retain: bool) {
        let mut client = self.client("mosquitto_pub");
        client
            .args(["-t", topic, "-q", "1", "-s"])
            .args(retain.then_some("-r"));
        let mut child = client.stdin(Stdio::piped()).spawn().unwrap();
        child
            .stdin
            .take()
            .unwrap()
            .write_all(payload.as_ref())
            .unwrap();
        assert!(child.wait().unwrap().success());
    }

    pub(crate) fn send(&self, prop: &str, payload: impl AsRef<[u8]>) {
        self.publish(&format!("Room/vault/Props/{prop}/inbox"), payload, false);
    }

    /// Listens to all that a room publishes, and returns once the retained messages are in.
    pub(crate) fn subscribe(&self) -> Subscriber {
        self.publish("subscribed", "yes", true);
        let mut client = self.client("mosquitto_sub");
        for topic in [
            "Room/+/Props/+/outbox",
            "Room/+/Props/+/state",
            "homeassistant/device/#",
            "subscribed",
        ] {
            client.args(["-t", topic]);
        }
        let subscriber = Subscriber(Process::start(client.args(["-F", "%r %t %p"])));
        subscriber.first("subscribed yes");
        subscriber
    }
}

impl Subscriber {
    /// Sends a command and waits for the answer, so that all before that answer is in too.
    #[track_caller]
    pub(crate) fn ask(&self, broker: &Broker, prop: &str, payload: impl AsRef<[u8]>, answer: &str) {
        let answer = format!("/{prop}/outbox {answer}");
        let before = self.count(&answer);
        broker.send(prop, payload);
        self.nth(before + 1, &answer);
    }
}
