//! The desk as a host, with a virtual prop on a pseudo-terminal.

use std::sync::mpsc;
use std::time::Duration;

use breadcade_arcade::{Desk, Host, News};

use crate::port::Board;

#[test]
fn the_desk_opens_a_port_for_an_lcd_game_too() {
    let board = Board::start_with(&["decoder"]);
    let (wake, woken) = mpsc::channel();
    let mut desk = Desk::new(move || _ = wake.send(()));
    let mut cable = desk.open_port(&board.port, 115_200).unwrap();
    cable.send(b"code 0451\n".to_vec());
    let mut heard = Vec::new();
    while !String::from_utf8_lossy(&heard).contains("ok code 0451") {
        woken.recv_timeout(Duration::from_secs(60)).unwrap();
        for news in cable.news() {
            let News::Bytes(bytes) = news else {
                panic!("{news:?}")
            };
            heard.extend(bytes);
        }
    }
}
