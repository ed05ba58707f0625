//! The state machine around a round, and what each input does to it. It knows no clock, pin or text.

use breadcade_kit::prop::{self, Stage};
use breadcade_kit::random::Rng;

use crate::code::Code;
use crate::level::Level;
use crate::round::{Round, Shot, Tally};
use crate::settings::{Language, Settings, Stored};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum State {
    Setup,
    Ready,
    /// The digit on the display.
    Countdown(u8),
    Game(Round),
    Won {
        lives: u8,
    },
    Lost(Loss),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Loss {
    pub(crate) revealed: u8,
    /// The seconds until the buttons work again.
    pub(crate) wait: u8,
    /// The seconds since then, on a locked prop. It wraps.
    pub(crate) age: u8,
}

impl State {
    const COUNTDOWN: Self = Self::Countdown(3);

    pub(crate) const fn stage(self) -> Stage {
        match self {
            Self::Setup => Stage::Setup,
            Self::Ready => Stage::Ready,
            Self::Countdown(_) => Stage::Countdown,
            Self::Game(_) => Stage::Playing,
            Self::Won { .. } => Stage::Won,
            Self::Lost(_) => Stage::Lost,
        }
    }

    /// The seconds until the buttons work again.
    pub(crate) const fn wait(self) -> u8 {
        match self {
            Self::Lost(loss) => loss.wait,
            _ => 0,
        }
    }

    pub(crate) const fn is_running(self) -> bool {
        matches!(self, Self::Countdown(_) | Self::Game(_))
    }
}

/// What the players did with the buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Press {
    Game,
    SetupShort,
    SetupShortWithGame,
    SetupLong,
    /// Both buttons held for a long time: the staff's way to reset.
    Both,
}

/// What the game master asked for at the console.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    /// A fixed code, or back to random ones.
    Code(Option<Code>),
    Level(Level),
    Language(Language),
    Lock(bool),
    /// New values for the settings that every prop has.
    Shared(prop::Settings),
    Start,
    Reset,
    Solve,
}

#[derive(Clone, Debug)]
pub(crate) struct Prop {
    pub(crate) settings: Settings,
    /// The level in play. SETUP changes this one and leaves the stored one alone, until `lock on`.
    pub(crate) level: Level,
    pub(crate) code: Code,
    pub(crate) state: State,
    rng: Rng,
}

impl Prop {
    pub(crate) fn power_on(Stored { settings, win }: Stored, mut rng: Rng) -> Self {
        let code = win.or(settings.fixed_code);
        let mut prop = Self {
            settings,
            level: settings.level,
            code: code.unwrap_or_else(|| Code::random(settings.level.digits(), &mut rng)),
            state: State::Won {
                lives: Tally::FRESH.lives,
            },
            rng,
        };
        if win.is_none() {
            prop.state = prop.home();
        }
        prop
    }

    /// What must survive a power cut.
    pub(crate) fn stored(&self) -> Stored {
        Stored {
            settings: self.settings,
            win: self.is_locked_win().then_some(self.code),
        }
    }

    pub(crate) fn tally(&self) -> Tally {
        match self.state {
            State::Setup | State::Ready | State::Countdown(_) => Tally::FRESH,
            State::Game(round) => round.tally,
            State::Won { lives } => Tally {
                revealed: self.code.len(),
                lives,
            },
            State::Lost(Loss { revealed, .. }) => Tally { revealed, lives: 0 },
        }
    }

    /// Whether the solved pin is high.
    pub(crate) const fn solved_pin(&self) -> bool {
        self.settings.shared.level(self.is_won())
    }

    /// Any press but a shot.
    pub(crate) fn press(&mut self, press: Press) {
        if self.is_locked_win() {
            if press == Press::Both && !self.settings.shared.is_staff_off {
                self.obey(Order::Reset);
            }
            return;
        }
        if self.state.wait() > 0 {
            return;
        }
        match (self.state, press) {
            (State::Ready, Press::Game) => self.state = State::COUNTDOWN,
            (_, Press::Game | Press::Both) => {}
            (State::Setup, Press::SetupShort) => self.choose(self.level.next()),
            (State::Setup, Press::SetupShortWithGame) => self.deal(match self.code.len() {
                Code::LONGEST => Code::SHORTEST,
                len => len + 1,
            }),
            (State::Setup, Press::SetupLong) => self.state = State::Ready,
            (State::Ready, _) => self.state = self.home(),
            (_, Press::SetupLong) => self.leave_for(self.home()),
            (_, Press::SetupShort | Press::SetupShortWithGame) => {}
        }
    }

    /// A shot at `column`, if a game is on.
    pub(crate) fn shoot(&mut self, column: u8) -> Option<Shot> {
        let State::Game(round) = &mut self.state else {
            return None;
        };
        let shot = round.shoot(column, self.level, &mut self.rng);
        let Tally { revealed, lives } = round.tally;
        if revealed == self.code.len() {
            self.state = State::Won { lives };
        } else if lives == 0 {
            self.state = State::Lost(Loss {
                revealed,
                wait: self.settings.wait(),
                age: 0,
            });
        }
        Some(shot)
    }

    /// One second of the countdown or of a locked loss, or one step of the cursor.
    pub(crate) fn beat(&mut self) {
        match &mut self.state {
            State::Countdown(0) => self.state = State::Game(Round::new(self.level, &mut self.rng)),
            State::Countdown(digit) => *digit -= 1,
            State::Game(round) => round.cursor.step(),
            State::Lost(Loss { wait: 0, age, .. }) => *age = age.wrapping_add(1),
            State::Lost(loss) => loss.wait -= 1,
            _ => {}
        }
    }

    pub(crate) fn obey(&mut self, order: Order) {
        match order {
            Order::Code(fixed_code) => {
                self.settings.fixed_code = fixed_code;
                self.choose(self.level);
            }
            Order::Level(level) => {
                self.settings.level = level;
                self.choose(level);
            }
            Order::Language(language) => self.settings.language = language,
            Order::Lock(locked) => {
                self.settings.locked = locked;
                if locked {
                    self.settings.level = self.level;
                    self.leave_for(State::Ready);
                }
            }
            Order::Shared(shared) => self.settings.shared = shared,
            Order::Start => self.leave_for(State::COUNTDOWN),
            Order::Reset => {
                self.deal(self.code.len());
                self.state = State::Ready;
            }
            Order::Solve => {
                let lives = self.tally().lives;
                self.state = State::Won { lives };
            }
        }
        if let State::Lost(loss) = &mut self.state {
            loss.wait = loss.wait.min(self.settings.wait());
        }
    }

    const fn is_won(&self) -> bool {
        matches!(self.state, State::Won { .. })
    }

    const fn is_locked_win(&self) -> bool {
        self.settings.locked && self.is_won()
    }

    /// Setup shows the code, so a locked prop has Ready in its place.
    const fn home(&self) -> State {
        if self.settings.locked {
            State::Ready
        } else {
            State::Setup
        }
    }

    /// A code that a round has used is not used again.
    fn leave_for(&mut self, state: State) {
        if !matches!(self.state, State::Setup | State::Ready) {
            self.deal(self.code.len());
        }
        self.state = state;
    }

    fn choose(&mut self, level: Level) {
        self.level = level;
        self.deal(level.digits());
        self.state = self.home();
    }

    fn deal(&mut self, len: u8) {
        self.code = self
            .settings
            .fixed_code
            .unwrap_or_else(|| Code::random(len, &mut self.rng));
    }
}
