//! How an admin names a player: by the nick that they hold, or by an id, which also finds one who has lost theirs.

use parlor_model::{Nick, PlayerId, limits};
use parlor_protocol::Error;
use parlor_room::Erasure;

use super::measures::{Subject, missing};
use crate::storage::{Storage, store_failed};

const ID_START: &str = "player-";
/// An id is longer than any nick, so that nobody can pass for another by theirs.
const ID_DIGITS: usize = limits::NICK_CHARS + 1 - ID_START.len();

pub(crate) fn write_id(player: PlayerId) -> String {
    format!("{ID_START}{:0ID_DIGITS$}", player.0)
}

pub(crate) fn read_id(who: &str) -> Option<PlayerId> {
    who.trim().strip_prefix(ID_START).filter(|digits| digits.len() == ID_DIGITS)?.parse().ok().map(PlayerId)
}

/// A nick that someone is to have.
pub(crate) fn read_new_nick(typed: &str) -> Result<Nick, String> {
    let nick = typed.parse::<Nick>().map_err(|error| error.to_string())?;
    if nick.key() == Erasure::no_name().key() {
        return Err(format!("the nick {:?} stands for erased players; choose another", nick.as_str()));
    }
    Ok(nick)
}

pub(super) fn nobody(who: &str) -> Error {
    missing(format!("nobody has the {} {who:?}", if read_id(who).is_some() { "id" } else { "nick" }))
}

pub(crate) async fn named_player(storage: &Storage, who: &str) -> Result<Subject, Error> {
    let found = if let Some(player) = read_id(who) {
        storage.run(move |store| store.nick_of(player)).await.map_err(store_failed)?.map(|nick| (player, nick))
    } else {
        let nick: Nick = who.parse().map_err(|_| nobody(who))?;
        storage.run(move |store| store.nick_holder(&nick)).await.map_err(store_failed)?.map(|it| (it.id, it.nick))
    };
    found.ok_or_else(|| nobody(who))
}
