//! The screens, and what they have in common.

mod device;
mod dialog;
mod frame;
mod lobby;
mod menu;
mod play;

use breadcade_arcade::match3::Page;
use breadcade_arcade::{Action, Arcade, Choice, Input, Key, Screen};
use eframe::egui::{Align2, FontId, Id, Margin, Rect, Role, TextEdit, Ui, UiBuilder, Vec2, vec2};

use crate::theme;
use crate::widgets::{self, BUTTON_HEIGHT};

/// What a screen is drawn from, and what the player does to it meanwhile.
pub(crate) struct View<'a> {
    arcade: &'a Arcade,
    choices: Vec<Choice>,
    pub(crate) inputs: Vec<Input>,
    /// Where a device's buttons can be pressed.
    pub(crate) device_buttons: Vec<Rect>,
    pub(crate) toggle_full_screen: bool,
}

impl<'a> View<'a> {
    pub(crate) fn new(arcade: &'a Arcade) -> Self {
        Self {
            arcade,
            choices: arcade.choices(),
            inputs: Vec::new(),
            device_buttons: Vec::new(),
            toggle_full_screen: false,
        }
    }

    fn offered(&self, wanted: impl Fn(Action) -> bool) -> Vec<Choice> {
        self.choices
            .iter()
            .filter(|choice| wanted(choice.action))
            .cloned()
            .collect()
    }

    fn button(&mut self, ui: &Ui, rect: Rect, choice: &Choice) {
        if widgets::button(ui, rect, choice).clicked() {
            self.inputs.push(Input::Choose(choice.action));
        }
    }

    /// The choices that are `wanted`, as rows of up to `per_row` buttons.
    fn buttons(&mut self, ui: &mut Ui, per_row: usize, wanted: impl Fn(Action) -> bool) {
        let gap = ui.spacing().item_spacing.x;
        for row in self.offered(wanted).chunks(per_row) {
            let (_, area) = ui.allocate_space(vec2(ui.available_width(), BUTTON_HEIGHT));
            let pitch = (area.width() + gap) / row.len() as f32;
            for (index, choice) in row.iter().enumerate() {
                let corner = area.min + vec2(index as f32 * pitch, 0.0);
                self.button(
                    ui,
                    Rect::from_min_size(corner, vec2(pitch - gap, BUTTON_HEIGHT)),
                    choice,
                );
            }
        }
    }

    /// The screen's line of text, which [`Action::Type`] opens. It is egui's own editor, because
    /// that is what brings up a phone's keyboard.
    fn text_field(&mut self, ui: &mut Ui, text: &str, placeholder: &str) {
        let Some(choice) = self.offered(|action| action == Action::Type).pop() else {
            return;
        };
        let (id, typing) = (Id::unique("text field"), self.arcade.is_typing());
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), BUTTON_HEIGHT - 4.0));
        if !typing {
            if widgets::field(ui, rect, &choice, text, placeholder).clicked() {
                self.inputs.push(Input::Choose(Action::Type));
            }
            return;
        }
        if !ui.memory(|memory| memory.has_focus(id)) {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let mut edited = text.to_owned();
        let editor = TextEdit::singleline(&mut edited)
            .id(id)
            .font(FontId::monospace(15.0))
            .align(Align2::LEFT_CENTER);
        let response = ui.place(
            rect,
            editor
                .margin(Margin::symmetric(11, 0))
                .hint_text(placeholder),
        );
        ui.ctx().accesskit_node_builder(id, |node| {
            node.set_role(Role::TextInput);
            node.set_label(choice.label);
        });
        // A phone's keyboard covers the lower half of the page as it opens.
        if !ui.clip_rect().contains_rect(rect) {
            response.scroll_to_me(None);
        }
        if edited != text {
            self.inputs.push(Input::Edit(edited));
        }
        if response.clicked_elsewhere() {
            self.inputs.insert(0, Input::Tap(Key::Escape));
        }
    }
}

pub(crate) fn show(ui: &mut Ui, view: &mut View<'_>) {
    let area = ui.max_rect();
    frame::desk(ui.painter(), area.expand(16.0));
    let margin = Vec2::splat(if frame::is_narrow(area) {
        8.0
    } else {
        theme::GAP
    });
    // Each screen has an identity of its own, and so remembers how far it is scrolled.
    let page = match view.arcade.screen() {
        Screen::Match3(session) => Some(session.page()),
        _ => None,
    };
    let screen = UiBuilder::new().id_salt((view.arcade.game().map(|game| game.id), page));
    let ui = &mut ui.new_child(screen.max_rect(area.shrink2(margin)));
    match (view.arcade.game(), view.arcade.screen()) {
        (Some(game), Screen::Device(session)) => {
            frame::header(ui, view, game);
            device::show(ui, view, game, session);
        }
        (Some(game), Screen::Match3(session)) => {
            let dialog = view.arcade.dialog();
            let answers = dialog
                .is_some()
                .then(|| std::mem::replace(&mut view.choices, session.covered_choices()));
            frame::header(ui, view, game);
            match session.page() {
                Page::Boards => menu::boards(ui, view),
                Page::Menu => menu::show(ui, view, game, session),
                Page::Play => play::show(ui, view, game, session),
            }
            if let Some((dialog, answers)) = dialog.zip(answers) {
                view.choices = answers;
                dialog::show(ui, view, &dialog);
            }
        }
        _ => lobby::show(ui, view),
    }
}
