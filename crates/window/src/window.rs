//! One frame: input to the arcade, then its picture, then a request for the next frame.

use std::mem;
use std::time::Duration;

use breadcade_arcade::{Arcade, Input, Key};
use eframe::egui::{self, Context, Event, FocusDirection, Ui, Vec2, vec2};

use crate::clock::Clock;
use crate::fingers::Fingers;
use crate::screens::{self, View};
use crate::{keyboard, theme};

/// The size in points that the screens are designed for. A larger window magnifies them.
pub(crate) const DESIGN_SIZE: Vec2 = vec2(1120.0, 700.0);

/// The arcade as both the desktop window and the web page show it.
pub(crate) struct Window {
    pub(crate) arcade: Arcade,
    fingers: Fingers,
    /// Events that came after the end of a line of text, and wait for the editor to catch up.
    postponed: Vec<Event>,
    toggle_full_screen: bool,
}

impl Window {
    pub(crate) fn new(ctx: &Context, arcade: Arcade) -> Self {
        theme::install(ctx);
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        Self {
            arcade,
            fingers: Fingers::default(),
            postponed: Vec::new(),
            toggle_full_screen: false,
        }
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, clock: Clock) {
        let ctx = ui.ctx().clone();
        magnify(&ctx);
        let end_of_line = self.take_input(&ctx, clock);
        self.arcade.update(clock.now);

        let mut view = View::new(&self.arcade);
        screens::show(ui, &mut view);
        let View {
            inputs,
            device_buttons,
            toggle_full_screen,
            ..
        } = view;
        self.fingers.buttons = device_buttons;
        self.toggle_full_screen |= toggle_full_screen;
        for input in inputs.into_iter().chain(end_of_line) {
            self.arcade.handle(clock.now, input);
            ctx.request_repaint();
        }
        self.run_until(&ctx, clock.now);
    }

    /// A hidden window is not drawn, but a board on a cable still has to be answered.
    pub(crate) fn run_if_hidden(&mut self, ctx: &Context, now: Duration) {
        if ctx.input(|input| input.viewport().visible()) == Some(false) {
            self.run_until(ctx, now);
        }
    }

    fn run_until(&mut self, ctx: &Context, now: Duration) {
        if let Some(wait) = self.arcade.update(now) {
            ctx.request_repaint_after(wait);
        }
    }

    /// Whether the player has asked to enter or leave full screen since the last call.
    pub(crate) fn take_full_screen_toggle(&mut self) -> bool {
        mem::take(&mut self.toggle_full_screen)
    }

    /// Gives the arcade this frame's presses, and leaves egui only the keys that edit text.
    /// Returns the Enter or Escape that ends such a text, which has to wait for the edits before it.
    fn take_input(&mut self, ctx: &Context, clock: Clock) -> Option<Input> {
        // The arcade moves its own focus.
        ctx.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        let mut events = mem::take(&mut self.postponed);
        ctx.input_mut(|input| events.append(&mut input.events));

        let mut events = events.into_iter().peekable();
        let mut for_egui = Vec::new();
        let mut end_of_line = None;
        while let Some(event) = events.next() {
            let typing = self.arcade.is_typing();
            let input = keyboard::translate(&event).or_else(|| self.fingers.follow(&event));
            match (&event, input) {
                (
                    Event::Key {
                        key: egui::Key::F11,
                        pressed: true,
                        repeat: false,
                        ..
                    },
                    _,
                ) => self.toggle_full_screen = true,
                (_, Some(Input::Down(key @ (Key::Enter | Key::Escape)))) if typing => {
                    end_of_line = Some(Input::Tap(key));
                    break;
                }
                (Event::Key { .. }, _) if typing => for_egui.push(event),
                (Event::Key { .. }, Some(input)) => {
                    self.arcade
                        .handle(clock.date(matches!(input, Input::Down(_))), input);
                    // The letter that opens a text is not part of it. Only browsers send it first.
                    events.next_if(|next| {
                        matches!(next, Event::Text(_)) && !cfg!(target_arch = "wasm32")
                    });
                }
                (Event::Text(_), _) if !typing => {}
                (Event::Key { .. }, None) => {}
                (_, input) => {
                    if let Some(input) = input {
                        self.arcade.handle(
                            clock.date(matches!(input, Input::Button { down: true, .. })),
                            input,
                        );
                    }
                    for_egui.push(event);
                }
            }
        }
        self.postponed = events.collect();
        ctx.input_mut(|input| input.events = for_egui);
        end_of_line
    }
}

fn magnify(ctx: &Context) {
    let size = ctx.content_rect().size() * ctx.zoom_factor();
    // In steps, so that rounding cannot make it swing and fonts are seldom drawn anew.
    let zoom = ((size / DESIGN_SIZE).min_elem() * 8.0 + 0.01).floor() / 8.0;
    ctx.set_zoom_factor(zoom.max(1.0));
}
