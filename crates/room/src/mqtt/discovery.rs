//! The message by which Home Assistant finds a prop.

use breadcade_prop::PropKind;
use serde_json::{Value, json};

use super::Topics;
use crate::model::Room;
use crate::view::View;

/// Where Home Assistant says `online` when it has started.
pub(super) const BIRTH_TOPIC: &str = "homeassistant/status";

/// The topic and the payload of its device discovery.
pub(super) fn message(room: &Room, view: &View, topics: &Topics) -> (String, String) {
    let id = format!("breadcade_{}_{}", room.slug, view.name);
    let button = |command: &str, name: &str| {
        json!({
            "platform": "button",
            "unique_id": format!("{id}_{command}"),
            "name": name,
            "command_topic": topics.inbox,
            "payload_press": command,
        })
    };
    let mut payload = json!({
        "device": {
            "identifiers": [id],
            "name": format!("{} {}", room.name, view.name),
            "manufacturer": "Breadcade",
            "model": view.game.map_or("prop", PropKind::name),
        },
        "origin": { "name": "Breadcade", "sw_version": env!("CARGO_PKG_VERSION") },
        // It heeds these two payloads, and skips all else in the outbox.
        "availability_topic": topics.outbox,
        "payload_available": "CONNECTED",
        "payload_not_available": "DISCONNECTED",
        "components": {
            "solved": {
                "platform": "binary_sensor",
                "unique_id": format!("{id}_solved"),
                "name": "Solved",
                "state_topic": topics.state,
                "value_template": "{{ 'ON' if value_json.solved else 'OFF' }}",
            },
            "state": {
                "platform": "sensor",
                "unique_id": format!("{id}_state"),
                "name": "State",
                "state_topic": topics.state,
                "value_template": "{{ value_json.status.state | default(None) }}",
            },
            "reset": button("reset", "Reset"),
            "solve": button("solve", "Solve"),
        },
    });
    if view.game == Some(PropKind::Decoder) {
        payload["components"]["start"] = button("start", "Start");
    }
    let topic = format!("homeassistant/device/{id}/config");
    (topic, Value::to_string(&payload))
}
