//! What an admin can do about a player. Each opens its question, unless it is easily taken back.

use parlor_admin::{Cleared, Erased, LinkCode, Named, Rename, Scores, Target, TargetKind, ThrownOut, Unbanned};
use parlor_client_core::words::{count, names};
use parlor_model::Nick;

use super::form::{Field, Filled, Form};
use crate::client::{Call, Client};
use crate::widgets::*;

pub(crate) type Act = fn(&mut Client, Nick);

pub(crate) const REASON: Field = Field::optional("Reason", "").help("They are told, and it goes into the audit log.");
pub(crate) const DURATION: Field = Field::optional("For how long", "For good").help("Such as 10m, 2 hours or 1 week.");
const WITH_ADDRESS: Field =
    Field::switch("Ban their address too").help("That also keeps out everyone who shares it, such as a whole school.");
const NEW_NICK: Field = Field::needed("New nick");

pub(crate) fn button(text: &'static str, act: Act, nick: &Nick) -> View {
    let nick = nick.clone();
    Button::new(text).named(format!("{text}: {nick}")).does(move |client| act(client, nick.clone()))
}

fn target(nick: &Nick, filled: &Filled) -> Target {
    let (reason, duration, with_address) =
        (filled.get(REASON), filled.get(DURATION), filled.get(WITH_ADDRESS).is_some());
    Target { who: nick.to_string(), kind: Some(TargetKind::Nick), reason, duration, with_address }
}

fn named(path: &str, nick: &Nick) -> Call {
    Call::post(path, &Named { nick: nick.to_string() })
}

pub(crate) fn mute(client: &mut Client, nick: Nick) {
    let form = Form::new(format!("Mute {nick}"), "They can play on, but not chat.", "Mute");
    form.fields(&[DURATION, REASON]).open(client, move |filled| Call::post("mutes", &target(&nick, filled)));
}

pub(crate) fn unmute(client: &mut Client, nick: Nick) {
    client.submit(Call::post("unmute", &target(&nick, &Filled::default())));
}

pub(crate) fn kick(client: &mut Client, nick: Nick) {
    let form =
        Form::new(format!("Kick {nick}"), "They are disconnected and lose their seats. They can come back.", "Kick");
    form.fields(&[REASON]).grave().open(client, move |filled| {
        Call::post("kick", &target(&nick, filled)).told(|it: ThrownOut| format!("Kicked {}", names(&it.disconnected)))
    });
}

pub(crate) fn ban(client: &mut Client, nick: Nick) {
    let form = Form::new(format!("Ban {nick}"), "They lose their seats, and all their devices are kept out.", "Ban");
    form.fields(&[DURATION, REASON, WITH_ADDRESS]).grave().open(client, move |filled| banning(target(&nick, filled)));
}

pub(crate) fn banning(target: Target) -> Call {
    Call::post("bans", &target).told(move |ThrownOut { disconnected }| match &disconnected[..] {
        [] => format!("Banned {}", target.who),
        gone => format!("Banned {}. Disconnected {}", target.who, names(gone)),
    })
}

pub(crate) fn unban(client: &mut Client, nick: Nick) {
    client.submit(unbanning(nick.to_string(), TargetKind::Nick));
}

pub(crate) fn unbanning(who: String, kind: TargetKind) -> Call {
    Call::post("unban", &Target { who, kind: Some(kind), ..Target::default() })
        .told(|Unbanned { lifted }| format!("Lifted {}", count(lifted, "ban", "bans")))
}

pub(crate) fn rename(client: &mut Client, nick: Nick) {
    let form = Form::new(format!("Rename {nick}"), "They cannot change the new nick for a week.", "Rename");
    form.fields(&[NEW_NICK, REASON]).open(client, move |filled| {
        let (new_nick, reason) = (filled.text(NEW_NICK), filled.get(REASON));
        Call::post("players/rename", &Rename { nick: nick.to_string(), new_nick, reason })
    });
}

pub(crate) fn promote(client: &mut Client, nick: Nick) {
    let text = "They can then mute, kick, ban and rename players, and delete lines of chat, from their own client.";
    let form = Form::new(format!("Make {nick} a moderator?"), text, "Make a moderator");
    form.open(client, move |_| named("moderators", &nick));
}

pub(crate) fn demote(client: &mut Client, nick: Nick) {
    client.submit(named("moderators/remove", &nick));
}

pub(crate) fn link_code(client: &mut Client, nick: Nick) {
    let text = "It is for a player who has lost every device. Whoever enters it becomes them, so make sure who asks.";
    Form::new(format!("A link code for {nick}"), text, "Make the code").open(client, move |_| {
        named("players/link", &nick).then(|client, LinkCode { nick, code, seconds }| {
            let text = format!("Whoever signs in with it first, within {} hours, is {nick}.", seconds / 3600);
            client
                .open("The link code", move || block("body", (hint(text.clone()), sharing("Code", code.clone(), ()))));
        })
    });
}

pub(crate) fn free_nick(client: &mut Client, nick: Nick) {
    let text = "Anyone can take it then. Its holder keeps their ratings, and chooses another when they come back.";
    Form::new(format!("Free the nick {nick}?"), text, "Free the nick").grave().open(client, move |_| {
        named("players/free-nick", &nick).told(|Named { nick }| format!("Anyone can take the nick {nick} now"))
    });
}

pub(crate) fn clear_scores(client: &mut Client, nick: Nick) {
    let text = "Their high scores go from every table of every game, for good. Their ratings stay.";
    Form::new(format!("Clear the scores of {nick}?"), text, "Clear the scores")
        .grave()
        .open(client, move |_| clearing(&Scores { game: None, table: None, player: Some(nick.to_string()) }));
}

pub(crate) fn clearing(scores: &Scores) -> Call {
    Call::post("scores/clear", scores)
        .told(|Cleared { cleared }| format!("Cleared {}", count(cleared, "score", "scores")))
}

pub(crate) fn erase(client: &mut Client, nick: Nick) {
    let text = "Their devices, nick, ratings and chat are deleted, and their matches stay under no name. \
                This cannot be undone, and it can take minutes. Earlier backups still have them.";
    Form::new(format!("Erase {nick} for good?"), text, "Erase for good").grave().open(client, move |_| {
        let erased = format!("Erased {nick}");
        named("players/erase", &nick).told(move |Erased { matches }| {
            format!("{erased}, and took the name off {}", count(matches, "match", "matches"))
        })
    });
}
