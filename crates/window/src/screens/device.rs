//! An LCD game: the device, how to play it, and its serial console.

use breadcade_arcade::device::{Bench, Console, DeviceSession, Picture};
use breadcade_arcade::{Action, Game, Input};
use eframe::egui::{
    Align2, CursorIcon, Rect, RichText, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2,
};

use super::{View, frame};
use crate::paint::bench::{self, Layout};
use crate::paint::canvas::Canvas;
use crate::paint::dots;
use crate::{theme, widgets};

pub(super) fn show(ui: &mut Ui, view: &mut View<'_>, game: &Game, session: &DeviceSession) {
    let picture = session.picture();
    let layout = Layout::new(session.bench(), &picture);
    frame::picture_and_cards(
        ui,
        view,
        layout.size.x / layout.size.y,
        |ui, view, area| {
            device(
                ui,
                view,
                &Canvas::fit(ui.painter(), area, layout.size),
                &layout,
                session,
                &picture,
            )
        },
        |ui, view| {
            widgets::notice(ui, view.arcade.notice());
            frame::how_to_play(ui, game);
            legend(ui, session.bench());
            view.buttons(ui, 2, |action| {
                matches!(action, Action::Gesture(_) | Action::Power)
            });
            console(ui, view, session.console());
        },
    );
}

fn device(
    ui: &Ui,
    view: &mut View<'_>,
    canvas: &Canvas,
    layout: &Layout,
    session: &DeviceSession,
    picture: &Picture,
) {
    let bench = session.bench();
    bench::paint(canvas, layout, bench, picture, |button| {
        session.is_down(button)
    });

    let lcd = format!("LCD: {}", picture.text.join("\n"));
    widgets::describe(ui, canvas.area(layout.lcd), ui.scope_id().with("lcd"), &lcd);
    let lights = picture
        .leds
        .iter()
        .map(|led| led.name())
        .collect::<Vec<_>>()
        .join(", ");
    let solved = if picture.solved {
        "Solved output: on"
    } else {
        "Solved output: off"
    };
    for (first, meaning) in [
        (layout.leds.first(), &*format!("LEDs: {lights}")),
        (layout.solved.as_ref(), solved),
    ] {
        if let Some(&centre) = first {
            let lamp = canvas.area(Rect::from_center_size(centre, vec2(30.0, 30.0)));
            widgets::describe(ui, lamp, ui.scope_id().with(meaning), meaning);
        }
    }
    if widgets::clickable(ui, canvas.area(layout.switch.expand(14.0)), "Power switch").clicked() {
        view.inputs.push(Input::Choose(Action::Power));
    }

    for (index, (button, body)) in bench.buttons.iter().zip(&layout.buttons).enumerate() {
        let reach = canvas
            .area(body.expand2(vec2(12.0, 24.0)))
            .intersect(ui.clip_rect());
        view.device_buttons.push(reach);
        // Sensing drags keeps a held finger from scrolling the page.
        let response = ui.interact(
            reach,
            ui.scope_id().with(button.label),
            Sense::CLICK | Sense::DRAG,
        );
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Button, true, format!("Button {}", button.label))
        });
        // Pointers and fingers are followed elsewhere; this click is a screen reader's.
        if response.clicked() && !ui.input(|input| input.pointer.any_released()) {
            view.inputs
                .extend([true, false].map(|down| Input::Button { index, down }));
        }
        response.on_hover_cursor(CursorIcon::PointingHand);
    }
}

fn legend(ui: &mut Ui, bench: &Bench) {
    if bench.legend.is_empty() {
        return;
    }
    widgets::card(ui, "Marks", |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for (sign, meaning) in bench.legend {
            ui.horizontal(|ui| {
                let (_, place) = ui.allocate_space(vec2(12.0, 16.0));
                dots::write(
                    ui.painter(),
                    place.left_center(),
                    Align2::LEFT_CENTER,
                    sign,
                    2.0,
                    theme::ACCENT,
                );
                widgets::describe(ui, place, ui.scope_id().with(sign), sign);
                ui.label(RichText::new(*meaning).size(15.0));
            });
        }
    });
}

fn console(ui: &mut Ui, view: &mut View<'_>, console: &Console) {
    widgets::card(ui, "Serial console", |ui| {
        let height = (ui.available_height() - widgets::BUTTON_HEIGHT - 4.0).max(90.0);
        let log = ScrollArea::vertical()
            .min_scrolled_height(height)
            .max_height(height)
            .auto_shrink(false);
        log.stick_to_bottom(true).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for line in console.lines() {
                let colour = match line.split([' ', ':']).next() {
                    Some(">") => theme::ACCENT,
                    Some("ok") => theme::GOOD,
                    Some("error") => theme::BAD,
                    _ => theme::MUTED,
                };
                ui.label(RichText::new(line).monospace().color(colour));
            }
        });
        view.text_field(ui, console.draft(), "a command, or help");
    });
}
