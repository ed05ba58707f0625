//! Props that come, go, change places and misbehave.

use crate::support::{Board, Site};

#[test]
fn set_sends_only_what_is_lacking_and_nothing_while_a_win_stands() {
    let site = Site::new();
    let safe = Board::decoder()
        .given(&["name safe", "level hard"])
        .on(site.path("safe"));
    let panel = Board::mastermind().on(site.path("panel"));
    site.plan(&[
        ("safe", &["code 0451", "level hard", "lang sk", "lock on"]),
        ("panel", &["secret 1572", "lock on"]),
    ]);
    let room = site.start(&[]).all_online();
    room.record.first("safe: it refused `lang sk`");
    assert_eq!(safe.orders(), ["code 0451", "lang sk", "lock on"]);
    assert_eq!(panel.orders(), ["name panel", "secret 1572", "lock on"]);

    room.order("safe", "solve");
    panel.try_turning([1, 2, 3, 4]);
    for setting in ["lock on", "code 0451", "level hard"] {
        assert_eq!(room.order("safe", setting), format!("ok {setting}"));
    }
    drop(room);
    let room = site.start(&[]).all_online();
    assert_eq!(room.prop("panel")["status"]["try"], "1");
    assert_eq!((safe.orders().len(), panel.orders().len()), (4, 3));
    assert_eq!(safe.door(), [false, true]);
}

#[test]
fn a_random_code_that_is_asked_for_by_its_digits_becomes_fixed() {
    let site = Site::new();
    let room = site.start(&[]).all_online();
    let code = || {
        room.order("decoder", "status")
            .split(' ')
            .nth(3)
            .unwrap()
            .replace('=', " ")
    };
    let dealt = code();
    room.order("decoder", &dealt);
    room.order("decoder", "reset");
    assert_eq!(code(), dealt);
}

#[test]
fn props_that_change_ports_keep_their_doors() {
    let site = Site::new();
    let (left_port, right_port) = (site.path("left"), site.path("right"));
    let (left, right) = (
        Board::decoder().on(&left_port),
        Board::decoder().on(&right_port),
    );
    let room = site
        .plan(&[("left", &["code 111"]), ("right", &["code 222"])])
        .start(&[])
        .all_online();
    left.pull(&left_port);
    right.pull(&right_port);
    room.wait("left", "online", false)
        .wait("right", "online", false);
    assert_eq!(room.post("right", "solve").0, 503);
    left.plug(&right_port);
    right.plug(&left_port);

    room.all_online().order("left", "solve");
    assert_eq!(left.orders(), ["name left", "code 111", "solve"]);
    assert_eq!(right.orders(), ["name right", "code 222"]);
}

#[test]
fn a_spare_is_named_only_once_the_prop_itself_has_gone() {
    let site = Site::new();
    let spare = Board::decoder().on(site.path("safe"));
    let safe = Board::decoder()
        .given(&["name safe"])
        .on(site.path("other"));
    // The prop itself is the slower to boot.
    safe.inside().is_frozen = true;
    let room = site
        .plan(&[("safe", &["lock on"]), ("other", &[])])
        .start(&[]);
    crate::support::eventually("the spare has answered twice", || {
        spare.times_asked("id") >= 2
    });
    safe.inside().is_frozen = false;
    room.record
        .first("has no name, and `safe` is online on another port");
    assert!(spare.orders().is_empty());

    room.wait("safe", "online", true);
    safe.pull(site.path("other"));
    room.record.nth(2, "safe: online");
    assert_eq!(spare.orders(), ["name safe", "lock on"]);
}

#[test]
fn a_stranger_and_a_twin_are_left_alone() {
    let site = Site::new();
    let twin = Board::decoder().given(&["name safe"]).on(site.path("a"));
    let stranger = Board::decoder().given(&["name attic"]).on(site.path("b"));
    let safe = Board::decoder().given(&["name safe"]).on(site.path("safe"));
    let room = site
        .plan(&[("a", &["lock on"]), ("b", &["lock on"]), ("safe", &[])])
        .start(&[]);
    room.record
        .first("is named `attic`, and the room has no such prop");
    room.record
        .first("is named `safe`, and so is a board that is online");
    room.wait("safe", "online", true).order("safe", "solve");
    assert_eq!(room.post("b", "solve").0, 503);
    assert_eq!(safe.orders(), ["solve"]);
    assert!(twin.orders().is_empty() && stranger.orders().is_empty());
}

