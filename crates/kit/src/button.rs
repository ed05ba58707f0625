//! Turns a bouncing contact into presses and releases.
//!
//! A change counts once its contacts add up to 1 ms within 5 ms, and is dated at the first of them.
//! The button is then deaf for 50 ms from that date. So a press is known about 1 ms after it
//! began, where a debouncer that waits for quiet would take the whole bounce.

use crate::time::{Instant, Span, Tick};

// Microseconds since first contact. They fit 16 bits, which halves the work on an 8-bit chip.
const ENOUGH: u16 = 1_000;
const WINDOW: u16 = 5_000;
const DEAF: u16 = 50_000;

/// A change that counted. [`Button::since`] has its date.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    /// The button went down.
    Press,
    /// The button came up.
    Release,
}

/// One debounced button.
#[derive(Clone, Copy, Debug)]
pub struct Button {
    down: bool,
    phase: Phase,
    first_contact: Instant,
    contacts: Contacts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Steady,
    Weighing,
    Deaf,
}

/// The spells in which the pin has disagreed with the button's state.
#[derive(Clone, Copy, Debug)]
struct Contacts {
    earlier_total: u16,
    latest_start: u16,
    latest_length: u16,
    latest_is_over: bool,
}

impl Contacts {
    const BEGUN: Self = Self {
        earlier_total: 0,
        latest_start: 0,
        latest_length: 0,
        latest_is_over: false,
    };

    /// Takes in the pin as it is at `age`, and returns the length of all contacts so far.
    fn add(&mut self, touching: bool, age: u16) -> u16 {
        if !self.latest_is_over {
            self.latest_length = age - self.latest_start;
        } else if touching {
            self.earlier_total += self.latest_length;
            self.latest_start = age;
            self.latest_length = 0;
        }
        self.latest_is_over = !touching;
        self.earlier_total + self.latest_length
    }
}

impl Button {
    /// A button as found at power-on. One that is already down reports no press.
    pub const fn new(closed: bool) -> Self {
        Self {
            down: closed,
            phase: Phase::Steady,
            first_contact: Instant::from_micros(0),
            contacts: Contacts::BEGUN,
        }
    }

    /// Takes in the pin. Call it in every turn, and start a turn whenever the pin changes.
    pub fn update(&mut self, closed: bool, tick: &mut Tick) -> Option<Edge> {
        let touching = closed != self.down;
        if self.phase == Phase::Steady && !touching {
            return None;
        }
        let age = tick.now().since(self.first_contact).as_micros();
        let age = u16::try_from(age).unwrap_or(u16::MAX);
        let mut edge = None;
        let next_look = match self.phase {
            Phase::Steady => {
                self.phase = Phase::Weighing;
                self.first_contact = tick.now();
                self.contacts = Contacts::BEGUN;
                ENOUGH
            }
            Phase::Weighing => match self.contacts.add(touching, age) {
                ENOUGH.. => {
                    self.phase = Phase::Deaf;
                    self.down = !self.down;
                    edge = Some(if self.down {
                        Edge::Press
                    } else {
                        Edge::Release
                    });
                    DEAF
                }
                _ if age >= WINDOW => {
                    self.forget_early_contacts();
                    0
                }
                total if touching => WINDOW.min(age + (ENOUGH - total)),
                _ => WINDOW,
            },
            Phase::Deaf => {
                if age >= DEAF {
                    self.phase = Phase::Steady;
                }
                DEAF
            }
        };
        if tick.reached(self.first_contact + Span::micros(next_look.into())) {
            tick.again();
        }
        edge
    }

    /// The window has closed on noise, but its latest contact may be the start of a real press.
    fn forget_early_contacts(&mut self) {
        let start = core::mem::take(&mut self.contacts.latest_start);
        if start == 0 {
            self.phase = Phase::Steady;
        }
        self.first_contact = self.first_contact + Span::micros(start.into());
        self.contacts.earlier_total = 0;
    }

    /// When the edge that [`Button::update`] just returned made first contact.
    pub const fn since(&self) -> Instant {
        self.first_contact
    }

    /// Whether the button is down, with no sign of coming up.
    ///
    /// A hold is judged by this, so that a release which began in time wins over the hold's
    /// deadline although it counts a millisecond later.
    pub fn is_held(&self) -> bool {
        self.down && !self.is_changing()
    }

    /// Whether there has been a contact that has yet to count or to be dismissed.
    pub fn is_changing(&self) -> bool {
        self.phase == Phase::Weighing
    }
}
