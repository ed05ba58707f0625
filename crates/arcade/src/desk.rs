//! The host on Windows, macOS and Linux: files in the user's data folder, and real serial ports.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{env, fs, io, thread};

use breadcade_client::{Client, PortError, serial};
use breadcade_sim::{Memory, MemoryError};

use crate::{Cable, Chip, Host, Link, News, Port, match3, name_file};

/// The file that holds the built-in Match-3 board's flash. It need not exist yet.
pub fn match3_flash_path() -> io::Result<PathBuf> {
    Ok(data_folder()?.join(match3::FLASH.name))
}

/// Where Breadcade keeps its files: `BREADCADE_HOME`, or else in the user's data folder. It need
/// not exist yet.
pub fn data_folder() -> io::Result<PathBuf> {
    let named = env::var_os("BREADCADE_HOME").filter(|named| !named.is_empty());
    let usual = || Some(dirs::data_dir()?.join("breadcade"));
    let missing = || io::Error::other("this user has no data folder; name one in BREADCADE_HOME");
    named.map(PathBuf::from).or_else(usual).ok_or_else(missing)
}

/// A desktop computer as the arcade's [`Host`].
pub struct Desk {
    folder: Option<PathBuf>,
    wake: Arc<dyn Fn() + Send + Sync>,
}

impl Desk {
    /// Keeps memories in `BREADCADE_HOME`, or else in the user's data folder.
    ///
    /// `wake` is called from another thread when a serial port has news: the front end should
    /// then call [`Arcade::update`](crate::Arcade::update).
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self {
            folder: None,
            wake: Arc::new(wake),
        }
    }

    /// Keeps memories in `folder` instead.
    pub fn in_folder(self, folder: impl Into<PathBuf>) -> Self {
        Self {
            folder: Some(folder.into()),
            ..self
        }
    }

    fn folder(&self) -> io::Result<PathBuf> {
        self.folder.clone().map_or_else(data_folder, Ok)
    }

    fn made_folder(&self) -> Result<PathBuf, String> {
        let folder = self.folder().map_err(|error| error.to_string())?;
        fs::create_dir_all(&folder).map_err(|error| {
            format!(
                "cannot create {} ({error}); name another folder in BREADCADE_HOME",
                folder.display()
            )
        })?;
        Ok(folder)
    }
}

impl Host for Desk {
    fn recall(&mut self, chip: Chip) -> Result<Memory, String> {
        chip.open_in(&self.made_folder()?)
            .map_err(|error| match error {
                MemoryError::InUse(path) => {
                    format!(
                        "another arcade is using {}; close it and start this one again",
                        path.display()
                    )
                }
                other => other.to_string(),
            })
    }

    fn recall_name(&mut self) -> Option<String> {
        name_file::read(&self.folder().ok()?.join(name_file::NAME)).ok()?
    }

    fn keep_name(&mut self, name: &str) -> Result<(), String> {
        let path = self.made_folder()?.join(name_file::NAME);
        name_file::write(&path, name)
            .map_err(|error| format!("cannot write {}: {error}", path.display()))
    }

    fn random_seed(&mut self) -> u32 {
        breadcade_sim::seed(None)
    }

    fn ports(&mut self) -> Result<Vec<Port>, String> {
        let ports =
            serial::ports().map_err(|error| format!("cannot list the serial ports: {error}"))?;
        let offer = |port: serial::Port| Port {
            name: port.name,
            description: port.description,
            likely_board: port.likely_board,
        };
        Ok(ports.into_iter().map(offer).collect())
    }

    fn open_port(&mut self, port: &str, baud: u32) -> Result<Box<dyn Cable>, PortError> {
        let wake = Arc::clone(&self.wake);
        Ok(Box::new(breadcade_port::Link::open(
            port,
            baud,
            move || wake(),
        )?))
    }
}

impl Cable for breadcade_port::Link {
    fn send(&mut self, bytes: Vec<u8>) {
        Self::send(self, bytes);
    }

    fn news(&mut self) -> Vec<News> {
        Self::news(self).collect()
    }

    fn wait(&mut self, longest: Duration) -> Option<Duration> {
        let start = Instant::now();
        thread::sleep(longest.min(Duration::from_millis(5)));
        Some(start.elapsed())
    }
}

/// For a host of someone else's that opens its ports through the client.
impl Link for serial::Link {
    fn pump(&mut self, client: &mut Client, now: Duration) {
        Self::pump(self, client, now);
    }

    fn fault(&self) -> Option<PortError> {
        Self::fault(self).cloned()
    }
}
