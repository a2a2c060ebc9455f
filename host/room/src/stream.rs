//! The recent past of one viewer's messages, to resume from.

use std::collections::VecDeque;

use parlor_model::{Body, limits};
use parlor_protocol::{Error, GameMessage, HostMessage};

#[derive(Clone, Debug)]
pub(crate) enum Item {
    Message {
        seq: u64,
        body: Body,
    },
    /// An action was refused or skipped.
    Error(Box<Error>),
}

impl Item {
    fn size(&self) -> usize {
        match self {
            Self::Message { body, .. } => body.as_str().len(),
            Self::Error(error) => error.text.len(),
        }
    }

    /// `n` is the number of this message, or of the last one before this error.
    pub(crate) fn to_wire(&self, n: u64) -> HostMessage {
        match self {
            Self::Message { seq, body } => {
                HostMessage::Game(GameMessage { n: Some(n), seq: *seq, message: body.clone() })
            }
            Self::Error(error) => HostMessage::Error((**error).clone()),
        }
    }
}

#[derive(Default)]
pub(crate) struct Backlog {
    /// The number of the last message that is no longer here.
    forgotten: u64,
    items: VecDeque<Item>,
    bytes: usize,
}

impl Backlog {
    pub(crate) fn starting_after(n: u64) -> Self {
        Self { forgotten: n, ..Self::default() }
    }

    pub(crate) fn push(&mut self, item: Item) {
        self.bytes += item.size();
        while self.items.len() >= limits::RESUME_MESSAGES || self.bytes > limits::RESUME_BYTES {
            let Some(oldest) = self.items.pop_front() else { break };
            self.bytes -= oldest.size();
            self.forgotten += u64::from(matches!(oldest, Item::Message { .. }));
        }
        self.items.push_back(item);
    }

    /// What followed message `after`, or none if that place is too old or unknown.
    pub(crate) fn since(&self, after: u64) -> Option<Vec<HostMessage>> {
        let (mut n, mut missed) = (self.forgotten, Vec::new());
        for item in &self.items {
            let before = n;
            n += u64::from(matches!(item, Item::Message { .. }));
            if before >= after {
                missed.push(item.to_wire(n));
            }
        }
        (self.forgotten..=n).contains(&after).then_some(missed)
    }
}
