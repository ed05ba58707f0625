//! The page, in Chromium, worked by `crates/room/browser/game-master.js`.

use std::process::Command;

use super::Process;

const HARNESS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../room/browser");

pub(crate) struct Phone {
    process: Process,
    steps: usize,
}

impl Phone {
    pub(crate) fn open(url: &str) -> Self {
        let is_installed = std::fs::exists(format!("{HARNESS}/node_modules")).unwrap();
        assert!(
            is_installed,
            "first run: npm --prefix crates/room/browser ci"
        );
        let process = Process::start(
            Command::new("node")
                .arg("game-master.js")
                .current_dir(HARNESS),
        );
        let mut phone = Self { process, steps: 0 };
        phone.step(&["open", url]);
        phone
    }

    #[track_caller]
    pub(crate) fn step(&mut self, words: &[&str]) -> &mut Self {
        self.process
            .type_line(&serde_json::to_string(words).unwrap());
        self.steps += 1;
        assert_eq!(self.process.lines.nth(self.steps, ""), "done", "{words:?}");
        self
    }

    #[track_caller]
    pub(crate) fn see(&mut self, part: &str, text: &str) -> &mut Self {
        self.step(&["see", part, text])
    }

    #[track_caller]
    pub(crate) fn press(&mut self, part: &str, label: &str) -> &mut Self {
        self.step(&["press", part, label])
    }
}

/// At the end of its input it closes the browser, which a kill would leave running.
impl Drop for Phone {
    fn drop(&mut self) {
        let _ = self.process.child.wait();
    }
}