#[test]
fn a_board_that_is_swapped_behind_its_adapter_does_not_get_the_others_solve() {
    let site = Site::new();
    let board = Board::decoder().on(site.path("safe"));
    let room = site.plan(&[("safe", &[])]).start(&[]).all_online();
    board.tell("name attic");
    assert_eq!(room.post("safe", "solve").0, 503);
    assert_eq!(board.door(), [false]);
}

#[test]
fn a_command_to_a_prop_that_has_just_frozen_is_not_run_when_it_thaws() {
    let site = Site::new();
    let board = Board::decoder().on(site.path("safe"));
    let room = site.plan(&[("safe", &[])]).start(&[]).all_online();
    board.inside().is_frozen = true;
    assert_eq!(room.post("safe", "solve").0, 503);
    room.wait("safe", "online", false);
    board.inside().is_frozen = false;
    room.wait("safe", "online", true).order("safe", "lang pl");
    assert_eq!(board.orders(), ["name safe", "lang pl"]);
}

#[test]
fn a_prop_that_restarts_keeps_its_win_and_is_otherwise_set_up_again() {
    let site = Site::new();
    let board = Board::mastermind().on(site.path("panel"));
    let room = site
        .plan(&[("panel", &["lock on", "amber on"])])
        .start(&[])
        .all_online();
    room.order("panel", "amber off");
    board.inside().device.power_cycle();
    room.record.nth(2, "panel: online");
    room.wait("panel", "online", true).order("panel", "solve");
    assert_eq!(room.prop("panel")["status"]["amber"], "on");
    board.inside().device.power_cycle();
    room.record.nth(3, "panel: online");
    assert_eq!(room.prop("panel")["solved"], true);
    assert_eq!(board.door(), [false, true]);
}

#[test]
fn ports_that_talk_nonsense_without_end_harm_no_other_prop() {
    let site = Site::new();
    let babbles: [Vec<u8>; 4] = [
        (0..=255).cycle().take(4000).collect(),
        vec![b'x'; 4000],
        b"ok\r\nerror: no\r\n".repeat(250),
        b"event win\r\n".repeat(350),
    ];
    let names = ["bytes", "endless", "replies", "wins", "safe"];
    let boards = names.map(|name| Board::decoder().on(site.path(name)));
    (boards.iter().zip(babbles)).for_each(|(board, babble)| board.inside().babble = babble);
    let room = site.plan(&names.map(|name| (name, &[][..]))).start(&[]);
    room.record.nth(4, "no prop answers");
    room.wait("safe", "online", true).order("safe", "solve");
    let solved: Vec<_> = room
        .props()
        .iter()
        .map(|prop| prop["solved"] == true)
        .collect();
    assert_eq!(solved, [false, false, false, false, true]);

    boards[0].inside().babble.clear();
    room.wait("bytes", "online", true);
}

#[test]
fn the_first_release_is_used_as_far_as_it_goes_and_not_as_the_other_game() {
    let site = Site::new();
    let (safe_port, panel_port) = (site.path("safe"), site.path("panel"));
    let safe = Board::first_release("decoder").on(&safe_port);
    let panel = Board::first_release("mastermind").on(&panel_port);
    let room = site
        .plan(&[("safe", &["lock on"]), ("panel", &["lang sk"])])
        .start(&[])
        .all_online();
    room.order("safe", "solve");
    assert_eq!(room.prop("safe")["solved"], true);
    room.order("safe", "reset");
    assert_eq!(room.prop("safe")["status"]["state"], "ready");
    assert_eq!(room.post("panel", "solve").0, 400);
    assert_eq!(room.order("panel", "reset"), "ok new");

    safe.pull(&safe_port);
    panel.pull(&panel_port);
    safe.plug(&panel_port);
    room.record
        .first("runs the first release of decoder, and `panel` was a mastermind");
    assert_eq!(room.post("panel", "solve").0, 503);
}
