//! The events since a referee's last snapshot. Every room has some and they are seldom read, so they are kept small.

use parlor_model::{Body, Event, MatchTime, Seat};

/// The least that the text grows by. Doubling would leave up to half of it unused.
const LEAST_GROWTH: usize = 1024;

#[derive(Default)]
pub(crate) struct Tail {
    events: Vec<Packed>,
    /// The actions' bodies, one after the other.
    text: String,
}

struct Packed {
    now: MatchTime,
    kind: Kind,
}

enum Kind {
    Action { seat: Seat, size: u32, at: MatchTime },
    Other(Box<Event>),
    Wake,
}

impl Tail {
    pub(crate) fn is_empty(&self) -> bool {
        self.events.is_empty()
    }

    pub(crate) fn push(&mut self, now: MatchTime, event: &Event) {
        let kind = match event {
            Event::Action { seat, at, body } => {
                let body = body.as_str();
                if self.text.capacity() - self.text.len() < body.len() {
                    self.text.reserve_exact(body.len() + (self.text.len() / 4).max(LEAST_GROWTH));
                }
                self.text.push_str(body);
                Kind::Action { seat: *seat, size: body.len() as u32, at: *at }
            }
            Event::Wake => Kind::Wake,
            other => Kind::Other(Box::new(other.clone())),
        };
        self.events.push(Packed { now, kind });
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (MatchTime, Event)> {
        let mut rest = self.text.as_str();
        self.events.iter().map(move |Packed { now, kind }| match *kind {
            Kind::Action { seat, size, at } => {
                let body;
                (body, rest) = rest.split_at(size as usize);
                (*now, Event::Action { seat, at, body: Body::new(body).expect("it was a body") })
            }
            Kind::Wake => (*now, Event::Wake),
            Kind::Other(ref event) => (*now, (**event).clone()),
        })
    }
}
