//! A prop's port while commands come one by one. It has a thread, so that the log shows in between.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::anyhow;
use breadcade_prop::{BOOT_WAIT, BadCommand, Command, Console, Error, Reply};

use super::describe;

/// The longest that a typed command waits for the port's thread to look up.
const TURN: Duration = Duration::from_millis(30);
const REOPEN_EVERY: Duration = Duration::from_millis(500);

/// Prints a line above the one that is being typed.
pub(super) type Print = Arc<dyn Fn(String) + Send + Sync>;

pub(super) struct Session {
    ask: Sender<Command>,
    replies: Receiver<Result<Reply, Error>>,
    thread: JoinHandle<()>,
}

impl Session {
    pub(super) fn start(console: Console, port: &str, print: Print) -> Self {
        let (ask, commands) = mpsc::channel();
        let (answer, replies) = mpsc::channel();
        let port = PortThread {
            port: port.into(),
            commands,
            answer,
            print,
        };
        Self {
            ask,
            replies,
            thread: thread::spawn(move || port.keep(console)),
        }
    }

    /// Sends a line unless it is blank, prints the reply, and says whether all is well.
    pub(super) fn carry_out(&self, line: &[u8]) -> anyhow::Result<bool> {
        let reply = match Command::parse(line) {
            Err(BadCommand::Empty) => return Ok(true),
            Err(cause) => Err(anyhow!(cause)),
            Ok(command) => {
                self.ask.send(command)?;
                self.replies.recv()?.map_err(Into::into)
            }
        };
        match &reply {
            Ok(reply) => writeln!(io::stdout(), "{reply}")?,
            Err(cause) => writeln!(io::stdout(), "error: {cause}")?,
        }
        Ok(reply.as_ref().is_ok_and(Reply::is_ok))
    }

    /// Waits until the last command's events are printed.
    pub(super) fn finish(self) {
        drop(self.ask);
        let _ = self.thread.join();
    }
}

struct PortThread {
    port: String,
    commands: Receiver<Command>,
    answer: Sender<Result<Reply, Error>>,
    print: Print,
}

impl PortThread {
    fn keep(&self, mut console: Console) {
        while let Err(fault) = self.serve(console) {
            (self.print)(fault.to_string());
            console = loop {
                match self.commands.recv_timeout(REOPEN_EVERY) {
                    Ok(_) => _ = self.answer.send(Err(fault.clone())),
                    Err(mpsc::RecvTimeoutError::Disconnected) => return,
                    Err(mpsc::RecvTimeoutError::Timeout) => {}
                }
                if let Ok(mut console) = Console::open(&self.port)
                    && let Ok(prop) = console.greet(BOOT_WAIT)
                {
                    (self.print)(format!("{} is on {}.", describe(&prop), self.port));
                    break console;
                }
            };
            // What was typed meanwhile was meant for the board that has gone.
            for _ in self.commands.try_iter() {
                let _ = self.answer.send(Err(fault.clone()));
            }
        }
    }

    /// Ends when the session does, or with the port.
    fn serve(&self, mut console: Console) -> Result<(), Error> {
        let print = Arc::clone(&self.print);
        console.on_event(move |event| print(event.to_string()));
        loop {
            if let Err(fault @ Error::Port(_)) = console.listen(TURN) {
                return Err(fault);
            }
            match self.commands.try_recv() {
                Ok(command) => _ = self.answer.send(console.ask(&command)),
                Err(TryRecvError::Empty) => {}
                Err(TryRecvError::Disconnected) => return console.listen(TURN).or(Ok(())),
            }
        }
    }
}
