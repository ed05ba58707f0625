//! One prop's connection to the broker, from its start until it is lost.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use breadcade_prop::redact;
use rumqttc::v5::mqttbytes::QoS;
use rumqttc::v5::mqttbytes::v5::{Filter, Packet, Publish, RetainForwardRule};
use rumqttc::v5::{AsyncClient, ConnectionError, Event, EventLoop};
use tokio::sync::{Notify, mpsc};
use tokio::time::{Instant, timeout_at};

use super::{Bridge, Topics, discovery};
use crate::model::{Prop, lock};
use crate::order::Outcome;
use crate::view::{View, json};

const DATA_EVERY: Duration = Duration::from_secs(30);
const MOST_ANSWERS: usize = 256;

/// The client is new each time, so that nothing from an earlier connection is sent late.
pub(super) async fn run(bridge: &Bridge, prop: &Prop, topics: &Topics) -> ConnectionError {
    let (client, events) = AsyncClient::new(bridge.options(prop, topics), 64);
    let connection = Connection {
        bridge,
        prop,
        topics,
        client,
        unconfirmed: Mutex::default(),
        rediscover: Notify::new(),
    };
    connection.run(events).await
}

/// The work of answering one message in the inbox.
type Answer<'a> = Pin<Box<dyn Future<Output = ()> + Send + 'a>>;

struct Connection<'a> {
    bridge: &'a Bridge,
    prop: &'a Prop,
    topics: &'a Topics,
    client: AsyncClient,
    /// The wins whose `OVER` the broker has yet to acknowledge. Nothing else is acknowledged.
    unconfirmed: Mutex<VecDeque<u64>>,
    rediscover: Notify,
}

