//! The browser as the arcade's host: local storage and Web Serial, through the page's scripts.

use std::time::Duration;

use breadcade_arcade::{Chip, Host, Link, Port};
use breadcade_client::{Client, PortError};
use breadcade_sim::Memory;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The `page` of `main.js`.
    #[derive(Clone)]
    pub type Page;
    #[wasm_bindgen(method, getter)]
    fn storage(this: &Page) -> Storage;
    #[wasm_bindgen(method, getter)]
    fn ports(this: &Page) -> Ports;
    #[wasm_bindgen(method, js_name = randomWord)]
    fn random_word(this: &Page) -> u32;
    #[wasm_bindgen(method)]
    pub(super) fn option(this: &Page, name: &str) -> Option<String>;
    #[wasm_bindgen(method)]
    pub(super) fn now(this: &Page) -> f64;
    #[wasm_bindgen(method)]
    pub(super) fn describe(this: &Page, text: &str);
    #[wasm_bindgen(method, js_name = toggleFullScreen)]
    pub(super) fn toggle_full_screen(this: &Page);

    type Storage;
    #[wasm_bindgen(method, catch)]
    fn load(this: &Storage, name: &str) -> Result<Option<Vec<u8>>, JsValue>;
    #[wasm_bindgen(method, catch)]
    fn store(this: &Storage, name: &str, bytes: &[u8]) -> Result<(), JsValue>;

    type Ports;
    #[wasm_bindgen(method)]
    fn supported(this: &Ports) -> bool;
    #[wasm_bindgen(method)]
    fn names(this: &Ports) -> Vec<String>;
    #[wasm_bindgen(method)]
    fn ask(this: &Ports);
    #[wasm_bindgen(method)]
    fn open(this: &Ports, name: &str) -> Option<Cable>;

    type Cable;
    #[wasm_bindgen(method, getter)]
    fn state(this: &Cable) -> String;
    #[wasm_bindgen(method)]
    fn take(this: &Cable) -> Vec<u8>;
    #[wasm_bindgen(method)]
    fn send(this: &Cable, bytes: &[u8]);
    #[wasm_bindgen(method)]
    fn close(this: &Cable);

    type Thrown;
    #[wasm_bindgen(method, getter)]
    fn message(this: &Thrown) -> String;
}

pub(super) struct Browser {
    page: Page,
    listed: Vec<String>,
}

impl Browser {
    pub(super) fn new(page: Page) -> Self {
        Self {
            page,
            listed: Vec::new(),
        }
    }
}

fn storage_trouble(thrown: JsValue) -> String {
    format!(
        "this site's local storage cannot be used ({})",
        thrown.unchecked_into::<Thrown>().message()
    )
}

impl Host for Browser {
    fn recall(&mut self, chip: Chip) -> Result<Memory, String> {
        let Some(stored) = self
            .page
            .storage()
            .load(chip.name)
            .map_err(storage_trouble)?
        else {
            return Ok(Memory::erased(chip.len));
        };
        if stored.len() != chip.len {
            return Err(format!(
                "local storage holds something else as {}; clear this site's data",
                chip.name
            ));
        }
        Ok(Memory::from_bytes(stored))
    }

    fn keep(&mut self, chip: Chip, bytes: &[u8]) -> Result<(), String> {
        self.page
            .storage()
            .store(chip.name, bytes)
            .map_err(storage_trouble)
    }

    fn random_seed(&mut self) -> u32 {
        self.page.random_word()
    }

    fn can_quit(&self) -> bool {
        false
    }

    fn ports(&mut self) -> Result<Vec<Port>, String> {
        if !self.page.ports().supported() {
            return Err(
                "This browser has no Web Serial. For a real board, use Chrome or Edge over HTTPS."
                    .to_owned(),
            );
        }
        self.listed = self.page.ports().names();
        let port = |name: &String| Port {
            name: name.clone(),
            description: "chosen in this browser".to_owned(),
            likely_board: false,
        };
        Ok(self.listed.iter().map(port).collect())
    }

    fn ask_for_ports(&mut self) {
        if self.page.ports().supported() {
            self.page.ports().ask();
        }
    }

    fn ports_have_changed(&mut self) -> bool {
        self.page.ports().names() != self.listed
    }

    fn connect(&mut self, port: &str) -> Result<Box<dyn Link>, PortError> {
        let name = port.to_owned();
        let cable = self
            .page
            .ports()
            .open(port)
            .ok_or_else(|| PortError::Missing(name.clone()))?;
        Ok(Box::new(WebLink {
            name,
            cable,
            fault: None,
        }))
    }
}

struct WebLink {
    name: String,
    cable: Cable,
    fault: Option<PortError>,
}

impl Link for WebLink {
    fn pump(&mut self, client: &mut Client, now: Duration) {
        let fault = match self.cable.state().as_str() {
            // What is sent meanwhile is lost, and the client sends it again.
            "opening" => self.fault.clone(),
            "open" => None,
            "busy" => Some(PortError::Busy(self.name.clone())),
            _ => Some(PortError::Unplugged(self.name.clone())),
        };
        if fault.is_some() != self.fault.is_some() {
            client.set_plugged(fault.is_none());
        }
        self.fault = fault;
        client.update(now, &self.cable.take());
        let output = client.take_output();
        if !output.is_empty() {
            self.cable.send(&output);
        }
    }

    fn fault(&self) -> Option<PortError> {
        self.fault.clone()
    }
}

impl Drop for WebLink {
    fn drop(&mut self) {
        self.cable.close();
    }
}
