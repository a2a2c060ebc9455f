//! A match: the game's screen, with the players above it and the result below.

use parlor_client_core::badges::Badge;
use parlor_client_core::words::Verdict;
use parlor_client_core::{MatchControl, badges};
use parlor_protocol::ClientMessage;
use parlor_words::say;
use sycamore::web::document;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use crate::client::{Client, Dialog, change, peek};
use crate::parts::{bars, correspondence, match_controls, players, screen};
use crate::route::Route;
use crate::widgets::*;

pub(super) fn bar() -> View {
    // The pause has a button of its own to end it, and the menu has the rest.
    let first =
        |client: &Client| match_controls::available(client)?.first().copied().filter(|it| *it != MatchControl::Resume);
    let control = live(first, |control| {
        // A cross alone would not say what it ends.
        match_controls::button(control, if control == MatchControl::Abort { "quiet" } else { "quiet shrinks" })
    });
    let menu = Button::icon_only(Icon::Menu, say!("match-menu")).does(|client| client.dialog = Some(Dialog::MatchMenu));
    let players = (block("players", players::of_match()), block("state", each(state, badge)));
    bars::of_room((block("contest", players), control), menu)
}

/// What is at stake, and who is away. It is in the bar, since a phone's picture has no corner to spare.
fn state(client: &Client) -> Option<Vec<Badge>> {
    let current = client.current().filter(|current| current.outcome.is_none())?;
    let mut badges = badges::of_match(client.room()?, current, client.manifest()?);
    let absence = badges::of_absence(current, client.time());
    badges.truncate(if absence.is_empty() { 2 } else { usize::from(badges.len() == 1) });
    badges.extend(absence);
    Some(badges)
}

pub(super) fn show() -> View {
    on_key_down(Box::new(|event| {
        if event.key() == "F3" {
            event.prevent_default();
            change(toggle_pause);
        }
    }));
    let ended =
        |client: &Client| client.current().filter(|current| current.outcome.is_some()).map(|current| current.id);
    let result = live(ended, |id| {
        let words = live(|client| client.next_match(|next| next.result(client.time()))?, two_lines);
        let replay = link(&Route::Replay { id, key: None }, (Icon::Play, say!("replay"))).class("button");
        let back = Button::new(say!("page-room"))
            .named(say!("bar-back-to-room"))
            .does(|client| client.ask(|host, _| host.on_stage = None));
        let terms = block("badges", each(result_badges, badge));
        let details =
            tags::p().class("details").children(text(|client| Some(Verdict::of_match(client.current()?)?.details())));
        let words = tags::div().class("start").attr("role", "alert").children((words, terms, details));
        // It keeps the place that it had under the running match, so that Rematch never takes a tap that was meant for it.
        let onward = correspondence::onward(|_| true);
        let buttons = tags::div().class("end").on(events::animationend, |_| _ = focus_rematch());
        let buttons = buttons.children((restart_screen(), back, replay, match_controls::next_step(true), onward));
        block("dock result", block("row", (words, block("players", players::of_match()), buttons)))
    });
    (screen::of_match(), sidelines(), correspondence::turn(), result).into()
}

fn result_badges(client: &Client) -> Option<Vec<Badge>> {
    let current = client.current()?;
    let mut badges = badges::of_match(client.room()?, current, client.manifest()?);
    badges.extend(client.host()?.ratings.personal_best(current));
    Some(badges)
}

/// Not at once, since the player may still be pressing the game's keys, and not while they type. Over days, the usual way
/// on is to another match.
fn focus_rematch() -> Option<()> {
    let is_busy = document().active_element()?.matches("input, dialog *").ok()?;
    let button = document().query_selector(".next-step").ok()??.unchecked_into::<HtmlElement>();
    (!is_busy && peek(|client| client.room().is_some_and(|it| it.seat.is_some() && it.days_per_move.is_none())))
        .then(|| _ = button.focus())
}

fn toggle_pause(client: &mut Client) {
    if let Some(control @ (MatchControl::Pause | MatchControl::Resume)) =
        match_controls::available(client).iter().flatten().next()
    {
        client.send(control.request());
    }
}

/// A row for a viewer who is not playing the running match.
fn sidelines() -> View {
    let pick = |client: &Client| {
        client.current().filter(|current| current.outcome.is_none())?;
        client.next_match(|it| Some((it.sidelined(client.has_screen_failed())?, it.can_join_late(), it.room.code)))?
    };
    live(pick, |(text, can_join, code)| {
        let join = Button::new(say!("step-take-seat"))
            .class("primary")
            .does(move |client| client.send(ClientMessage::JoinRoom { code }));
        let buttons = block("end", (restart_screen(), can_join.then_some(join)));
        block("dock", block("row", (block("start", tags::strong().children(text)), buttons)))
    })
}

fn restart_screen() -> View {
    shown_if(Client::has_screen_failed, || {
        Button::new(say!("match-restart-screen")).does(|client| client.ask(|_, session| session.reopen_screen()))
    })
}
