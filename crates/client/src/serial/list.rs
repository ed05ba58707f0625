//! The list of serial ports. Nothing here opens one.

use std::io;

use serialport::{SerialPortInfo, SerialPortType};

/// USB vendors whose chips are found in serial adapters and ST's debug probes.
const ADAPTER_VENDORS: [(u16, &str); 5] = [
    (0x0403, "FTDI adapter"),
    (0x0483, "ST-LINK"),
    (0x067B, "Prolific adapter"),
    (0x10C4, "CP210x adapter"),
    (0x1A86, "CH340 adapter"),
];

/// A serial port of this computer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Port {
    /// What to open, such as `COM5` or `/dev/ttyUSB0`.
    pub name: String,
    /// What is plugged in there, free of control characters.
    pub description: String,
    /// Whether it is the kind of adapter that a board hangs on. Only an answer proves a board.
    pub likely_board: bool,
}

/// The serial ports of this computer, likely boards first.
pub fn ports() -> io::Result<Vec<Port>> {
    // `available_ports` panics without this folder, which some containers lack.
    if cfg!(target_os = "linux") && std::fs::read_dir("/sys/class/tty").is_err() {
        return Ok(Vec::new());
    }
    Ok(arrange(serialport::available_ports()?))
}

fn arrange(found: Vec<SerialPortInfo>) -> Vec<Port> {
    let mut ports: Vec<Port> = found.into_iter().map(describe).collect();
    // Shorter names first, so that COM9 stands before COM10.
    ports.sort_by_key(|port| (!port.likely_board, port.name.len(), port.name.clone()));
    ports
}

fn describe(info: SerialPortInfo) -> Port {
    let (description, likely_board) = match info.port_type {
        SerialPortType::UsbPort(usb) => {
            let adapter = ADAPTER_VENDORS.iter().find(|(id, _)| *id == usb.vid);
            let kind = adapter.map_or("USB device", |(_, kind)| kind);
            let product = usb.product.as_deref().unwrap_or(kind);
            let product = product.replace(char::is_control, " ");
            let description = format!("{} ({:04x}:{:04x})", product.trim(), usb.vid, usb.pid);
            (description, adapter.is_some())
        }
        SerialPortType::BluetoothPort => ("Bluetooth".to_owned(), false),
        SerialPortType::PciPort | SerialPortType::Unknown => ("serial port".to_owned(), false),
    };
    Port {
        name: info.port_name,
        description,
        likely_board,
    }
}

#[cfg(test)]
mod tests {
    use serialport::UsbPortInfo;

    use super::*;

    fn usb(name: &str, vid: u16, product: Option<&str>) -> SerialPortInfo {
        SerialPortInfo {
            port_name: name.to_owned(),
            port_type: SerialPortType::UsbPort(UsbPortInfo {
                vid,
                pid: 0x7523,
                serial_number: None,
                manufacturer: None,
                product: product.map(str::to_owned),
            }),
        }
    }

    #[test]
    fn adapters_are_marked_and_come_first_in_numeric_order() {
        let ports = arrange(vec![
            usb("COM3", 0x046D, Some("Webcam")),
            usb("COM10", 0x1A86, None),
            usb("COM9", 0x0403, Some("FT232R")),
        ]);
        let seen: Vec<_> = ports.iter().map(|p| (&*p.name, p.likely_board)).collect();
        assert_eq!(seen, [("COM9", true), ("COM10", true), ("COM3", false)]);
        assert_eq!(ports[1].description, "CH340 adapter (1a86:7523)");
    }

    #[test]
    fn a_device_cannot_put_control_characters_in_its_description() {
        let port = describe(usb("COM3", 1, Some("a\x1b[2J\nb")));
        assert_eq!(port.description, "a [2J b (0001:7523)");
    }
}
