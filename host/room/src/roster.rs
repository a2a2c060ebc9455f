//! Who has a seat in a room.

use parlor_model::{HostTime, Nick, PlayerId};
use serde::{Deserialize, Serialize};

const REMEMBERED_KICKS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Who {
    Person(PlayerId),
    Bot { number: u32, level: u8 },
}

impl Who {
    pub(crate) fn player(self) -> Option<PlayerId> {
        if let Self::Person(id) = self { Some(id) } else { None }
    }

    pub(crate) fn bot_level(self) -> Option<u8> {
        if let Self::Bot { level, .. } = self { Some(level) } else { None }
    }

    pub(crate) fn is_bot(self) -> bool {
        self.player().is_none()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Occupant {
    pub(crate) who: Who,
    pub(crate) nick: Nick,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Member {
    pub(crate) occupant: Occupant,
    pub(crate) away_since: Option<HostTime>,
    pub(crate) wants_rematch: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Roster {
    /// In order of joining.
    pub(crate) members: Vec<Member>,
    /// Since when a start has been waiting for clients to load the module.
    pub(crate) starting_since: Option<HostTime>,
    kicked: Vec<PlayerId>,
}

impl Roster {
    pub(crate) fn member(&self, who: Who) -> Option<&Member> {
        self.members.iter().find(|member| member.occupant.who == who)
    }

    pub(crate) fn member_mut(&mut self, who: Who) -> Option<&mut Member> {
        self.members.iter_mut().find(|member| member.occupant.who == who)
    }

    pub(crate) fn add(&mut self, occupant: Occupant) {
        self.members.push(Member { occupant, away_since: None, wants_rematch: false });
    }

    pub(crate) fn people(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| !member.occupant.who.is_bot())
    }

    /// The person who has been seated longest.
    pub(crate) fn owner(&self) -> Option<Who> {
        self.people().next().map(|member| member.occupant.who)
    }

    /// A bot with the lowest number that no member has.
    pub(crate) fn new_bot(&self, level: u8, nick: Nick) -> Occupant {
        let taken = |n| self.members.iter().any(|m| matches!(m.occupant.who, Who::Bot { number, .. } if number == n));
        let number = (1..).find(|&number| !taken(number)).unwrap_or_default();
        Occupant { who: Who::Bot { number, level }, nick }
    }

    pub(crate) fn bar(&mut self, player: PlayerId) {
        if self.kicked.len() == REMEMBERED_KICKS {
            self.kicked.remove(0);
        }
        self.kicked.push(player);
    }

    pub(crate) fn bars(&self, player: PlayerId) -> bool {
        self.kicked.contains(&player)
    }
}
