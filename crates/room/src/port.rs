//! The thread behind each entry of the file. It keeps a port open, and finds out who is on it.

use std::convert::Infallible;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};
use std::{fs, io, thread};

use breadcade_prop::{BOOT_WAIT, Console, Error, PropKind};

use crate::model::{Prop, Room};
use crate::order::Wake;
use crate::plan::Place;
use crate::rehearsal::{Rehearsal, Touch};
use crate::seating::{Seating, Verdict};
use crate::session;

const RETRY: Duration = Duration::from_millis(500);
/// How long a silent port is asked, before it is checked for still being the same device.
const KNOCK_FOR: Duration = Duration::from_secs(1);
const WAIT_FOR_RIVAL: Duration = Duration::from_millis(50);

pub(crate) fn start(room: &Arc<Room>) -> io::Result<()> {
    let seating = Arc::new(Seating::new(room));
    for (index, prop) in room.props.iter().enumerate() {
        let mut port = Port {
            room: Arc::clone(room),
            prop: Arc::clone(prop),
            seating: Arc::clone(&seating),
            index,
            trouble: None,
        };
        thread::Builder::new().spawn(move || match port.prop.entry.place.clone() {
            Place::Port(name) => port.keep_real(&name),
            Place::Virtual(game) => port.keep_virtual(game),
        })?;
    }
    Ok(())
}

struct Port {
    room: Arc<Room>,
    /// The entry that names this port. The board on it may be another prop.
    prop: Arc<Prop>,
    seating: Arc<Seating>,
    index: usize,
    /// The last that the record was told.
    trouble: Option<String>,
}

impl Port {
    fn keep_real(&mut self, name: &str) -> ! {
        loop {
            let Err(fault) = self.serve_real(name);
            self.seating.vacate(self.index);
            self.report(fault.to_string());
            thread::sleep(RETRY);
        }
    }

    /// Opening a port may reset its board, so it stays open through any silence.
    fn serve_real(&mut self, name: &str) -> Result<Infallible, Error> {
        let device = || fs::canonicalize(name).ok().filter(|_| cfg!(unix));
        let opened = device();
        let mut console = Console::open(name)?;
        let wake: Wake = Arc::new(console.transport().waker()?);
        self.seating.expect(self.index);
        let mut patience = BOOT_WAIT;
        loop {
            let Err(fault) = self.serve_board(&mut console, &wake, patience);
            patience = KNOCK_FOR;
            match fault {
                Error::Restarted(_) => self.seating.expect(self.index),
                Error::Silent(_) if device() == opened => {
                    self.seating.vacate(self.index);
                    self.report(fault.to_string());
                }
                _ => return Err(fault),
            }
        }
    }

    fn serve_board(
        &mut self,
        console: &mut Console,
        wake: &Wake,
        patience: Duration,
    ) -> Result<Infallible, Error> {
        let mut board = console.greet(patience)?;
        let mut since = Instant::now();
        loop {
            let may_wait = since.elapsed() < BOOT_WAIT;
            match self.seating.seat(&self.room, self.index, &board, may_wait) {
                Verdict::Is(prop) => {
                    self.trouble = None;
                    let prop = &self.room.props[prop];
                    return Err(session::run(&self.room, prop, console, board, wake));
                }
                Verdict::Wait => thread::sleep(WAIT_FOR_RIVAL),
                Verdict::No(reason) => {
                    let port = console.transport().name();
                    self.report(format!("the board on port {port} {reason}"));
                    thread::sleep(RETRY);
                    // If the prop restarts later on, it is waited for like any that boots.
                    since = Instant::now();
                }
            }
            board = console.greet(KNOCK_FOR)?;
        }
    }

    fn keep_virtual(&mut self, game: PropKind) -> ! {
        let (touch, touches) = mpsc::channel();
        let _ = self.prop.touches.set(touch.clone());
        let wake: Wake = Arc::new(move || _ = touch.send(Touch::Wake));
        let file = format!("prop-{}.{}.mem", self.prop.entry.name, game.name());
        let memory = self.room.folder.join(file);
        loop {
            let serve = || {
                let mut console = Console::new(Rehearsal::open(game, &memory, &touches)?);
                let board = console.greet(BOOT_WAIT)?;
                Err::<Infallible, _>(session::run(
                    &self.room,
                    &self.prop,
                    &mut console,
                    board,
                    &wake,
                ))
            };
            let Err(fault) = serve();
            self.report(fault.to_string());
            thread::sleep(RETRY);
        }
    }

    /// Tells the record once, and the card of this port's entry for as long as that is offline.
    fn report(&mut self, trouble: String) {
        let mut is_known = self.trouble.as_ref() == Some(&trouble);
        self.prop.update(|view| {
            if !view.online {
                is_known |= view.trouble.as_ref() == Some(&trouble);
                view.trouble = Some(trouble.clone());
            }
        });
        if !is_known {
            self.prop.record(&trouble);
        }
        self.trouble = Some(trouble);
    }
}
