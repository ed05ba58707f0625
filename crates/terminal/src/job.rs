//! A Unix shell's job control. Windows has none.

pub(crate) use system::{has_shell, is_in_foreground, stop_all, stop_self};

#[cfg(unix)]
mod system {
    use std::io;

    use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
    use rustix::termios::tcgetpgrp;

    /// Whether anyone could type `fg`. Not so under `ssh -t host breadcade`, where the program's
    /// group leads the session; the system ignores Ctrl-Z there too.
    pub(crate) fn has_shell() -> bool {
        getsid(None).is_ok_and(|session| session != getpgrp())
    }

    pub(crate) fn is_in_foreground() -> bool {
        !tcgetpgrp(io::stdin()).is_ok_and(|group| group != getpgrp())
    }

    /// Stops the whole job, as Ctrl-Z does: the shell may be waiting for a script that started us.
    pub(crate) fn stop_all() -> io::Result<()> {
        Ok(kill_current_process_group(Signal::STOP)?)
    }

    pub(crate) fn stop_self() -> io::Result<()> {
        signal_hook::low_level::raise(signal_hook::consts::SIGSTOP)
    }
}

#[cfg(not(unix))]
mod system {
    use std::io;

    pub(crate) fn has_shell() -> bool {
        false
    }

    pub(crate) fn is_in_foreground() -> bool {
        true
    }

    pub(crate) fn stop_all() -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub(crate) use stop_all as stop_self;
}
