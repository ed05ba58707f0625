//! Holds a device's buttons down under the mouse and under any number of fingers.
//!
//! egui's widgets follow one pointer only, so this reads the raw events.

use breadcade_arcade::Input;
use eframe::egui::{Event, PointerButton, Pos2, Rect, TouchId, TouchPhase};

#[derive(Clone, Copy, PartialEq)]
enum Finger {
    Mouse,
    Touch(TouchId),
}

#[derive(Default)]
pub(crate) struct Fingers {
    /// Where the buttons were last drawn.
    pub(crate) buttons: Vec<Rect>,
    /// Which finger is on which button. The first finger of a touch is here as the mouse too.
    holds: Vec<(Finger, usize)>,
}

impl Fingers {
    /// The button that `event` presses or frees, if any.
    pub(crate) fn follow(&mut self, event: &Event) -> Option<Input> {
        match *event {
            Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed: true,
                ..
            } => self.land(Finger::Mouse, pos),
            Event::PointerButton {
                button: PointerButton::Primary,
                ..
            }
            | Event::PointerGone => self.lift(Finger::Mouse),
            Event::Touch { id, phase, pos, .. } => match phase {
                TouchPhase::Start => {
                    // The finger takes over from its double, since a cancelled touch ends only once.
                    let input = self.land(Finger::Touch(id), pos);
                    let button = self
                        .holds
                        .iter()
                        .find(|hold| hold.0 == Finger::Touch(id))?
                        .1;
                    self.holds.retain(|&hold| hold != (Finger::Mouse, button));
                    input
                }
                TouchPhase::End | TouchPhase::Cancel => self.lift(Finger::Touch(id)),
                TouchPhase::Move => None,
            },
            Event::WindowFocused(false) => {
                self.holds.clear();
                Some(Input::ReleaseAll)
            }
            _ => None,
        }
    }

    fn is_held(&self, button: usize) -> bool {
        self.holds.iter().any(|&(_, held)| held == button)
    }

    fn land(&mut self, finger: Finger, at: Pos2) -> Option<Input> {
        let index = self.buttons.iter().position(|button| button.contains(at))?;
        let was_free = !self.is_held(index);
        self.holds.push((finger, index));
        was_free.then_some(Input::Button { index, down: true })
    }

    fn lift(&mut self, finger: Finger) -> Option<Input> {
        let &(_, index) = self.holds.iter().find(|hold| hold.0 == finger)?;
        self.holds.retain(|hold| hold.0 != finger);
        (!self.is_held(index)).then_some(Input::Button { index, down: false })
    }
}
