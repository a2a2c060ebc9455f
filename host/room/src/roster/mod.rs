//! Who has a seat in a room.

mod consent;
mod correspondence;

use std::collections::BTreeSet;

use parlor_model::{HostTime, Manifest, Nick, PlayerId, Presence, Seat};
use serde::{Deserialize, Serialize};

use self::consent::Consent;
pub(crate) use self::correspondence::{Missed, Wait};

const REMEMBERED_KICKS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Who {
    Person(PlayerId),
    Bot {
        number: u32,
        level: u8,
    },
    /// The bot that plays this seat of the running match for whoever left it. It is a viewer, and never a member.
    #[serde(skip)]
    StandIn(Seat),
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
    /// Whether they have asked for the next match.
    #[serde(rename = "wants_rematch")]
    pub(crate) has_asked: bool,
    #[serde(default)]
    consent: Consent,
    /// Whether their client runs screens. One that does not is a program, which no ready check can ask.
    #[serde(default)]
    pub(crate) has_screen: bool,
    /// Their wins in the roster's series.
    #[serde(default)]
    pub(crate) wins: u32,
    /// It is there while they are away from a correspondence room.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) missed: Option<Missed>,
    /// When they last took a seat or asked for a match.
    #[serde(skip)]
    seen_at: Option<HostTime>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Roster {
    /// In order of joining.
    pub(crate) members: Vec<Member>,
    /// Since when a start has been waiting for clients to load the module.
    pub(crate) starting_since: Option<HostTime>,
    kicked: Vec<PlayerId>,
    /// Counts the changes of what the members are asked to agree to.
    #[serde(default)]
    pub(crate) terms: u32,
    /// The last seat of a game that starts when it is full has been taken, and that match has yet to start.
    #[serde(default)]
    pub(crate) was_filled: bool,
    /// How many matches these members have played to a result.
    #[serde(default)]
    pub(crate) series: u32,
    /// The last of those was won or lost together.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_series_shared: bool,
    /// Only a correspondence room has it, and it means nothing while a match runs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) wait: Option<Wait>,
}

impl Roster {
    pub(crate) fn member(&self, who: Who) -> Option<&Member> {
        self.members.iter().find(|member| member.occupant.who == who)
    }

    pub(crate) fn member_mut(&mut self, who: Who) -> Option<&mut Member> {
        self.members.iter_mut().find(|member| member.occupant.who == who)
    }

    pub(crate) fn add(&mut self, occupant: Occupant, has_screen: bool) {
        if !occupant.who.is_bot() {
            self.note_new_opponent();
        }
        // The ready check has not asked the newcomer. A program's `start` stands, since it would not say it again.
        if has_screen && self.people().next().is_some_and(|owner| owner.has_screen) {
            self.starting_since = None;
        }
        self.reset_series();
        let consent = Consent::Given;
        self.members.push(Member {
            occupant,
            away_since: None,
            has_asked: false,
            consent,
            has_screen,
            wins: 0,
            missed: None,
            seen_at: None,
        });
    }

    /// `min_seats` is how many the game needs.
    pub(crate) fn remove(&mut self, who: Who, min_seats: u8) {
        self.members.retain(|member| member.occupant.who != who);
        self.starting_since = None;
        self.was_filled = false;
        // Whoever asked for a match with someone has not asked for one alone, or with the next stranger.
        if self.members.len() < usize::from(min_seats).max(2) {
            self.members.iter_mut().for_each(|member| member.has_asked = false);
        }
    }

    pub(crate) fn count_result(&mut self, winners: &[Who], is_shared: bool) {
        self.series += 1;
        self.is_series_shared = is_shared;
        for member in self.members.iter_mut().filter(|member| winners.contains(&member.occupant.who)) {
            member.wins += 1;
        }
    }

    pub(crate) fn reset_series(&mut self) {
        (self.series, self.is_series_shared) = (0, false);
        self.members.iter_mut().for_each(|member| member.wins = 0);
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

    pub(crate) fn presence(&self, who: Who) -> Presence {
        match self.member(who) {
            None => Presence::Left,
            Some(member) if member.away_since.is_some() => Presence::Away,
            Some(_) => Presence::Here,
        }
    }

    /// Who has been away longest, and since when.
    pub(crate) fn longest_away(&self) -> Option<(Who, HostTime)> {
        let away = self.members.iter().filter_map(|member| Some((member.occupant.who, member.away_since?)));
        away.min_by_key(|(_, since)| *since)
    }

    /// The first of "Bot 1", "Bot 2" and so on that neither a member nor one of the others is called.
    pub(crate) fn free_bot_nick<'a>(&'a self, others: impl Iterator<Item = &'a Nick>) -> Nick {
        let members = self.members.iter().map(|member| &member.occupant.nick);
        let taken: BTreeSet<_> = members.chain(others).map(Nick::key).collect();
        let mut nicks = (1..).filter_map(|number| format!("Bot {number}").parse::<Nick>().ok());
        nicks.find(|nick| !taken.contains(&nick.key())).expect("there are more numbers than people")
    }

    /// The place of a bot that is called like a seated person, or like one of the others.
    pub(crate) fn clashing_bot<'a>(&'a self, others: impl Iterator<Item = &'a Nick>) -> Option<usize> {
        self.members.iter().find(|member| member.occupant.who.is_bot())?;
        let people = self.people().map(|member| &member.occupant.nick);
        let taken: BTreeSet<_> = people.chain(others).map(Nick::key).collect();
        let clashes = |occupant: &Occupant| occupant.who.is_bot() && taken.contains(&occupant.nick.key());
        self.members.iter().position(|member| clashes(&member.occupant))
    }

    /// Someone that the game has no place for: bots first, then the last to join.
    pub(crate) fn surplus(&self, manifest: &Manifest) -> Option<Who> {
        let latest = || self.members.iter().rev().map(|member| member.occupant.who);
        let lacks_level = |who: &Who| who.bot_level().is_some_and(|it| usize::from(it) >= manifest.bot_levels.len());
        let is_crowded = self.members.len() > manifest.max_seats.into();
        let last = latest().find(|who| who.is_bot()).or(latest().next());
        latest().find(lacks_level).or(last.filter(|_| is_crowded))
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
