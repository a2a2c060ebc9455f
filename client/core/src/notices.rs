//! Short messages that a face shows in a corner, and how long each stays.

use std::fmt::Display;

use web_time::{Duration, Instant};

use crate::words::sentence;

const SHOWN: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Info,
    Warning,
    /// It stays until the player dismisses it.
    Lasting,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub text: String,
    pub severity: Severity,
    /// Its time starts only when the player can see it.
    until: Option<Instant>,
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
            self.0.remove(self.0.iter().position(|notice| notice.severity != Severity::Lasting).unwrap_or(0));
        }
        self.0.push(Notice { text, severity, until: None });
    }

    pub fn dismiss(&mut self, text: &str) {
        self.0.retain(|notice| notice.text != text);
    }

    /// Oldest first.
    pub fn all(&self) -> &[Notice] {
        &self.0
    }

    /// Call it while they are in view. It drops those that have had their time, and returns when the next has.
    pub fn age(&mut self, now: Instant) -> Option<Instant> {
        for notice in &mut self.0 {
            let seconds = match notice.severity {
                Severity::Info => 5,
                Severity::Warning => 12,
                Severity::Lasting => continue,
            };
            notice.until.get_or_insert(now + Duration::from_secs(seconds));
        }
        self.0.retain(|notice| notice.until.is_none_or(|until| now < until));
        self.0.iter().filter_map(|notice| notice.until).min()
    }
}
