//! The player's devices on this host, and the codes that add one.

use parlor_protocol::{ClientMessage, DeviceInfo, HostMessage};
use web_time::{Duration, Instant};

use crate::words::{self, Confirmation, Message};
use crate::{Address, DeviceLink, Session, Status};

#[derive(Default)]
pub struct Devices {
    /// It is empty until the host has answered, since the player has this device at least.
    list: Vec<DeviceInfo>,
    is_asked_for: bool,
    has_recovery_code: bool,
    /// The one that has just been made. The host cannot show it again.
    pub recovery_code: Option<String>,
    linking: Linking,
}

#[derive(Default)]
enum Linking {
    #[default]
    Idle,
    /// The code's time counts from here, so that it is never shown for longer than it works.
    Asked(Instant),
    Shown {
        code: String,
        until: Instant,
    },
    Joined(String),
}

/// A line of the list.
#[derive(Clone, PartialEq)]
pub struct DeviceLine {
    pub text: Message,
    /// What to ask, and to send on a yes. A host does not remove a player's last way in.
    pub removal: Option<(Confirmation, ClientMessage)>,
}

impl Devices {
    /// Call it while they are shown.
    pub fn want(&mut self, session: &mut Session) {
        if *session.status() == Status::Online && !std::mem::replace(&mut self.is_asked_for, true) {
            session.send(ClientMessage::Devices);
        }
    }

    /// The page that shows them is closed. Its codes are secrets, and do not come back with it.
    pub fn put_away(&mut self) {
        (self.is_asked_for, self.recovery_code, self.linking) = (false, None, Linking::Idle);
    }

    pub fn link(&mut self, session: &mut Session, now: Instant) {
        self.linking = Linking::Asked(now);
        session.send(ClientMessage::LinkDevice);
    }

    /// While its code works. `address` is where the other device reaches the host.
    pub fn offer(&self, address: &Address, now: Instant) -> Option<DeviceLink> {
        match &self.linking {
            Linking::Shown { code, until } if now < *until => {
                Some(DeviceLink { address: address.clone(), code: code.clone() })
            }
            _ => None,
        }
    }

    /// How it stands with the linking.
    pub fn progress(&self, now: Instant) -> String {
        match &self.linking {
            Linking::Idle | Linking::Asked(_) => "Have your nick, seats, history and ratings on another device.".into(),
            Linking::Shown { until, .. } if now < *until => {
                let left = words::clock(((*until - now).as_millis() as u64).next_multiple_of(1000));
                format!("It works once, for {left} more. Whoever has it becomes you.")
            }
            Linking::Shown { .. } => "The code has run out unused.".into(),
            Linking::Joined(name) => format!("{name} has joined, and plays as you."),
        }
    }

    /// What to do with an offer.
    pub fn instructions(link: &DeviceLink) -> &'static str {
        match link.address.is_loopback() {
            true => {
                "This address works on this computer only. On another device, open one that reaches the host, choose “I already play here” and type the code."
            }
            false => "Scan this with the other device, or choose “I already play here” there and type the code.",
        }
    }

    /// `date` is in seconds since 1970.
    pub fn lines(&self, date: u64) -> Vec<DeviceLine> {
        let line = |device: &DeviceInfo| {
            let name = name(device);
            let (detail, text) = if device.current {
                ("This device".into(), "You are signed out here, and need a code to come back.".into())
            } else {
                let text = format!("{name} can no longer play as you, until you link it again.");
                (format!("Last seen {}", words::ago(device.seen_at, date)), text)
            };
            let question = Confirmation { title: "Remove the device?", text, yes: "Remove the device", no: "Keep it" };
            let has_other_way_in = self.list.len() > 1 || self.has_recovery_code;
            let removal = has_other_way_in.then_some((question, ClientMessage::RemoveDevice { id: device.id }));
            DeviceLine { text: Message::new(name, detail), removal }
        };
        self.list.iter().map(line).collect()
    }

    pub fn recovery_advice(&self) -> &'static str {
        if self.recovery_code.is_some() {
            "Keep it safe, since whoever has it becomes you. It is shown only now, and any earlier one has stopped working."
        } else if self.has_recovery_code {
            "You have a recovery code. A new one replaces it."
        } else {
            "A recovery code gets you back in when you have lost all your devices."
        }
    }

    /// What to ask before `make_recovery_code`, unless there is known to be none to replace.
    pub fn recovery_question(&self) -> Option<Confirmation> {
        (self.has_recovery_code || self.list.is_empty()).then(|| Confirmation {
            title: "Replace your recovery code?",
            text: "The one that you have saved stops working.".into(),
            yes: "Replace the code",
            no: "Keep it",
        })
    }

    /// The name and the text of a file that keeps the new recovery code.
    pub fn recovery_file(&self, address: &Address) -> Option<(&'static str, String)> {
        let (url, code) = (address.http_url("/"), self.recovery_code.as_ref()?);
        let text = format!("To get back in at {url}, choose \"I already play here\" and type this code:\n\n{code}\n");
        Some(("parlor-recovery-code.txt", text))
    }

    /// Has the list asked for again, as after a connection that may have lost news.
    pub(super) fn expire(&mut self) {
        self.is_asked_for = false;
    }

    pub(super) fn hear(&mut self, message: HostMessage) {
        match (message, &self.linking) {
            (HostMessage::DeviceCode { code, seconds }, Linking::Asked(at)) => {
                self.linking = Linking::Shown { code, until: *at + Duration::from_secs(seconds.into()) };
            }
            // After a double click, the second code is the one that works.
            (HostMessage::DeviceCode { code, .. }, &Linking::Shown { until, .. }) => {
                self.linking = Linking::Shown { code, until };
            }
            (HostMessage::RecoveryCode { code }, _) => {
                (self.recovery_code, self.has_recovery_code) = (Some(code), true)
            }
            (HostMessage::Devices { devices, has_recovery_code }, linking) => {
                let is_new = |new: &&DeviceInfo| !self.list.is_empty() && self.list.iter().all(|old| old.id != new.id);
                if let (Some(new), Linking::Shown { .. }) = (devices.iter().find(is_new), linking) {
                    self.linking = Linking::Joined(name(new));
                }
                (self.list, self.has_recovery_code) = (devices, has_recovery_code);
            }
            _ => {}
        }
    }
}

fn name(device: &DeviceInfo) -> String {
    device.name.clone().unwrap_or_else(|| "A device without a name".into())
}
