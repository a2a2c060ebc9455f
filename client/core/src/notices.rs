//! Short messages that a face shows in a corner, and how long each stays.

use std::fmt::Display;

use parlor_protocol::RoomInfo;
use web_time::{Duration, Instant};

use crate::words::sentence;

const SHOWN: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Info,
    Warning,
    /// It stays until the player dismisses it.
    Lasting,
    /// The same, but a running match makes it an `Info`.
    UntilMatch,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub text: String,
    pub severity: Severity,
    /// Its time starts only when the player can see it.
    until: Option<Instant>,
}

impl Notice {
    fn stays(&self) -> bool {
        matches!(self.severity, Severity::Lasting | Severity::UntilMatch)
    }
}

#[derive(Default)]
pub struct Notices(Vec<Notice>);

impl Notices {
    pub fn tell(&mut self, text: impl Display) {
        self.add(Severity::Info, &text);
    }

    pub fn warn(&mut self, text: impl Display) {
        self.add(Severity::Warning, &text);
    }

    pub fn insist(&mut self, text: impl Display) {
        self.add(Severity::Lasting, &text);
    }

    pub fn add(&mut self, severity: Severity, text: &dyn Display) {
        let text = sentence(text);
        self.dismiss(&text);
        if self.0.len() >= SHOWN {
            self.0.remove(self.0.iter().position(|notice| !notice.stays()).unwrap_or(0));
        }
        self.0.push(Notice { text, severity, until: None });
    }

    pub fn dismiss(&mut self, text: &str) {
        self.0.retain(|notice| notice.text != text);
    }

    /// Call it whenever the host's state has changed. What has not had its time in view yet still gets it.
    pub fn make_way(&mut self, room: Option<&RoomInfo>) {
        if room.and_then(|room| room.current.as_ref()).is_some_and(|current| current.outcome.is_none()) {
            self.0
                .iter_mut()
                .filter(|it| it.severity == Severity::UntilMatch)
                .for_each(|it| it.severity = Severity::Info);
        }
    }

    /// Oldest first.
    pub fn all(&self) -> &[Notice] {
        &self.0
    }

    /// Call it while they are in view. It drops those that have had their time, and returns when the next has.
    pub fn age(&mut self, now: Instant) -> Option<Instant> {
        for notice in &mut self.0 {
            let seconds = match notice.severity {
                Severity::Info | Severity::UntilMatch => 5,
                Severity::Warning => 12,
                Severity::Lasting => continue,
            };
            notice.until.get_or_insert(now + Duration::from_secs(seconds));
        }
        self.0.retain(|notice| notice.stays() || notice.until.is_none_or(|until| now < until));
        self.0.iter().filter(|notice| !notice.stays()).filter_map(|notice| notice.until).min()
    }
}
