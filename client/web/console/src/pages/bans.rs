//! Who is kept out or muted, and which addresses have wider limits.

use parlor_admin::{BanInfo, MuteInfo, Target, TargetKind, WideRange};
use parlor_client_core::words::{Message, joined};
use parlor_model::Nick;

use crate::client::{Call, Client};
use crate::parts::acts::{self, DURATION, REASON};
use crate::parts::form::{Field, Form};
use crate::parts::lists::{capped, search_box, section, title};
use crate::parts::time::term;
use crate::widgets::*;

const RANGE: Field = Field::needed("Address or range").help("Such as 192.0.2.7, 192.0.2.0/24 or 2001:db8::/48.");
const TIMES: Field = Field::number("Times the usual limits", "10");
const NOTE: Field = Field::optional("Whose it is", "");

pub(super) fn show() -> View {
    let add = |text, act: fn(&mut Client)| Button::new(text).icon(Icon::Plus).does(act);
    View::from(vec![
        title("Bans and limits", ()),
        search_box("Search by nick or address"),
        section("Bans", add("Ban an address", ban_address)),
        capped(|lists| &lists.bans, banned, ban, "Nobody is banned. To ban a person, find them under Players."),
        section("Mutes", ()),
        capped(|lists| &lists.mutes, |mute| mute.nick.to_string(), mute, "Nobody is muted."),
        section("Wider limits", add("Add a range", widen)),
        capped(|lists| &lists.ranges, |it| it.range.clone(), range, "Every address has the usual limits."),
    ])
}

fn place(ban: &BanInfo) -> Option<String> {
    ban.address.map(|address| address.to_string()).or_else(|| ban.range.clone())
}

fn banned(ban: &BanInfo) -> String {
    joined(&[ban.nick.as_ref().map_or("", Nick::as_str), &place(ban).unwrap_or_default()])
}

fn ban(ban: BanInfo) -> View {
    let about = two_lines(Message::new(banned(&ban), joined(&[&term(ban.until), &ban.reason])));
    let lift =
        Button::new("Lift").named(format!("Lift the ban: {}", banned(&ban))).does(move |client| match &ban.nick {
            Some(nick) => acts::unban(client, nick.into()),
            None => client.submit(acts::unbanning(place(&ban).unwrap_or_default(), TargetKind::Address)),
        });
    row(about, lift)
}

fn mute(MuteInfo { nick, reason, until }: MuteInfo) -> View {
    let about = two_lines(Message::new(nick.as_str(), joined(&[&term(until), &reason])));
    let lift = Button::new("Lift").named(format!("Lift the mute: {nick}"));
    row(about, lift.does(move |client| acts::unmute(client, (&nick).into())))
}

fn range(WideRange { range, times, note }: WideRange) -> View {
    let detail = joined(&[&format!("{times} times the usual limits"), &note.unwrap_or_default()]);
    let about = two_lines(Message::new(&range, detail));
    let remove = Button::new("Remove").named(format!("Remove: {range}")).does(move |client| {
        client.submit(Call::post("ranges", &WideRange { range: range.clone(), times: 1, note: None }));
    });
    row(about, remove)
}

fn ban_address(client: &mut Client) {
    let form = Form::new("Ban an address", "Everyone who comes from it is kept out, however many share it.", "Ban");
    form.fields(&[RANGE, DURATION, REASON]).grave().open(client, |filled| {
        let (who, reason, duration) = (filled.text(RANGE), filled.get(REASON), filled.get(DURATION));
        acts::banning(
            who.clone(),
            &Target { who, kind: Some(TargetKind::Address), reason, duration, with_address: false },
        )
    });
}

fn widen(client: &mut Client) {
    let text = "They are for a school or an office, where many people come from one address.";
    Form::new("Wider limits", text, "Widen").fields(&[RANGE, TIMES, NOTE]).open(client, |filled| {
        let times = filled.text(TIMES).parse().unwrap_or(10);
        Call::post("ranges", &WideRange { range: filled.text(RANGE), times, note: filled.get(NOTE) })
    });
}
