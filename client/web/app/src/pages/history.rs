//! Past matches, and the leaderboards.

use parlor_client_core::badges::Tone;
use parlor_client_core::{Board, BoardLine};
use parlor_words::say;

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
        let choices = [(None, say!("history-all-games").into())].into_iter().chain(games);
        drop_down(say!("form-game"), choices, &peek(|client| client.filter.game.clone()), choose_game)
    });
    let mine = switch(peek(|client| client.filter.only_mine), |client, is_on| client.filter.only_mine = is_on);
    let is_waiting = |client: &Client| client.host().is_some_and(|host| host.records.is_waiting());
    let empty =
        text(move |client| Some(if is_waiting(client) { say!("loading") } else { say!("history-empty") }.into()));
    let older = shown_if(
        |client| client.host().is_some_and(|host| host.records.more),
        move || {
            let button = Button::new(say!("history-older")).disabled(flag(is_waiting));
            button.does(|client| client.ask(|host, session| host.records.want_older_matches(session)))
        },
    );
    let filters = block("filters", (game, form_row(say!("history-only-mine"), "", mine)));
    (heading(say!("page-history")), filters, list(match_list::rows(usize::MAX), empty), older).into()
}

pub(super) fn leaderboard() -> View {
    let shown = |client: &Client| client.leaderboard_game().map(String::from);
    let game = live(games, move |games| drop_down(say!("form-game"), games, &peek(shown), choose_game));
    let boards = |client: &Client| Some(client.host()?.boards(client.leaderboard_game()?));
    let boards = live(boards, |boards| boards.into_iter().map(board).collect::<Vec<_>>());
    (heading(say!("page-leaderboard")), block("filters", game), boards).into()
}

fn board(board: Board) -> View {
    let title = (!board.title.is_empty()).then(|| View::from(tags::h3().children(board.title)));
    let lines: Vec<_> = board.lines.into_iter().map(line).collect();
    (title, list(lines.into(), board.empty), board.hint.map(hint)).into()
}

fn line(BoardLine { rank, nick, note, value, is_own }: BoardLine) -> View {
    let rank = tags::span().class("rank").children(rank);
    let player = block("two-lines", (players::profile_button(&nick, false), (!note.is_empty()).then(|| hint(note))));
    let own = is_own.then(|| badge(Tone::Accent.badge(say!("you"))));
    row((rank, avatar(&nick, false), player), (own, tags::strong().children(value)))
}
