//! The MQTT front. Each prop has a connection of its own, since a connection has only one will.
//!
//! It speaks MQTT 5. Only there can it tell a retained command from a plain one as it is published,
//! and have the broker keep back a message too large to read.

mod connection;
mod discovery;

use std::collections::HashSet;
use std::convert::Infallible;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rumqttc::v5::MqttOptions;
use rumqttc::v5::mqttbytes::QoS;
use rumqttc::v5::mqttbytes::v5::LastWill;
use rumqttc::{NetworkOptions, TlsConfiguration, Transport};
use tokio::time::sleep;

use crate::Broker;
use crate::model::{Prop, Room, lock};

const RETRY: Duration = Duration::from_secs(1);
const KEEP_ALIVE: Duration = Duration::from_secs(10);
/// A message up to this size is answered with `OMIT`. The broker drops a larger one.
const LARGEST_PACKET: u32 = 2 << 20;
/// `rumqttc` sets memory aside for this many messages that await their acknowledgement.
const MOST_IN_FLIGHT: u16 = 16;

struct Topics {
    inbox: String,
    outbox: String,
    state: String,
}

/// What all the connections share.
struct Bridge {
    room: Arc<Room>,
    broker: Broker,
    transport: Transport,
    takes_commands: bool,
    /// What the record has been told since the broker last came or went: one line serves all props.
    told: Mutex<(bool, HashSet<String>)>,
}

pub(crate) fn start(room: &Arc<Room>, broker: &Broker, takes_commands: bool) {
    let bridge = Arc::new(Bridge {
        room: Arc::clone(room),
        broker: broker.clone(),
        transport: if broker.is_tls { tls() } else { Transport::Tcp },
        takes_commands,
        told: Mutex::default(),
    });
    for prop in &room.props {
        tokio::spawn(Arc::clone(&bridge).keep_connected(Arc::clone(prop)));
    }
}

/// Trusts what the system trusts, or else the certificates in `SSL_CERT_FILE`.
fn tls() -> Transport {
    let mut roots = rustls::RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    #[allow(deprecated, reason = "the post-quantum provider is a far longer build")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let config = rustls::ClientConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .expect("ring has every default version of TLS")
        .with_root_certificates(roots)
        .with_no_client_auth();
    Transport::Tls(TlsConfiguration::Rustls(Arc::new(config)))
}

impl Bridge {
    async fn keep_connected(self: Arc<Self>, prop: Arc<Prop>) -> Infallible {
        let topic = |leaf| format!("Room/{}/Props/{}/{leaf}", self.room.name, prop.entry.name);
        let topics = Topics {
            inbox: topic("inbox"),
            outbox: topic("outbox"),
            state: topic("state"),
        };
        loop {
            let fault = connection::run(&self, &prop, &topics).await;
            self.tell(
                false,
                format!("no connection to {} ({fault}); trying on", self.broker),
            );
            sleep(RETRY).await;
        }
    }

    fn options(&self, prop: &Prop, topics: &Topics) -> MqttOptions {
        let id = format!("breadcade.{}.{}", self.room.slug, prop.entry.name);
        let will = LastWill::new(&topics.outbox, "DISCONNECTED", QoS::AtLeastOnce, true, None);
        let mut network = NetworkOptions::new();
        network.set_tcp_nodelay(true);
        let mut options = MqttOptions::new(id, &self.broker.host, self.broker.port);
        options
            .set_transport(self.transport.clone())
            .set_network_options(network)
            .set_keep_alive(KEEP_ALIVE)
            .set_clean_start(true)
            .set_last_will(will)
            .set_max_packet_size(Some(LARGEST_PACKET))
            .set_outgoing_inflight_upper_limit(MOST_IN_FLIGHT);
        if let Some((user, password)) = &self.broker.login {
            options.set_credentials(user, password);
        }
        options
    }

    fn tell(&self, is_up: bool, text: String) {
        let mut told = lock(&self.told);
        if told.0 != is_up {
            *told = (is_up, HashSet::new());
        }
        if told.1.insert(text.clone()) {
            self.room.record.write("mqtt", text);
        }
    }
}
