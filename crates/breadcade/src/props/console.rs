//! `breadcade console`: a prop's console, from arguments or as a terminal.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use anyhow::{Context, anyhow, bail, ensure};
use breadcade_prop::{BOOT_WAIT, BadCommand, Command, Console, Error, Identity, Reply};
use rustyline::error::ReadlineError;
use rustyline::{DefaultEditor, ExternalPrinter};

/// The longest that a typed command waits for the port's thread to look up.
const TURN: Duration = Duration::from_millis(30);
const REOPEN_EVERY: Duration = Duration::from_millis(500);

const EXAMPLES: &str = r#"Examples:
  breadcade console --port /dev/ttyUSB0 "code 0451" "lock on" status
      Three commands. The first error ends it, with status 1.
  breadcade console --port COM5
      A terminal, with the prop's log. Ctrl-D leaves it."#;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The prop's serial port; see `breadcade ports`
    #[arg(long)]
    port: String,
    /// Commands to send, each in quotes if it has a space
    #[arg(value_name = "COMMAND")]
    commands: Vec<String>,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let parse = |(number, line)| {
        Command::parse(line).with_context(|| format!("command {number} is wrong, so none was sent"))
    };
    let commands: Vec<_> = (1..)
        .zip(&args.commands)
        .map(parse)
        .collect::<Result<_, _>>()?;
    let mut console = Console::open(&args.port)?;
    let prop = console.greet(BOOT_WAIT)?;
    if commands.is_empty() {
        return terminal(console, &args.port, &prop);
    }
    for (index, command) in commands.iter().enumerate() {
        let reply = console.ask(command)?;
        writeln!(io::stdout(), "{reply}")?;
        let rest = if index + 1 < commands.len() {
            ", so the rest were not sent"
        } else {
            ""
        };
        ensure!(reply.is_ok(), "the prop refused `{command}`{rest}");
    }
    Ok(())
}

/// `Decoder 0.2.0, named safe`
pub(super) fn describe(prop: &Identity) -> String {
    let (initial, rest) = prop.game.name().split_at(1);
    let version = prop.version.as_deref().unwrap_or("0.1 (the first release)");
    let name = (prop.name.as_ref()).map_or_else(String::new, |name| format!(", named {name},"));
    format!("{}{rest} {version}{name}", initial.to_uppercase())
}

/// Prints a line above the one that is being typed.
type Print = Arc<dyn Fn(String) + Send + Sync>;

fn terminal(console: Console, port: &str, prop: &Identity) -> anyhow::Result<()> {
    let is_typed = io::stdin().is_terminal();
    let mut editor = DefaultEditor::new()?;
    let print: Print = match editor.create_external_printer().map(Mutex::new) {
        Ok(printer) => {
            Arc::new(move |line| _ = printer.lock().map(|mut printer| printer.print(line + "\n")))
        }
        Err(_) => Arc::new(|line| _ = writeln!(io::stdout(), "{line}")),
    };
    if is_typed {
        let prop = describe(prop);
        writeln!(
            io::stdout(),
            "{prop} is on {port}. `help` lists its commands, and Ctrl-D leaves."
        )?;
    }
    let (ask, commands) = mpsc::channel();
    let (answer, replies) = mpsc::channel();
    let port = PortThread {
        port: port.into(),
        commands,
        answer,
        print,
    };
    let worker = thread::spawn(move || port.keep(console));

    let mut has_failed = false;
    loop {
        let line = match editor.readline(if is_typed { "> " } else { "" }) {
            Ok(line) => line,
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => break,
            Err(error) => bail!("cannot read a command: {error}"),
        };
        let reply = match Command::parse(&line) {
            Err(BadCommand::Empty) => continue,
            Err(cause) => Err(anyhow!(cause)),
            Ok(command) => {
                ask.send(command)?;
                replies.recv()?.map_err(Into::into)
            }
        };
        // The history is kept in memory only, as it holds codes.
        editor.add_history_entry(line)?;
        has_failed |= !reply.as_ref().is_ok_and(Reply::is_ok);
        match reply {
            Ok(reply) => writeln!(io::stdout(), "{reply}")?,
            Err(cause) => writeln!(io::stdout(), "error: {cause}")?,
        }
    }
    drop(ask);
    if !is_typed {
        // The last command's events are still to be printed.
        let _ = worker.join();
        ensure!(!has_failed, "a command failed");
    }
    Ok(())
}

/// The terminal's side of the port. It has a thread, so that the log shows while someone types.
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

    /// Ends when the terminal does, or with the port.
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
