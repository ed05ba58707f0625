//! A whole evening, with the real firmware on the emulated Uno and ESP32.

use std::net::TcpListener;
use std::process::Command;

use serde_json::Value;

use crate::support::{Broker, Phone, Process, Room, Site, Subscriber, breadcade, link, outcome};
use crate::xtask::XTASK;

/// A board that USB powers, so that pulling it is a power cut too.
struct Chip {
    command: Command,
    running: Option<(Process, String)>,
}

impl Chip {
    fn new(board: &str, memory: String) -> Self {
        let mut command = Command::new(&*XTASK);
        command.args(["emulate", board, "--pty", "--memory", &memory]);
        Self {
            command,
            running: None,
        }
    }

    fn plug(&mut self, port: String) {
        let mut process = Process::start(&mut self.command);
        // It may have the firmware to build first, which takes as long as it takes.
        while process.lines.all().is_empty() {
            assert_eq!(
                process.child.try_wait().unwrap(),
                None,
                "{:?}",
                self.command
            );
            std::thread::sleep(std::time::Duration::from_millis(50));
        }
        link(process.lines.first("").as_ref(), port.as_ref());
        self.running = Some((process, port));
    }

    fn pull(&mut self) {
        std::fs::remove_file(&self.running.as_ref().unwrap().1).unwrap();
        self.running = None;
    }

    /// Plays script lines, and returns what `show` then says.
    fn play(&mut self, script: &str) -> Value {
        let (process, _) = self.running.as_mut().unwrap();
        let shown = process.lines.count("solved_pin");
        process.type_line(&format!("{script}\nshow"));
        serde_json::from_str(&process.lines.nth(shown + 1, "solved_pin")).unwrap()
    }

    /// Checks that the pin is at `level`, and that since the last look no round began or ended.
    #[track_caller]
    fn has_stayed(&mut self, level: &str) {
        let shown = self.play("");
        let log = shown["serial"].to_string();
        let has_moved = ["win", "event new", "state to="]
            .iter()
            .any(|sign| log.contains(sign));
        assert!(shown["solved_pin"] == level && !has_moved, "{shown}");
    }

    #[track_caller]
    fn has_gone(&mut self, level: &str) {
        assert_eq!(self.play("")["solved_pin"], level);
    }
}

/// How many `OVER`s the safe and the panel have had, once all that is on its way has come.
fn overs(broker: &Broker, heard: &Subscriber) -> [usize; 2] {
    ["safe", "panel"].map(|prop| {
        heard.first(&format!("{prop}/outbox CONNECTED"));
        heard.ask(broker, prop, "status", "DONE");
        heard.count(&format!("OVER {prop}"))
    })
}

#[test]
#[ignore = "needs the cross Rust, Mosquitto, Chromium and Node"]
fn a_room_of_real_firmware_rides_out_every_failure_with_no_door_moved_by_mistake() {
    let site = Site::new();
    let mut safe = Chip::new("decoder-esp32", site.path("esp32.mem"));
    let mut panel = Chip::new("mastermind-uno", site.path("uno.mem"));
    safe.plug(site.path("safe"));
    panel.plug(site.path("panel"));
    for port in ["safe", "panel"] {
        let (status, report, complaint) =
            outcome(breadcade().args(["check", "--port", &site.path(port)]));
        assert_eq!(status, 0, "{report}{complaint}");
    }
    let mut broker = Broker::start(&site);
    let heard = broker.subscribe();
    // The same address after the kill, so that the page finds its way back.
    let listen = TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap()
        .to_string();
    site.plan(&[("safe", &["lock on"]), ("panel", &["output low"])]);
    let url = broker.url();
    let start = || {
        Room::start(
            site.listening_on(&listen)
                .args(["--mqtt", &url, "--mqtt-commands"]),
        )
    };
    let room = start();
    let mut phone = Phone::open(&room.url);

    // The first group, through the broker. The panel's pin is active low.
    heard.nth(2, "outbox CONNECTED");
    for (prop, command) in [
        ("safe", "code 97531"),
        ("panel", "secret 1023"),
        ("panel", "lock on"),
    ] {
        heard.ask(&broker, prop, command, "DONE");
    }
    phone.see("room", "Ready: all online");
    panel.has_gone("high");
    safe.has_gone("low");
    panel.play("tap 1\ntap 3\ntap 3\ntap 4\ntap 4\ntap 4\ntap enter");
    heard.first("OVER panel");
    phone.see("panel", "Solved");
    panel.has_gone("low");

    // The room is killed, and a `solve` is left lying at the broker.
    drop(room);
    phone.see("room", "No connection");
    broker.publish("Room/vault/Props/safe/inbox", "solve", true);
    let room = start().all_online();
    heard.nth(4, "outbox CONNECTED");
    phone.see("room", "Not ready: panel is solved.");
    assert_eq!(overs(&broker, &heard), [0, 1]);
    safe.has_stayed("low");
    panel.has_stayed("low");

    // One prop is pulled, then the other, and each comes back on the other's port.
    safe.pull();
    phone.see("safe", "Offline");
    heard.ask(&broker, "safe", "solve", "OMIT solve");
    panel.pull();
    phone.see("panel", "Offline, was solved");
    safe.plug(site.path("panel"));
    panel.plug(site.path("safe"));
    heard.nth(6, "outbox CONNECTED");
    assert_eq!(overs(&broker, &heard), [0, 1]);
    safe.has_stayed("low");
    panel.has_stayed("low");

    // The broker is killed, and meanwhile the safe is solved from the page.
    broker.kill();
    phone
        .press("safe", "Solve")
        .press("dialog", "Solve")
        .see("safe", "Solved");
    safe.has_gone("high");
    let heard = room.paused(|| {
        broker.revive();
        broker.subscribe()
    });
    assert_eq!(overs(&broker, &heard), [1, 0]);
    safe.has_stayed("high");
    panel.has_stayed("low");
    for prop in ["safe", "panel"] {
        heard.ask(&broker, prop, "reset", "DONE reset");
    }
    safe.has_gone("low");
    panel.has_gone("high");

    // The second group, through the page.
    for (prop, code) in [("safe", "246"), ("panel", "0123")] {
        phone
            .step(&["unfold", prop])
            .step(&["type", prop, code])
            .press(prop, "Set");
        room.record.first(&format!(
            "{prop}: http command {} **** -> ok",
            if prop == "safe" { "code" } else { "secret" }
        ));
    }
    phone.see("room", "Ready: all online");
    panel.play("tap 2\ntap 3\ntap 3\ntap 4\ntap 4\ntap 4\ntap enter");
    phone.see("panel", "Solved");
    heard.ask(&broker, "safe", "solve", "DONE solve");
    phone.step(&["picture", "safe", "CODE: 246"]);
    assert_eq!(overs(&broker, &heard), [2, 1]);
    phone
        .press("room", "Reset the room")
        .press("dialog", "Reset all")
        .see("room", "Ready: all online");
    safe.has_gone("low");
    panel.has_gone("high");
}
