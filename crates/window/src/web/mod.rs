//! The arcade in a browser. `web/page/main.js` calls [`start`].

mod browser;

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use breadcade_arcade::{Arcade, Game, Options};
use browser::Browser;
pub use browser::Page;
use eframe::egui::{Context, Event, Key, Ui};
use wasm_bindgen::prelude::*;

use crate::clock::{Clock, Stamps};
use crate::window::Window;

/// What the frames and the page's own listeners share.
struct Shared {
    window: Window,
    ctx: Context,
    stamps: Stamps,
}

/// The running arcade, as the page's script sees it.
#[wasm_bindgen]
pub struct Running(Rc<RefCell<Option<Shared>>>);

/// Runs the arcade on `canvas`.
#[wasm_bindgen]
pub async fn start(canvas: web_sys::HtmlCanvasElement, page: Page) -> Result<Running, JsValue> {
    let mut options = Options::default();
    options.game = page.option("game").and_then(|id| Game::named(&id));
    options.seed = page.option("seed").and_then(|seed| seed.parse().ok());
    options.language = page.option("lang").and_then(|code| code.parse().ok());

    let shared = Rc::new(RefCell::new(None));
    let running = Running(Rc::clone(&shared));
    let create: eframe::AppCreator<'_> = Box::new(move |creation| {
        let ctx = creation.egui_ctx.clone();
        let window = Window::new(&ctx, Arcade::new(options, Browser::new(page.clone())));
        shared.replace(Some(Shared {
            window,
            ctx,
            stamps: Stamps::default(),
        }));
        Ok(Box::new(App {
            shared,
            page,
            described: String::new(),
        }))
    });
    let settings = eframe::WebOptions {
        // F11 is the browser's own key for full screen.
        should_prevent_default: Box::new(|event| {
            !matches!(event, Event::Key { key: Key::F11, .. })
        }),
        ..Default::default()
    };
    eframe::WebRunner::new()
        .start(canvas, settings, create)
        .await?;
    Ok(running)
}

#[wasm_bindgen]
impl Running {
    /// A serial port has news.
    pub fn wake(&self) {
        self.with(|shared| shared.ctx.request_repaint());
    }

    /// A key or a pointer went down, `ms` after the page began.
    pub fn pressed(&self, ms: f64) {
        self.with(|shared| shared.stamps.note(true, duration(ms)));
    }

    /// A key or a pointer came up.
    pub fn released(&self, ms: f64) {
        self.with(|shared| shared.stamps.note(false, duration(ms)));
    }

    /// Whether closing the page would lose moves.
    pub fn has_unsaved_game(&self) -> bool {
        self.with(|shared| shared.window.arcade.has_unsaved_game()) == Some(true)
    }

    /// The page is closing.
    pub fn shut_down(&self) {
        self.with(|shared| shared.window.arcade.shut_down());
    }

    /// Does nothing if a frame has the state in hand, or panicked with it.
    fn with<T>(&self, action: impl FnOnce(&mut Shared) -> T) -> Option<T> {
        self.0.try_borrow_mut().ok()?.as_mut().map(action)
    }
}

fn duration(ms: f64) -> Duration {
    Duration::try_from_secs_f64(ms / 1000.0).unwrap_or_default()
}

struct App {
    shared: Rc<RefCell<Option<Shared>>>,
    page: Page,
    described: String,
}

impl eframe::App for App {
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        if let Some(shared) = &mut *self.shared.borrow_mut() {
            shared.window.run_if_hidden(ctx, duration(self.page.now()));
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let Some(Shared { window, stamps, .. }) = &mut *self.shared.borrow_mut() else {
            return;
        };
        window.show(
            ui,
            Clock {
                now: duration(self.page.now()),
                stamps: std::mem::take(stamps),
            },
        );
        if window.take_full_screen_toggle() {
            self.page.toggle_full_screen();
        }
        let description = window.arcade.describe();
        if description != self.described {
            self.page.describe(&description);
            self.described = description;
        }
    }
}
