//! The emulated Uno on a real line, where it stands in for `breadcade board mastermind`.

use std::time::Duration;

use breadcade_runner::Prop;
use breadcade_sim::{Device, Fault};

use super::Uno;

/// The chip does not say when it will next wake, so it is run this often.
const LOOK_EVERY: Duration = Duration::from_millis(10);

impl Prop for Uno {
    fn device(&self) -> &dyn Device {
        self
    }

    fn device_mut(&mut self) -> &mut dyn Device {
        self
    }

    fn idle_for(&self) -> Duration {
        LOOK_EVERY
    }

    fn receive(&mut self, bytes: &[u8]) -> Result<(), Fault> {
        // Bytes that come with the reset are held until the bootloader listens.
        self.run_bootloader()?;
        self.type_bytes(bytes);
        self.run_bootloader()
    }

    fn client_came(&mut self, baud: Option<u32>) {
        self.pulse_dtr(baud);
    }
}
