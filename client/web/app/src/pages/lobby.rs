//! The games of a host, and its open rooms.

use parlor_client_core::badges::{self, Badge, Tone};
use parlor_client_core::words::{self, Message};
use parlor_client_core::{BotMatchChoice, GameForm, Purpose};
use parlor_model::{Manifest, RoomCode};
use parlor_protocol::{ClientMessage, GameInfo};
use parlor_words::say;
use sycamore::prelude::create_signal;
use web_sys::SubmitEvent;

use crate::client::{Client, change};
use crate::parts::cover::cover;
use crate::parts::{match_controls, match_list};
use crate::route::{Role, Route};
use crate::widgets::*;

pub(super) fn show() -> View {
    let games = block("games", each(|client| Some(client.host()?.games.clone()), card));
    let no_games =
        shown_if(|client| client.host().is_some_and(|it| it.games.is_empty()), || hint(say!("lobby-no-games")));
    let has_played = |client: &Client| client.host().is_some_and(|host| !host.records.matches.is_empty());
    let last = shown_if(has_played, || (heading(say!("lobby-last-matches")), list(match_list::rows(3), "")));
    // The host lists no rooms to someone who is in one.
    let rooms = shown_if(|client| client.room().is_none(), rooms);
    let welcome = live(
        |client| client.host()?.message.clone(),
        |text| tags::p().class("card welcome").attr("dir", "auto").children(text),
    );
    (welcome, heading(say!("lobby-games")), games, no_games, rooms, last).into()
}

fn card(GameInfo { hash, manifest, .. }: GameInfo) -> View {
    let Manifest { id, title, summary, .. } = manifest.clone();
    let seats = words::seats(&manifest);
    let game = id.clone();
    let note = live(
        move |client| Some(client.host()?.open_rooms(&game)),
        move |open| {
            badge(if open == 0 {
                Tone::Muted.badge(&seats)
            } else {
                Tone::Good.badge(say!("game-open-rooms", count = open))
            })
        },
    );
    let named = |text: &'static str| Button::new(text).named(format!("{text}: {title}"));
    let game = id.clone();
    let quick = (manifest.max_seats > 1).then(|| {
        named(say!("game-quick-match"))
            .does(move |client| client.send(ClientMessage::QuickMatch { game: game.clone() }))
    });
    let game = id.clone();
    let room = named(say!("game-new-room"))
        .class("primary")
        .does(move |client| client.open_form(GameForm::new(Purpose::NewRoom, &game)));
    let help = Button::icon_only(Icon::Help, say!("game-how-to-play-name", game = title))
        .does(match_controls::how_to_play(id));
    let about = block("about", (tags::h3().children(title.clone()), note, hint(summary)));
    let bots = BotMatchChoice::is_possible(&manifest).then(|| instant_play(manifest));
    tags::article()
        .class("card game")
        .children((cover(hash), about, block("actions", (room, quick)), block("actions", (bots, help))))
        .into()
}

/// Starts a match as it was last chosen, with a way to choose again beside it.
fn instant_play(manifest: Manifest) -> View {
    let remembered = manifest.clone();
    live(
        move |client| Some(BotMatchChoice::remembered(&remembered, &client.profile.settings)),
        move |choice| {
            let last = choice.clone();
            let choose = choice.summary(&manifest).map(|summary| {
                let name = format!("{summary}. {}", say!("game-level-and-rules-name", game = manifest.title));
                let button = Button::new(summary.to_owned()).icon(Icon::Sliders).class("quiet").named(name);
                button.does(move |client| client.open_form(GameForm::play_bots(last.clone())))
            });
            let play = Button::new(choice.label()).named(format!("{}: {}", choice.label(), manifest.title));
            (play.does(move |client| client.ask(|host, session| host.play_bots(session, choice.clone()))), choose)
        },
    )
}

fn rooms() -> View {
    let title = text(|client| {
        let lobby = &client.host()?.lobby;
        let is_cut = lobby.room_count > lobby.rooms.len();
        Some(if is_cut {
            say!("lobby-rooms-of", shown = lobby.rooms.len(), all = lobby.room_count)
        } else {
            say!("lobby-rooms").into()
        })
    });
    let listed = |client: &Client| {
        let host = client.host()?;
        let rooms = host.lobby.rooms.iter();
        Some(
            rooms
                .map(|it| {
                    let line = host.describe_listing(it);
                    (it.code, line, badges::of_listing(it), it.free_seats > 0, host.my_matches.has(it.code))
                })
                .collect(),
        )
    };
    (heading(title), list(each(listed, room), say!("lobby-no-rooms-make-one")), code_form()).into()
}

fn room((code, line, state, has_seat, is_own): (RoomCode, Message, Badge, bool, bool)) -> View {
    let enter = |role, verb: &'static str, name: String, class: &'static str| {
        View::from(link(&Route::Room(code, role), verb).class(class).attr("aria-label", name))
    };
    let (verb, name) = if is_own {
        (say!("lobby-open"), say!("lobby-open-room", code))
    } else {
        (say!("lobby-join"), say!("lobby-join-room", code))
    };
    let join = (has_seat || is_own).then(|| enter(Role::Player, verb, name, "button primary"));
    // Watching would give up one's own seat.
    let watch =
        (!is_own).then(|| enter(Role::Spectator, say!("lobby-watch"), say!("lobby-watch-room", code), "button"));
    row(two_lines(line), (badge(state), watch, join))
}

/// For a code that is read off a screen, or said aloud.
fn code_form() -> View {
    let code = create_signal(String::new());
    let input = text_box(String::new()).attr("aria-label", say!("lobby-code")).attr("placeholder", say!("lobby-code"));
    let input =
        typed(input.attr("autocapitalize", "characters").attr("spellcheck", "false"), move |_, text| code.set(text));
    let submitted = move |event: SubmitEvent| {
        event.prevent_default();
        let typed = code.with(|code| code.parse::<RoomCode>().map_err(|_| words::not_a_room_code(code)));
        change(|client| match typed {
            Ok(code) => client.go(Route::Room(code, Role::Player)),
            Err(error) => client.notices.warn(error),
        });
    };
    tags::form()
        .class("composer code")
        .on(events::submit, submitted)
        .children((input, Button::new(say!("lobby-join-by-code")).submits()))
        .into()
}
