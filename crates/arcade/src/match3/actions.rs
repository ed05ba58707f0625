//! What the player's choices do.

use breadcade_client::{Name, Request};

use super::line::Line;
use super::{Arrival, Departure, Grid, Known, Match3Session, Page, Question, Slot};
use crate::{Action, Host, Notice, Tone};

impl Match3Session {
    pub(crate) fn act(&mut self, host: &mut dyn Host, action: Action) {
        self.notice = None;
        self.name.open = action == Action::Type;
        self.hand.stir(self.now);
        let answered = self.question.take();
        match action {
            Action::Menu => self.page = Page::Menu,
            Action::Resume => {
                self.page = Page::Play;
                if self.renamed {
                    self.send_name();
                }
            }
            Action::Hint => self.ask_for_hint(),
            Action::Pause => self.question = Some(Question::Paused),
            Action::Save => self.question = Some(Question::WhichSlot),
            Action::Finish => self.question = Some(Question::Finish),
            Action::SaveTo(slot) => self.save_to(slot),
            Action::Confirm => match answered {
                Some(Question::Overwrite(slot)) => self.request(Request::Save(slot)),
                _ => self.request(Request::Finish),
            },
            Action::Cancel => match answered {
                Some(Question::Overwrite(_)) => self.question = Some(Question::WhichSlot),
                _ => self.departure = None,
            },
            Action::Boards => {
                self.page = Page::Boards;
                self.list_ports(host);
            }
            Action::Refresh => {
                host.ask_for_ports();
                self.list_ports(host);
            }
            Action::BuiltIn => self.change_board(host, None),
            Action::Connect(index) => self.change_board(host, Some(self.ports[index].name.clone())),
            Action::NewGame(mode) => self.depart(host, Departure::NewGame(mode)),
            Action::Load(slot) => self.depart(host, Departure::Load(slot)),
            Action::Quit if self.departure == Some(Departure::Quit) => self.shut_down(host),
            Action::Quit => self.depart(host, Departure::Quit),
            _ => {}
        }
    }

    /// Finishes the game in play without asking, and without waiting for a real board's answer.
    pub(crate) fn shut_down(&mut self, host: &mut dyn Host) {
        self.skip_ahead(host);
        if self.is_in_play() {
            self.request(Request::Finish);
            self.listen(host);
        }
        self.quit = true;
    }

    fn save_to(&mut self, slot: Slot) {
        match self.known.slots[slot as usize] {
            Some(_) => self.question = Some(Question::Overwrite(slot)),
            None => self.request(Request::Save(slot)),
        }
    }

    pub(super) fn list_ports(&mut self, host: &mut dyn Host) {
        match host.ports() {
            Ok(ports) => self.ports = ports,
            Err(cause) => {
                self.ports.clear();
                self.notice = Some(Notice::new(Tone::Bad, cause));
            }
        }
    }

    fn change_board(&mut self, host: &mut dyn Host, port: Option<String>) {
        let in_use = self
            .line
            .as_ref()
            .is_some_and(|line| line.port_name() == port.as_deref());
        if in_use && self.can(Request::Game) {
            self.page = Page::Menu;
        } else {
            self.depart(host, Departure::Board(port));
        }
    }

    /// Sets off for `departure`. A game in play is first offered a slot, and then finished.
    fn depart(&mut self, host: &mut dyn Host, departure: Departure) {
        self.skip_ahead(host);
        self.question = None;
        self.departure = Some(departure);
        if self.is_unsaved() {
            self.question = Some(Question::SaveBeforeLeaving);
        } else if self.is_in_play() {
            self.request(Request::Finish);
        } else {
            self.go_on(host);
        }
    }

    /// Completes the departure, now that no game is in the way.
    pub(super) fn go_on(&mut self, host: &mut dyn Host) {
        match self.departure.take() {
            Some(Departure::NewGame(mode)) => {
                self.send_name();
                self.request(Request::NewGame(mode));
                self.await_game(Arrival::Dealt);
            }
            Some(Departure::Load(slot)) => self.request(Request::Load(slot)),
            Some(Departure::Board(port)) => self.connect(host, port.as_deref()),
            Some(Departure::Quit) => self.quit = true,
            None => {}
        }
    }

    pub(super) fn await_game(&mut self, arrival: Arrival) {
        (self.page, self.arrival, self.known.score) = (Page::Play, Some(arrival), 0);
        self.stage.set(self.now, Grid::EMPTY);
        self.hand.forget(self.now);
    }

    fn send_name(&mut self) {
        self.renamed = false;
        self.request(Request::SetName(Name::from_bytes(
            self.name.text.as_bytes(),
        )));
    }

    pub(super) fn connect(&mut self, host: &mut dyn Host, port: Option<&str>) {
        // The old line goes first, as it may hold the very port or file that the new one needs.
        (self.line, self.known, self.page) = (None, Known::default(), Page::Boards);
        self.renamed = !self.name.text.is_empty();
        let Some(port) = port else {
            self.line = Some(Line::built_in(host, self.seed));
            return;
        };
        self.notice = Some(match Line::port(host, port) {
            Ok(line) => {
                self.line = Some(line);
                Notice::new(Tone::Good, format!("Calling the board on {port}..."))
            }
            Err(error) => Notice::new(Tone::Bad, error),
        });
    }
}