impl Connection<'_> {
    async fn run(&self, mut events: EventLoop) -> ConnectionError {
        if let Err(fault) = events.poll().await {
            return fault;
        }
        (self.bridge).tell(true, format!("connected to {}", self.bridge.broker));
        let (answers, mut to_answer) = mpsc::channel::<Answer<'_>>(MOST_ANSWERS);
        let answer_in_order = async {
            while let Some(answer) = to_answer.recv().await {
                answer.await;
            }
            std::future::pending::<Infallible>().await
        };
        // In this order, a command's effect is published before its `DONE`.
        let fault = tokio::select! {
            biased;
            never = self.publish_changes() => match never {},
            never = answer_in_order => match never {},
            never = self.repeat_discovery() => match never {},
            fault = self.receive(events, &answers) => fault,
        };
        if let Some(&win) = lock(&self.unconfirmed).front() {
            self.prop.take_back(win);
        }
        fault
    }

    async fn receive<'a>(
        &'a self,
        mut events: EventLoop,
        answers: &mpsc::Sender<Answer<'a>>,
    ) -> ConnectionError {
        loop {
            match events.poll().await {
                Ok(Event::Incoming(Packet::PubAck(_))) => _ = lock(&self.unconfirmed).pop_front(),
                Ok(Event::Incoming(Packet::Publish(message))) => self.take(&message, answers),
                Ok(_) => {}
                Err(fault) => return fault,
            }
        }
    }

    fn take<'a>(&'a self, message: &Publish, answers: &mpsc::Sender<Answer<'a>>) {
        if message.topic == discovery::BIRTH_TOPIC {
            if message.payload == "online" {
                self.rediscover.notify_one();
            }
        } else if message.retain {
            self.prop
                .record("a retained message in the inbox was ignored");
        } else if let Ok(place) = answers.try_reserve() {
            place.send(self.answer(&message.payload));
        } else {
            (self.prop).record_command(&message.payload, "mqtt", &Outcome::Busy);
            let text = format!("OMIT {}", redact(&message.payload));
            let _ = (self.client).try_publish(&self.topics.outbox, QoS::AtMostOnce, false, text);
        }
    }

    /// A command is queued or refused here and now. Only its answer waits for earlier ones.
    fn answer(&self, payload: &[u8]) -> Answer<'_> {
        let shown = redact(payload);
        let conclude = move |is_done| format!("{} {shown}", if is_done { "DONE" } else { "OMIT" });
        match payload.trim_ascii() {
            b"@PING" => Box::pin(async move {
                let is_online = self.prop.view().online;
                self.say(if is_online {
                    "PONG".into()
                } else {
                    conclude(false)
                })
                .await;
            }),
            b"app:startup" | b"app:data" => Box::pin(async move {
                let view = self.prop.view();
                self.say_data(&view).await;
                self.say(conclude(view.online)).await;
            }),
            _ if self.bridge.takes_commands => {
                let outcome = self.prop.order(payload, "mqtt");
                Box::pin(async move {
                    let is_done = matches!(outcome.await, Outcome::Done(_));
                    self.say(conclude(is_done)).await;
                })
            }
            _ => {
                let refusal = Outcome::refused("the broker may only watch; see mqtt_commands");
                self.prop.record_command(payload, "mqtt", &refusal);
                Box::pin(self.say(conclude(false)))
            }
        }
    }

    async fn publish_changes(&self) -> Infallible {
        let inbox = Filter {
            preserve_retain: true,
            ..Filter::new(&self.topics.inbox, QoS::AtMostOnce)
        };
        let birth = Filter {
            retain_forward_rule: RetainForwardRule::Never,
            ..Filter::new(discovery::BIRTH_TOPIC, QoS::AtMostOnce)
        };
        let _ = self.client.subscribe_many([inbox, birth]).await;
        let (mut view, mut changes) = self.prop.watch();
        let mut previous: Option<Arc<View>> = None;
        let mut published: Option<Arc<View>> = None;
        let mut data_at = Instant::now() + DATA_EVERY;
        loop {
            self.publish_news(previous.as_deref(), &view).await;
            let is_same = |old: &Arc<View>| {
                (old.online, old.solved) == (view.online, view.solved)
                    && (!view.online || old.status() == view.status())
            };
            if !view.is_ahead && !published.as_ref().is_some_and(is_same) {
                (self.publish(&self.topics.state, json(&view.public_object()), true)).await;
                self.say_data(&view).await;
                published = Some(Arc::clone(&view));
            }
            previous = Some(Arc::clone(&view));
            match timeout_at(data_at, changes.recv()).await {
                Ok(Ok(next)) => view = next,
                Ok(Err(_)) => (view, changes) = self.prop.watch(),
                Err(_) => {
                    self.say_data(&view).await;
                    data_at = Instant::now() + DATA_EVERY;
                }
            }
        }
    }

    async fn publish_news(&self, previous: Option<&View>, view: &View) {
        if previous.is_none_or(|old| old.game != view.game) {
            self.publish_discovery(view).await;
        }
        if previous.is_none_or(|old| old.online != view.online) {
            let presence = if view.online {
                "CONNECTED"
            } else {
                "DISCONNECTED"
            };
            (self.publish(&self.topics.outbox, presence.into(), true)).await;
        }
        if view.online && view.solved && self.prop.announce(view.wins) {
            lock(&self.unconfirmed).push_back(view.wins);
            let text = format!("OVER {}", view.name);
            let _ = (self.client)
                .publish(&self.topics.outbox, QoS::AtLeastOnce, false, text)
                .await;
        }
    }

    async fn repeat_discovery(&self) -> Infallible {
        loop {
            self.rediscover.notified().await;
            self.publish_discovery(&self.prop.view()).await;
        }
    }

    async fn publish_discovery(&self, view: &View) {
        let (topic, payload) = discovery::message(&self.bridge.room, view, self.topics);
        self.publish(&topic, payload, true).await;
    }

    /// An offline prop has no data.
    async fn say_data(&self, view: &View) {
        if view.online {
            let (state, rest): (Vec<_>, _) =
                (view.status().into_iter()).partition(|&(name, _)| name == "state");
            let solved = ("solved", if view.solved { "1" } else { "0" });
            let fields = state.into_iter().chain([solved]).chain(rest);
            let words: String = fields
                .map(|(name, value)| format!(" {name}={value}"))
                .collect();
            self.say(format!("DATA{words}")).await;
        }
    }

    async fn say(&self, text: String) {
        self.publish(&self.topics.outbox, text, false).await;
    }

    /// This fails only with the connection, which [`Connection::receive`] sees.
    async fn publish(&self, topic: &str, text: String, retain: bool) {
        let _ = self
            .client
            .publish(topic, QoS::AtMostOnce, retain, text)
            .await;
    }
}
