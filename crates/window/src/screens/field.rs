//! A screen's line of text. It is egui's own editor, because that brings up a phone's keyboard.

use breadcade_arcade::{Action, Input, Key};
use eframe::egui::text_edit::TextEditState;
use eframe::egui::{Align2, Context, FontId, Id, Margin, Rect, Role, TextEdit, Ui};

use super::View;
use crate::widgets::{self, BUTTON_HEIGHT};

pub(super) const HEIGHT: f32 = BUTTON_HEIGHT - 4.0;

fn id() -> Id {
    Id::unique("text field")
}

/// For when the text is about to change without the editor's doing.
pub(crate) fn put_caret_at_end(ctx: &Context) {
    TextEditState::default().store(ctx, id());
}

/// Shows `text` in the line that [`Action::Type`] opens.
pub(super) fn show(ui: &mut Ui, view: &mut View<'_>, rect: Rect, text: &str, placeholder: &str) {
    let Some(choice) = view.offered(|action| action == Action::Type).pop() else {
        return;
    };
    if !view.arcade.is_typing() {
        put_caret_at_end(ui.ctx());
        if widgets::field(ui, rect, &choice, text, placeholder).clicked() {
            view.inputs.push(Input::Choose(Action::Type));
        }
        return;
    }
    if !ui.memory(|memory| memory.has_focus(id())) {
        ui.memory_mut(|memory| memory.request_focus(id()));
    }
    let mut edited = text.to_owned();
    let editor = TextEdit::singleline(&mut edited)
        .id(id())
        .font(FontId::monospace(15.0))
        .align(Align2::LEFT_CENTER)
        .margin(Margin::symmetric(11, 0))
        .hint_text(placeholder);
    let response = ui.place(rect, editor);
    ui.ctx().accesskit_node_builder(id(), |node| {
        node.set_role(Role::TextInput);
        node.set_label(choice.label);
    });
    // A phone's keyboard covers the lower half of the page as it opens.
    if !ui.clip_rect().contains_rect(rect) {
        response.scroll_to_me(None);
    }
    if edited != text {
        view.inputs.push(Input::Edit(edited));
    }
    if response.clicked_elsewhere() {
        view.inputs.insert(0, Input::Tap(Key::Escape));
    }
}
