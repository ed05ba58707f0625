//! How a command's result becomes a message and an exit status.

pub(crate) use breadcade_runner::Exit;
