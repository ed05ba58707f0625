//! The room as its fronts see it: a view of each prop, news of each change, and a way to command.

use std::fmt::Display;
use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{Sender, TrySendError};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use breadcade_prop::redact;
use breadcade_sim::MemoryError;
use tokio::sync::{broadcast, oneshot};

use crate::notes::{Notebook, Notes};
use crate::order::{Inbox, Order, Outcome};
use crate::plan::{Entry, Place};
use crate::record::Record;
use crate::rehearsal::{self, Touch};
use crate::view::View;
use crate::{Error, Plan, settings};

/// Changes that may wait for a slow listener, before it has to make do with the present state.
const BACKLOG: usize = 128;
/// How long displays are followed closely after someone has looked.
const LOOK_LASTS: Duration = Duration::from_secs(5);

pub(crate) type Changes = broadcast::Receiver<Arc<View>>;

pub(crate) struct Room {
    pub(crate) name: String,
    pub(crate) slug: String,
    pub(crate) folder: PathBuf,
    pub(crate) props: Vec<Arc<Prop>>,
    pub(crate) record: Arc<Record>,
    changes: broadcast::Sender<Arc<View>>,
    last_look: Mutex<Option<Instant>>,
}

pub(crate) struct Prop {
    pub(crate) entry: Entry,
    /// The way to a virtual prop's buttons.
    pub(crate) touches: OnceLock<Sender<Touch>>,
    state: Mutex<State>,
    changes: broadcast::Sender<Arc<View>>,
    room_changes: broadcast::Sender<Arc<View>>,
    record: Arc<Record>,
}

struct State {
    view: Arc<View>,
    /// The number of the latest win that has had its `OVER`.
    announced: u64,
    notebook: Notebook,
    is_unsaved: bool,
    /// There is one exactly while the prop is online.
    inbox: Option<Inbox>,
}

/// A thread that has panicked must not take the other props with it.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Room {
    pub(crate) fn open(plan: &Plan, folder: PathBuf, record: Record) -> Result<Self, Error> {
        let record = Arc::new(record);
        let changes = broadcast::Sender::new(BACKLOG * 8);
        let open = |entry: &Entry| {
            let path = folder.join(format!("prop-{}.notes", entry.name));
            let notebook = Notebook::open(&path).map_err(|error| match error {
                MemoryError::InUse(_) => Error::Running(plan.name.clone()),
                other => io::Error::other(other).into(),
            })?;
            Ok(Arc::new(Prop {
                entry: entry.clone(),
                touches: OnceLock::new(),
                state: Mutex::new(State::recall(entry, notebook)),
                changes: broadcast::Sender::new(BACKLOG),
                room_changes: changes.clone(),
                record: Arc::clone(&record),
            }))
        };
        Ok(Self {
            props: plan.props.iter().map(open).collect::<Result<_, Error>>()?,
            name: plan.name.clone(),
            slug: plan.slug(),
            folder,
            record,
            changes,
            last_look: Mutex::new(None),
        })
    }

    pub(crate) fn position(&self, name: &str) -> Option<usize> {
        (self.props.iter()).position(|prop| prop.entry.name.eq_ignore_ascii_case(name))
    }

    /// Every prop now, and each change from now on.
    pub(crate) fn watch(&self) -> (Vec<Arc<View>>, Changes) {
        let states: Vec<_> = self.props.iter().map(|prop| lock(&prop.state)).collect();
        let views = states.iter().map(|state| Arc::clone(&state.view));
        (views.collect(), self.changes.subscribe())
    }

    /// Someone wants to see the displays.
    pub(crate) fn look(&self) {
        let was_watched = self.is_watched();
        *lock(&self.last_look) = Some(Instant::now());
        for prop in self.props.iter().filter(|_| !was_watched) {
            if let Some(inbox) = &lock(&prop.state).inbox {
                (inbox.wake)();
            }
        }
    }

    pub(crate) fn is_watched(&self) -> bool {
        lock(&self.last_look).is_some_and(|look| look.elapsed() < LOOK_LASTS)
    }
}

