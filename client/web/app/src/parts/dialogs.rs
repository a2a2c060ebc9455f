//! The one dialog that is open, if any.

use parlor_client_core::words::Confirmation;
use parlor_client_core::{HostState, ProfileLine};
use parlor_model::Nick;
use parlor_words::say;
use sycamore::prelude::create_signal;

use super::{fields, game_dialog, invitation, keys, match_controls, moderation, sign_in};
use crate::client::{Client, Dialog, peek};
use crate::widgets::*;

pub(crate) fn show() -> View {
    live(
        |client| client.dialog.clone(),
        |dialog| {
            let (title, content): (View, View) = match dialog.clone() {
                Dialog::Game => game_dialog::show(),
                Dialog::Profile(nick) => (name(&nick, false), profile(nick)),
                Dialog::Invitation => (say!("invitation-friends").into(), block("body", invitation::show())),
                Dialog::ReplayLink(link) => {
                    let who = link.key.is_some().then(|| hint(say!("replay-private")));
                    (
                        say!("replay-link").into(),
                        block("body", (who, sharing(say!("share-link"), link.to_string(), ()))),
                    )
                }
                Dialog::MatchMenu => match_controls::menu(),
                Dialog::Moderation => moderation::show(),
                Dialog::SignIn => sign_in::show(),
                Dialog::Confirm(question, request) => (
                    question.title.into(),
                    confirm(
                        question,
                        Box::new(move |client| {
                            client.dialog = None;
                            client.send(request.clone());
                        }),
                    ),
                ),
                Dialog::Key { game, control } => (say!("keys-press").into(), keys::listen(game, control)),
            };
            modal(dialog, title, content)
        },
    )
}

pub(super) fn confirm(question: Confirmation, agree: Box<dyn Fn(&mut Client)>) -> View {
    let no = Button::new(question.no).does(|client| client.dialog = None);
    let yes = Button::new(question.yes).class("danger").does(agree);
    (block("body", tags::p().children(question.text)), block("buttons", (no, yes))).into()
}

/// A player's record and personal bests in each game, and a way to challenge them.
fn profile(nick: Nick) -> View {
    let can_challenge =
        peek(|client| client.host().is_some_and(|it| it.nick.as_ref() != Some(&nick) && !it.is_playing_live()));
    let is_rated = create_signal(true);
    let player = nick.clone();
    let moderate = peek(|client| client.host().is_some_and(|host| host.can_moderate(&nick)))
        .then(|| Button::new(say!("moderate")).does(move |client| client.open_moderation(&player, None)));
    let player = nick.clone();
    let games = move |client: &Client| Some(client.host()?.profile_lines(&player, client.challenge_days));
    let game = move |ProfileLine { text, value, game }| {
        let nick = nick.clone();
        let challenge = game.filter(|_| can_challenge).map(|id| {
            Button::new(say!("challenge")).named(say!("challenge-name", game = text.title)).does(move |client| {
                client.dialog = None;
                let days = client.challenge_days;
                client.ask(|host, session| host.challenge(session, nick.clone(), &id, !is_rated.get(), days));
            })
        });
        row(two_lines(text), (tags::strong().children(value), challenge))
    };
    let rated = (can_challenge && peek(|client| client.host().is_some_and(HostState::has_rated_games)))
        .then(|| form_row(say!("challenge-rated"), "", switch(true, move |_, is_on| is_rated.set(is_on))));
    let pace = (can_challenge && peek(|client| client.host().is_some_and(HostState::has_games_over_days)))
        .then(|| fields::pace(None, Box::new(|client, days| client.challenge_days = days)));
    block("body", (list(each(games, game), say!("profile-no-games")), pace, rated, moderate))
}
