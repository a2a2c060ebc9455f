//! The player's devices on this host, and the codes that add one.

use parlor_protocol::{ClientMessage, DeviceInfo, HostMessage};
use parlor_words::say;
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
            Linking::Idle | Linking::Asked(_) => say!("device-link-help").into(),
            Linking::Shown { until, .. } if now < *until => {
                let left = words::clock(((*until - now).as_millis() as u64).next_multiple_of(1000));
                say!("device-code-works", time = left)
            }
            Linking::Shown { .. } => say!("device-code-expired").into(),
            Linking::Joined(name) => say!("device-joined", device = name),
        }
    }

    /// What to do with an offer.
    pub fn instructions(link: &DeviceLink) -> &'static str {
        match link.address.is_loopback() {
            true => {
                say!("device-instructions-local")
            }
            false => say!("device-instructions"),
        }
    }

    /// `date` is in seconds since 1970.
    pub fn lines(&self, date: u64) -> Vec<DeviceLine> {
        let line = |device: &DeviceInfo| {
            let name = name(device);
            let (detail, text) = if device.current {
                (say!("device-this").into(), say!("device-remove-this").into())
            } else {
                let text = say!("device-remove-other", device = name);
                (say!("device-last-seen", ago = words::ago(device.seen_at, date)), text)
            };
            let question = Confirmation {
                title: say!("device-remove-question"),
                text,
                yes: say!("device-remove-yes"),
                no: say!("device-keep"),
            };
            let has_other_way_in = self.list.len() > 1 || self.has_recovery_code;
            let removal = has_other_way_in.then_some((question, ClientMessage::RemoveDevice { id: device.id }));
            DeviceLine { text: Message::new(name, detail), removal }
        };
        self.list.iter().map(line).collect()
    }

    pub fn recovery_advice(&self) -> &'static str {
        if self.recovery_code.is_some() {
            say!("recovery-keep-safe")
        } else if self.has_recovery_code {
            say!("recovery-exists")
        } else {
            say!("recovery-help")
        }
    }

    /// What to ask before `make_recovery_code`, unless there is known to be none to replace.
    pub fn recovery_question(&self) -> Option<Confirmation> {
        (self.has_recovery_code || self.list.is_empty()).then(|| Confirmation {
            title: say!("recovery-replace-question"),
            text: say!("recovery-replace-help").into(),
            yes: say!("recovery-replace"),
            no: say!("device-keep"),
        })
    }

    /// The name and the text of a file that keeps the new recovery code.
    pub fn recovery_file(&self, address: &Address) -> Option<(&'static str, String)> {
        let (url, code) = (address.http_url("/"), self.recovery_code.as_ref()?);
        let text = format!("{}\n\n{code}\n", say!("recovery-file", url));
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
    device.name.clone().unwrap_or_else(|| say!("device-nameless").into())
}
