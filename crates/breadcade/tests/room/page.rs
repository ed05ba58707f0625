//! The game master's page, in Chromium.

use std::fs;

use crate::support::{Board, Phone, Site, TOKEN};

#[test]
#[ignore = "needs Chromium and Node"]
fn the_page_rehearses_asks_first_keeps_text_as_text_and_tells_a_lost_room() {
    let site = Site::new();
    let safe = Board::decoder().on(site.path("safe"));
    site.plan(&[("safe", &["code 97531", "lock on"])]);
    let plan = fs::read_to_string(site.path("room.toml")).unwrap();
    let panel = "[[prop]]\nname = 'panel'\nvirtual = 'mastermind'\nset = ['secret 1572']";
    fs::write(site.path("room.toml"), plan + panel).unwrap();
    let room = site.start(&[]).all_online();
    let mut phone = Phone::open(&room.url.replace(TOKEN, "wrong"));
    phone.see("room", "The token is missing or wrong");
    phone
        .step(&["open", &room.url])
        .see("room", "Not ready: panel is not locked.");

    phone
        .press("panel", "1")
        .press("panel", "enter")
        .see("panel", "Tries 1 of 10");
    phone.step(&["picture", "panel", "LEDs: green red red red"]);
    phone.step(&["picture", "safe", "Press the button"]);
    phone
        .step(&["unfold", "safe"])
        .step(&["miss", "room", "97531"]);
    phone
        .press("safe", "Show")
        .see("safe", "97531")
        .step(&["fit"]);

    phone.press("safe", "Solve").press("dialog", "Cancel");
    phone
        .step(&["choose", "safe", "Language", "pl"])
        .step(&["picture", "safe", "Wcisnij"]);
    assert_eq!(safe.door(), [false]);
    phone
        .press("safe", "Solve")
        .press("dialog", "Solve")
        .see("room", "safe is solved");
    phone.press("safe", "Reset").press("dialog", "Cancel");
    phone
        .press("safe", "Start")
        .see("dialog", "ends its win")
        .press("dialog", "Cancel");
    phone.press("safe", "Random").press("dialog", "Cancel");
    phone
        .step(&["choose", "safe", "Level", "hard"])
        .press("dialog", "Cancel");
    phone
        .press("room", "Reset the room")
        .press("dialog", "Cancel");

    let markup = "<img src=x onerror=alert(1)>";
    safe.inside().noise = format!("event {markup}\r\n").into();
    phone.see("safe", markup);
    assert_eq!(safe.door(), [false, true]);

    // A room that has stopped closes no connection, like a phone that has left the network.
    room.paused(|| _ = phone.see("room", "No connection to the room"));
    phone.see("room", "Not ready: safe is solved");
}
