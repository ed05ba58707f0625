//! Why eframe opened no window. Inside an event loop that is not its own, it tells only the log.

use std::sync::{Mutex, PoisonError};

static LAST_ERROR: LastError = LastError(Mutex::new(None));

struct LastError(Mutex<Option<String>>);

impl log::Log for LastError {
    fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
        metadata.level() == log::Level::Error && metadata.target().starts_with("eframe")
    }

    fn log(&self, record: &log::Record<'_>) {
        if self.enabled(record.metadata()) {
            *self.0.lock().unwrap_or_else(PoisonError::into_inner) =
                Some(record.args().to_string());
        }
    }

    fn flush(&self) {}
}

/// Starts to note eframe's errors, unless the program has a logger, which then gets them.
pub(super) fn watch() {
    if log::set_logger(&LAST_ERROR).is_ok() {
        log::set_max_level(log::LevelFilter::Error);
    }
}

pub(super) fn cause() -> String {
    let mut last = LAST_ERROR.0.lock().unwrap_or_else(PoisonError::into_inner);
    last.take()
        .map_or("the program's log has the cause".to_owned(), |logged| {
            explain(&logged)
        })
}

fn explain(logged: &str) -> String {
    let error = logged.trim_start_matches("Exiting because of error: ");
    match error.split_once(": ") {
        Some(("winit error", cause)) => without_source_place(cause),
        Some(("glutin error" | "egui_glow", cause)) => {
            format!("OpenGL 2 is not available ({cause})")
        }
        _ => match error.split_once(". Error: ") {
            Some((_, cause)) => format!("OpenGL 2 is not available ({cause})"),
            None => error.to_owned(),
        },
    }
}

/// winit's messages begin with a place in its own source.
pub(super) fn without_source_place(message: &str) -> String {
    let cause = (message.strip_prefix("os error at "))
        .and_then(|rest| rest.split_once(": "))
        .map_or(message, |(_, cause)| cause);
    cause.trim_end_matches('.').to_owned()
}

#[cfg(test)]
mod tests {
    use super::explain;

    #[test]
    fn only_a_failure_of_opengl_is_blamed_on_it() {
        let explain = |error| explain(&format!("Exiting because of error: {error}"));
        assert_eq!(
            explain("winit error: os error at src/window.rs:7: X error: BadAlloc."),
            "X error: BadAlloc"
        );
        assert_eq!(
            explain("glutin error: not supported"),
            "OpenGL 2 is not available (not supported)"
        );
    }
}
