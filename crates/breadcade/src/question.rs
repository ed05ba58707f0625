//! Asks before something is done that cannot be undone.

use std::io::{self, BufRead, IsTerminal, StdinLock, Write};

/// Standard input, if someone is there to read a question and to answer it.
pub(crate) fn keyboard() -> Option<StdinLock<'static>> {
    (io::stdin().is_terminal() && io::stderr().is_terminal()).then(|| io::stdin().lock())
}

pub(crate) fn says_yes(question: &str, keyboard: &mut dyn BufRead) -> bool {
    let mut answer = String::new();
    let asked = write!(io::stderr(), "{question}").and_then(|()| keyboard.read_line(&mut answer));
    asked.is_ok() && matches!(answer.trim().to_lowercase().as_str(), "y" | "yes")
}
