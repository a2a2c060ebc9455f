//! A room before its match, or between two.

use parlor_client_core::badges::{self, Badge};
use parlor_client_core::words::{self, Message};
use parlor_client_core::{GameForm, Loading, NextStep};
use parlor_model::{Nick, Seat};
use parlor_protocol::{ClientMessage, RoomInfo};
use parlor_words::say;

use crate::client::Client;
use crate::parts::cover::cover;
use crate::parts::players::{self, Nameplate};
use crate::parts::{bars, correspondence, fields, invitation, match_controls, screen};
use crate::route::Route;
use crate::widgets::*;

pub(super) fn bar() -> View {
    let title = tags::strong().children(text(|client| Some(say!("room-code", code = client.room()?.code))));
    bars::of_room(
        title,
        link(&Route::Settings, Icon::Sliders).class("button square").attr("aria-label", say!("page-settings")),
    )
}

pub(super) fn show() -> View {
    let count = text(|client| {
        client.next_match(|it| say!("room-players", seated = it.room.seats.len(), seats = it.manifest.max_seats))
    });
    let seats = list((each(seats, taken_seat), free_seats()).into(), say!("room-nobody"));
    // It comes first until there is someone to play with.
    let is_alone = |client: &Client| client.room().is_some_and(|room| room.seat.is_some() && room.seats.len() == 1);
    let invitation =
        |is_first| shown_if(move |client| is_alone(client) == is_first, || block("card", invitation::show()));
    let terms = live(|client| client.host()?.days_terms(client.time()), |terms| block("card", two_lines(terms)));
    let more = (spectators(), block("end", correspondence::give_up_seat("quiet")));
    let column = (header(), terms, invitation(true), heading(count), seats, invitation(false), more);
    (block("scrolls", block("column", column)), actions()).into()
}

fn is_owner(client: &Client) -> bool {
    client.room().is_some_and(RoomInfo::is_owner)
}

fn header() -> View {
    let game = |client: &Client| {
        client.next_match(|it| (it.room.game.clone(), Message::new(&it.manifest.title, &it.manifest.summary)))
    };
    let about = live(game, |(game, words)| {
        let configure = || {
            Button::new(say!("room-options")).named(say!("form-change-room")).icon(Icon::Sliders).does(|client| {
                client.room().map(GameForm::change).into_iter().for_each(|form| client.open_form(form));
            })
        };
        let help = Button::new(say!("game-how-to-play")).icon(Icon::Help).does(match_controls::how_to_play(game));
        let terms =
            block("badges", each(|client| client.next_match(|it| badges::of_room(it.room, it.manifest)), badge));
        let about = block("about", (heading(words.title), hint(words.detail), terms));
        (about, block("actions", (help, shown_if(is_owner, configure))))
    });
    let loading =
        |client: &Client| Some(client.modules.progress(client.room()?.hash)).filter(|it| *it != Loading::Ready(()));
    let loading = live(loading, |loading| {
        let Message { title, detail } = Message::loading(&loading);
        block("loading", (hint(format!("{title}. {detail}")), screen::retry(&loading)))
    });
    block("room-header", (live(|client| Some(client.host()?.game(&client.room()?.game)?.hash), cover), about, loading))
}

#[derive(Clone, PartialEq)]
struct TakenSeat {
    player: Nameplate,
    badges: Vec<Badge>,
    /// Its number, if the player may remove whoever has it.
    removable: Option<Seat>,
}

fn seats(client: &Client) -> Option<Vec<TakenSeat>> {
    let room = client.room()?;
    let seats = room.seats.iter().map(|seat| {
        let removable = (room.is_owner() && room.seat != Some(seat.seat)).then_some(seat.seat);
        let player = Nameplate::of(client, &seat.player, None);
        TakenSeat { player, badges: badges::of_seat(room, seat, client.time()), removable }
    });
    Some(seats.collect())
}

fn taken_seat(TakenSeat { player, badges, removable: seat }: TakenSeat) -> View {
    let remove = seat.map(|_| remove(&player.nick, ClientMessage::Kick { seat, nick: None }));
    row(player.show(), (badges.into_iter().map(badge).collect::<Vec<_>>(), remove))
}

fn remove(nick: &Nick, request: ClientMessage) -> View {
    Button::icon_only(Icon::Close, say!("room-remove", nick)).does(move |client| client.send(request.clone()))
}

fn free_seats() -> View {
    let free = |client: &Client| {
        client.next_match(|it| usize::from(it.manifest.max_seats).saturating_sub(it.room.seats.len()))
    };
    let with_bots =
        |client: &Client| client.manifest().filter(|it| is_owner(client) && !it.bot_levels.is_empty()).cloned();
    shown_if(
        move |client| free(client) > Some(0),
        move || {
            let add = live(with_bots, |manifest| {
                let level = (manifest.bot_levels.len() > 1).then(|| fields::bot_level(&manifest));
                let add = Button::new(say!("room-add-bot")).icon(Icon::Plus).does(move |client| {
                    client.send(ClientMessage::AddBot { level: Some(client.profile.settings.bot_level(&manifest)) });
                });
                (level, add)
            });
            row(hint(text(move |client| free(client).map(words::free_seats))), add)
        },
    )
}

fn spectators() -> View {
    let watching =
        |client: &Client| Some(client.room()?.spectators.iter().map(|it| (it.clone(), is_owner(client))).collect());
    let spectator = |(nick, is_removable): (Nick, bool)| {
        let remove =
            is_removable.then(|| remove(&nick, ClientMessage::Kick { seat: None, nick: Some(nick.to_string()) }));
        row((avatar(&nick, false), players::profile_button(&nick, false)), remove)
    };
    shown_if(
        |client| client.room().is_some_and(|room| room.spectator_count > 0),
        move || {
            let title = text(|client| Some(say!("room-watching", count = client.room()?.spectator_count)));
            (heading(title), list(each(watching, spectator), ""))
        },
    )
}

fn actions() -> View {
    let watch = shown_if(
        |client| client.next_match(|next| next.can_just_watch()) == Some(true),
        || {
            Button::new(say!("room-just-watch")).class("quiet").does(|client| {
                let code = client.room().map(|room| room.code);
                code.into_iter().for_each(|code| client.send(ClientMessage::WatchRoom { code }));
            })
        },
    );
    // Nobody need wait in a correspondence room for it to fill.
    let may_go = |client: &Client| {
        Some(correspondence::keeps_seat(client) && client.next_match(|next| next.step())? == NextStep::Wait)
    };
    let step =
        live(may_go, |may_go| if may_go { correspondence::onward(|_| true) } else { match_controls::next_step(false) });
    block("dock", block("row", (status(), block("end", (watch, step)))))
}

pub(super) fn status() -> View {
    let status = |client: &Client| client.next_match(|next| Some(client.host()?.room_status(next, client.time())))?;
    tags::div().class("start").attr("role", "status").children(live(status, two_lines)).into()
}
