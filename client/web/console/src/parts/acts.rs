//! What an admin can do about a player. Each opens its question, unless it is easily taken back.

use std::fmt;

use parlor_admin::{Cleared, Erased, LinkCode, Named, Rename, Scores, Target, TargetKind, ThrownOut, Unbanned};
use parlor_client_core::words::names;
use parlor_model::Nick;

use super::form::{Field, Filled, Form};
use crate::client::{Call, Client};
use crate::parts::count;
use crate::widgets::*;

/// A player, who is shown by their nick.
#[derive(Clone)]
pub(crate) struct Whom {
    pub(crate) nick: Nick,
    /// What a request calls them: their id where that is known, since the nick may be another's by now.
    pub(crate) key: String,
}

impl From<&Nick> for Whom {
    fn from(nick: &Nick) -> Self {
        Self { nick: nick.clone(), key: nick.to_string() }
    }
}

impl fmt::Display for Whom {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.nick.fmt(formatter)
    }
}

pub(crate) type Act = fn(&mut Client, Whom);

pub(crate) const REASON: Field = Field::optional("Reason", "").help("They are told, and it goes into the audit log.");
pub(crate) const DURATION: Field = Field::optional("For how long", "For good").help("Such as 10m, 2 hours or 1 week.");
const WITH_ADDRESS: Field =
    Field::switch("Ban their address too").help("That also keeps out everyone who shares it, such as a whole school.");
const NEW_NICK: Field = Field::needed("New nick");

pub(crate) fn button(text: &'static str, act: Act, whom: &Whom) -> View {
    let whom = whom.clone();
    Button::new(text).named(format!("{text}: {whom}")).does(move |client| act(client, whom.clone()))
}

fn target(whom: &Whom, filled: &Filled) -> Target {
    let (reason, duration, with_address) =
        (filled.get(REASON), filled.get(DURATION), filled.get(WITH_ADDRESS).is_some());
    Target { who: whom.key.clone(), kind: Some(TargetKind::Nick), reason, duration, with_address }
}

fn named(path: &str, whom: &Whom) -> Call {
    Call::post(path, &Named { nick: whom.key.clone() })
}

pub(crate) fn mute(client: &mut Client, whom: Whom) {
    let form = Form::new(format!("Mute {whom}"), "They can play on, but not chat.", "Mute");
    form.fields(&[DURATION, REASON]).open(client, move |filled| Call::post("mutes", &target(&whom, filled)));
}

pub(crate) fn unmute(client: &mut Client, whom: Whom) {
    client.submit(Call::post("unmute", &target(&whom, &Filled::default())));
}

pub(crate) fn kick(client: &mut Client, whom: Whom) {
    let form =
        Form::new(format!("Kick {whom}"), "They are disconnected and lose their seats. They can come back.", "Kick");
    form.fields(&[REASON]).grave().open(client, move |filled| {
        Call::post("kick", &target(&whom, filled)).told(|it: ThrownOut| format!("Kicked {}", names(&it.disconnected)))
    });
}

pub(crate) fn ban(client: &mut Client, whom: Whom) {
    let form = Form::new(format!("Ban {whom}"), "They lose their seats, and all their devices are kept out.", "Ban");
    form.fields(&[DURATION, REASON, WITH_ADDRESS])
        .grave()
        .open(client, move |filled| banning(whom.to_string(), &target(&whom, filled)));
}

pub(crate) fn banning(shown: String, target: &Target) -> Call {
    Call::post("bans", target).told(move |ThrownOut { disconnected, note }| {
        let gone = (!disconnected.is_empty()).then(|| format!("Disconnected {}", names(&disconnected)));
        Vec::from_iter([Some(format!("Banned {shown}")), gone, note].into_iter().flatten()).join(". ")
    })
}

pub(crate) fn unban(client: &mut Client, whom: Whom) {
    client.submit(unbanning(whom.key.clone(), TargetKind::Nick));
}

pub(crate) fn unbanning(who: String, kind: TargetKind) -> Call {
    Call::post("unban", &Target { who, kind: Some(kind), ..Target::default() })
        .told(|Unbanned { lifted }| format!("Lifted {}", count(lifted, "ban", "bans")))
}

pub(crate) fn rename(client: &mut Client, whom: Whom) {
    let form = Form::new(format!("Rename {whom}"), "They cannot change the new nick for a week.", "Rename");
    form.fields(&[NEW_NICK, REASON]).open(client, move |filled| {
        let (new_nick, reason) = (filled.text(NEW_NICK), filled.get(REASON));
        Call::post("players/rename", &Rename { nick: whom.key.clone(), new_nick, reason })
    });
}

pub(crate) fn promote(client: &mut Client, whom: Whom) {
    let text = "They can then mute, kick, ban and rename players, and delete lines of chat, from their own client.";
    let form = Form::new(format!("Make {whom} a moderator?"), text, "Make a moderator");
    form.open(client, move |_| named("moderators", &whom));
}

pub(crate) fn demote(client: &mut Client, whom: Whom) {
    client.submit(named("moderators/remove", &whom));
}

pub(crate) fn link_code(client: &mut Client, whom: Whom) {
    let text = "It is for a player who has lost every device. Whoever enters it becomes them, so make sure who asks.";
    Form::new(format!("A link code for {whom}"), text, "Make the code").open(client, move |_| {
        named("players/link", &whom).then(|client, LinkCode { nick, code, seconds }| {
            let text = format!("Whoever signs in with it first, within {} hours, is {nick}.", seconds / 3600);
            client
                .open("The link code", move || block("body", (hint(text.clone()), sharing("Code", code.clone(), ()))));
        })
    });
}

pub(crate) fn free_nick(client: &mut Client, whom: Whom) {
    let text = "Anyone can take it then. Its holder keeps their ratings, and chooses another when they come back.";
    Form::new(format!("Free the nick {whom}?"), text, "Free the nick").grave().open(client, move |_| {
        named("players/free-nick", &whom).told(|Named { nick }| format!("Anyone can take the nick {nick} now"))
    });
}

pub(crate) fn clear_scores(client: &mut Client, whom: Whom) {
    let text = "Their high scores go from every table of every game, for good. Their ratings stay.";
    Form::new(format!("Clear the scores of {whom}?"), text, "Clear the scores")
        .grave()
        .open(client, move |_| clearing(&Scores { game: None, table: None, player: Some(whom.key.clone()) }));
}

pub(crate) fn clearing(scores: &Scores) -> Call {
    Call::post("scores/clear", scores)
        .told(|Cleared { cleared }| format!("Cleared {}", count(cleared, "score", "scores")))
}

pub(crate) fn erase(client: &mut Client, whom: Whom) {
    let text = "Their devices, nick, ratings and chat are deleted, and their matches stay under no name. \
                This cannot be undone, and it can take minutes. Earlier backups still have them.";
    Form::new(format!("Erase {whom} for good?"), text, "Erase for good").grave().open(client, move |_| {
        let erased = format!("Erased {whom}");
        named("players/erase", &whom).told(move |Erased { matches }| {
            format!("{erased}, and took the name off {}", count(matches, "match", "matches"))
        })
    });
}
