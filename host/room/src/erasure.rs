//! Takes a person's nicks and chat out of what rooms have stored. Their seats and moves stay, so replays still run.

use std::cell::RefCell;
use std::collections::BTreeSet;

use parlor_engine::Transition;
use parlor_model::{Nick, PlayerId};
use serde::{Deserialize, Serialize};

use crate::chat::ChatEntry;
use crate::log::{self, Entry, RoomSnapshot};
use crate::roster::{Occupant, Who};

/// It follows a nick in the reason of a void match.
pub(crate) const ABORTED: &str = " aborted the match";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Erasure {
    pub player: PlayerId,
    /// The keys of the nicks that they are known to have had. They count only where no player is named.
    pub nick_keys: BTreeSet<String>,
}

impl Erasure {
    /// What stands in their place.
    pub fn no_name() -> Nick {
        "(erased)".parse().expect("it is a nick")
    }

    pub(crate) fn covers(&self, line: &ChatEntry) -> bool {
        line.player.map_or_else(|| self.nick_keys.contains(&line.nick.key()), |speaker| speaker == self.player)
    }

    /// Whether a room has to write its snapshot anew. It runs no module.
    pub fn is_in_snapshot(&self, state: &[u8]) -> bool {
        let Ok(RoomSnapshot { roster, chat, current, .. }) = log::decode(state) else { return false };
        let played = current.iter().flat_map(|current| &current.metadata.occupants);
        chat.entries().any(|line| self.covers(line))
            || roster.members.iter().map(|member| &member.occupant).chain(played).any(|it| self.names(it))
    }

    /// `rewrite` is to go through all logs from the oldest on, and put what it is given in an entry's place.
    pub fn erase_in_logs<E>(
        self,
        rewrite: impl Fn(&dyn Fn(&[u8]) -> Option<Vec<u8>>) -> Result<(), E>,
    ) -> Result<(), E> {
        // The seats tell which nicks were theirs, so those go last. A crash between the two then loses none.
        let erasure = RefCell::new(self);
        rewrite(&|bytes| erasure.borrow_mut().without_words(read(bytes)?))?;
        rewrite(&|bytes| erasure.borrow().without_name(read(bytes)?))
    }

    fn without_words(&mut self, mut entry: Entry) -> Option<Vec<u8>> {
        let nicks =
            Vec::from_iter(occupants(&mut entry).into_iter().filter(|it| self.names(it)).map(|it| it.nick.key()));
        self.nick_keys.extend(nicks);
        match &mut entry {
            Entry::Chat(line) if self.covers(line) => entry = Entry::Erased,
            Entry::Transition(_, Transition::Voided(reason)) => {
                let nick: Nick = reason.strip_suffix(ABORTED)?.parse().ok()?;
                let is_theirs = nick != Self::no_name() && self.nick_keys.contains(&nick.key());
                *reason = is_theirs.then(|| format!("{}{ABORTED}", Self::no_name()))?;
            }
            _ => return None,
        }
        Some(entry.encode())
    }

    fn without_name(&self, mut entry: Entry) -> Option<Vec<u8>> {
        let named = occupants(&mut entry).into_iter().filter(|occupant| self.names(occupant));
        (named.map(|occupant| occupant.nick = Self::no_name()).count() > 0).then(|| entry.encode())
    }

    fn names(&self, occupant: &Occupant) -> bool {
        occupant.who == Who::Person(self.player) && occupant.nick != Self::no_name()
    }
}

/// Nearly all entries are actions in their short form, which name nobody.
fn read(bytes: &[u8]) -> Option<Entry> {
    Entry::decode(bytes.starts_with(b"{").then_some(bytes)?).ok()
}

fn occupants(entry: &mut Entry) -> Vec<&mut Occupant> {
    match entry {
        Entry::Roster(roster) => roster.members.iter_mut().map(|member| &mut member.occupant).collect(),
        Entry::Started(start) => start.metadata.occupants.iter_mut().collect(),
        Entry::Seated(occupant) => vec![occupant],
        _ => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_goes_by_its_player_and_only_one_of_the_first_release_by_its_nick() {
        let erasure = Erasure { player: PlayerId(7), nick_keys: ["ann".into()].into() };
        let is_erased =
            |fields| erasure.covers(&serde_json::from_str(&format!(r#"{{{fields},"text":"hi"}}"#)).unwrap());
        let lines = [r#""nick":"ANN""#, r#""nick":"Bo","player":7"#, r#""nick":"Ann","player":8"#, r#""nick":"Bo""#];
        assert_eq!(lines.map(is_erased), [true, true, false, false]);
    }
}
