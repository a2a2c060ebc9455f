//! Past matches, and the leaderboards.

use parlor_client_core::badges::Tone;
use parlor_client_core::words;
use parlor_model::Standing;

use crate::client::{Client, peek};
use crate::parts::{match_list, players};
use crate::widgets::*;

fn games(client: &Client) -> Option<Vec<(Option<String>, String)>> {
    Some(
        client.host()?.games.iter().map(|game| (Some(game.manifest.id.clone()), game.manifest.title.clone())).collect(),
    )
}

fn choose_game(client: &mut Client, game: Option<String>) {
    client.filter.game = game;
}

pub(super) fn matches() -> View {
    let game = live(games, |games| {
        let choices = [(None, "All games".into())].into_iter().chain(games);
        drop_down("Game", choices, &peek(|client| client.filter.game.clone()), choose_game)
    });
    let mine = switch(peek(|client| client.filter.only_mine), |client, is_on| client.filter.only_mine = is_on);
    let is_waiting = |client: &Client| client.host().is_some_and(|host| host.records.is_waiting());
    let empty = text(move |client| {
        Some(if is_waiting(client) { "Loading…" } else { "No match has been played to its end yet." }.into())
    });
    let older = shown_if(
        |client| client.host().is_some_and(|host| host.records.more),
        move || {
            let button = Button::new("Older matches").disabled(flag(is_waiting));
            button.does(|client| client.ask(|host, session| host.records.want_older_matches(session)))
        },
    );
    let filters = block("filters", (game, form_row("Only mine", "", mine)));
    (heading("History"), filters, list(match_list::rows(usize::MAX), empty), older).into()
}

pub(super) fn leaderboard() -> View {
    let shown = |client: &Client| client.leaderboard_game().map(String::from);
    let game = live(games, move |games| drop_down("Game", games, &peek(shown), choose_game));
    let board = |client: &Client| {
        let host = client.host()?;
        let standings = host.records.board(client.leaderboard_game()?)?.iter();
        Some(standings.map(|it| (it.clone(), host.nick.as_ref() == Some(&it.nick))).collect())
    };
    let empty = text(move |client| {
        Some(board(client).map_or("Loading…", |_: Vec<_>| "Nobody has a rating in this game yet.").into())
    });
    (heading("Leaderboard"), block("filters", game), list(each(board, standing), empty), hint(words::UNRATED_MATCHES))
        .into()
}

fn standing((standing, is_own): (Standing, bool)) -> View {
    let rank = tags::span().class("rank").children(standing.rank);
    let player = block("two-lines", (players::profile_button(&standing.nick, false), hint(words::tally(&standing))));
    let own = is_own.then(|| badge(Tone::Accent.badge("You")));
    row((rank, avatar(&standing.nick, false), player), (own, tags::strong().children(standing.rating)))
}