impl State {
    fn recall(entry: &Entry, notebook: Notebook) -> Self {
        let notes = notebook.read();
        let (game, buttons) = match entry.place {
            Place::Virtual(game) => (Some(game), rehearsal::buttons(game)),
            Place::Port(_) => (notes.game, &[][..]),
        };
        let view = View {
            name: entry.name.clone(),
            game,
            solved: notes.is_solved,
            wins: notes.is_solved.into(),
            reset_at: notes.reset_at,
            buttons,
            ..View::default()
        };
        Self {
            view: Arc::new(view),
            announced: notes.is_announced.into(),
            notebook,
            is_unsaved: false,
            inbox: None,
        }
    }
}

impl Prop {
    pub(crate) fn view(&self) -> Arc<View> {
        Arc::clone(&lock(&self.state).view)
    }

    /// The prop now, and each change from now on.
    pub(crate) fn watch(&self) -> (Arc<View>, Changes) {
        let state = lock(&self.state);
        (Arc::clone(&state.view), self.changes.subscribe())
    }

    pub(crate) fn update(&self, change: impl FnOnce(&mut View)) {
        self.change(&mut lock(&self.state), change);
    }

    /// Takes the prop online or, with no inbox, offline.
    pub(crate) fn set_inbox(&self, inbox: Option<Inbox>, change: impl FnOnce(&mut View)) {
        let mut state = lock(&self.state);
        let online = inbox.is_some();
        state.inbox = inbox;
        self.change(&mut state, |view| {
            view.online = online;
            change(view);
        });
    }

    fn change(&self, state: &mut State, change: impl FnOnce(&mut View)) {
        let mut view = View::clone(&state.view);
        change(&mut view);
        if view != *state.view {
            state.view = Arc::new(view);
            self.save(state);
            // An error says only that nobody is listening.
            let _ = self.changes.send(Arc::clone(&state.view));
            let _ = self.room_changes.send(Arc::clone(&state.view));
        }
    }

    fn save(&self, state: &mut State) {
        let saved = state.notebook.write(Notes {
            game: state.view.game,
            is_solved: state.view.solved,
            is_announced: state.announced == state.view.wins,
            reset_at: state.view.reset_at,
        });
        if let (false, Err(cause)) = (state.is_unsaved, &saved) {
            self.record(cause);
        }
        state.is_unsaved = saved.is_err();
    }

    /// Whether this win has yet to be announced. If so it counts as announced from now on, even
    /// after a kill.
    pub(crate) fn announce(&self, win: u64) -> bool {
        let mut state = lock(&self.state);
        let is_news = win > state.announced;
        if is_news {
            state.announced = win;
            self.save(&mut state);
        }
        is_news
    }

    /// The broker never confirmed this win, nor any later one.
    pub(crate) fn take_back(&self, win: u64) {
        let mut state = lock(&self.state);
        state.announced = win.saturating_sub(1);
        self.save(&mut state);
    }

    pub(crate) fn record(&self, text: impl Display) {
        self.record.write(&self.entry.name, text);
    }

    /// Queues a command at once, or fails it at once. `front` says in the record who gave it.
    pub(crate) fn order(
        &self,
        line: &[u8],
        front: &'static str,
    ) -> impl Future<Output = Outcome> + use<> {
        let (outcome, reply) = oneshot::channel();
        match settings::admit(line) {
            Ok(command) => self.queue(Order {
                command,
                given_at: Instant::now(),
                front,
                outcome,
            }),
            Err(refusal) => {
                self.record_command(line, front, &refusal);
                let _ = outcome.send(refusal);
            }
        }
        async { reply.await.unwrap_or(Outcome::Offline) }
    }

    fn queue(&self, order: Order) {
        let state = lock(&self.state);
        let Some(inbox) = &state.inbox else {
            return self.decline(order, Outcome::Offline);
        };
        match inbox.orders.try_send(order) {
            Ok(()) => (inbox.wake)(),
            Err(TrySendError::Full(order)) => self.decline(order, Outcome::Busy),
            Err(TrySendError::Disconnected(order)) => self.decline(order, Outcome::Offline),
        }
    }

    /// Records an order that is not carried out, and answers it.
    pub(crate) fn decline(&self, order: Order, outcome: Outcome) {
        self.record_command(order.command.as_str().as_bytes(), order.front, &outcome);
        order.answer(outcome);
    }

    /// What follows an `ok` is left out, as it may hold the code.
    pub(crate) fn record_command(&self, line: &[u8], front: &str, outcome: &Outcome) {
        let result = match outcome {
            Outcome::Done(_) => "ok",
            other => other.reply(),
        };
        self.record(format_args!("{front} command {} -> {result}", redact(line)));
    }
}
