//! Runs an escape room of Breadcade props, with a page and an MQTT bridge.
