//! Watching a finished match, with pause, speed, seeking and a choice of seat.

use parlor_client_core::replay::Transport;
use parlor_client_core::words;
use parlor_model::{MatchTime, Seat};
use parlor_words::say;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Element, KeyboardEvent};

use crate::client::{Client, Dialog, Loaded, change, peek};
use crate::parts::screen;
use crate::widgets::*;

fn loaded(client: &Client) -> Option<&Loaded> {
    client.replay.as_ref()?.loaded.as_ref()
}

fn steer(client: &mut Client, steer: impl FnOnce(&mut Transport)) {
    client.replay.as_mut().and_then(|viewer| viewer.loaded.as_mut()).map(Loaded::steer).map(steer);
}

pub(super) fn bar() -> View {
    let back = Button::new(say!("button-close"))
        .icon(Icon::Back)
        .class("quiet shrinks")
        .named(say!("replay-close"))
        .does(Client::go_back);
    let title = text(|client| {
        let record = loaded(client)?.record();
        Some(format!("{} · {}", client.replay_title()?, words::names(record.players.iter().map(|player| &player.nick))))
    });
    let link = |client: &Client| loaded(client).and(client.replay.as_ref()).map(|viewer| viewer.link.clone());
    let extras = live(link, |link| {
        let file = Button::icon_only(Icon::Download, say!("replay-save")).does(Client::save_replay);
        let share = Button::icon_only(Icon::Link, say!("replay-link"));
        (share.does(move |client| client.dialog = Some(Dialog::ReplayLink(link.clone()))), file)
    });
    tags::header().class("bar").children((back, block("middle", tags::strong().children(title)), extras)).into()
}

pub(super) fn show() -> View {
    on_key_down(Box::new(|event| _ = hear_key(event)));
    let veil = live(Client::replay_message, |(words, loading)| {
        block("veil opaque", message(words, loading.as_ref().and_then(screen::retry)))
    });
    let controls = shown_if(|client| loaded(client).is_some(), || block("dock transport", (transport(), choices())));
    (block("screen", (screen::slot(|client| &client.replay_slot), veil)), controls).into()
}

fn hear_key(event: &KeyboardEvent) -> Option<()> {
    let is_taken = event.target()?.dyn_into::<Element>().ok()?.matches("a, button, input, select, dialog *").ok()?;
    let action: fn(&mut Transport) = match event.key().as_str() {
        _ if is_taken || event.alt_key() || event.meta_key() => return None,
        " " => Transport::toggle,
        "ArrowLeft" => |transport| transport.step(-1),
        "ArrowRight" => |transport| transport.step(1),
        _ => return None,
    };
    event.prevent_default();
    change(move |client| steer(client, action));
    Some(())
}

fn transport() -> View {
    let toggle = live(
        |client| Some(loaded(client)?.transport.is_playing()),
        |is_playing| {
            let icon = if is_playing { Icon::Pause } else { Icon::Play };
            Button::icon_only(icon, say!("replay-play-or-pause"))
                .class("square primary")
                .does(|client| steer(client, Transport::toggle))
        },
    );
    let extent = |client: &Client| loaded(client).map(|it| (it.transport.move_count(), it.transport.end()));
    let reading = text(|client| Some(loaded(client)?.transport.reading()));
    block(
        "row",
        (toggle, live(extent, |(moves, end)| seek_bar(moves, end)), tags::span().class("reading").children(reading)),
    )
}

/// It goes by moves in a game that has them, and otherwise by seconds.
fn seek_bar(moves: usize, end: MatchTime) -> View {
    let has_moves = moves > 0;
    let position = text_value(move |client| {
        let transport = &loaded(client)?.transport;
        Some(if has_moves { transport.moves_made() as u64 } else { transport.position().0 / 1000 }.to_string())
    });
    let last = if has_moves { moves as u64 } else { end.0.div_ceil(1000) };
    let bar = slider(0..=last as i64, 0, move |client, to| {
        steer(client, |it| if has_moves { it.seek_move(to as usize) } else { it.seek(MatchTime(to as u64 * 1000)) });
    });
    let step = |icon, name, steps| Button::icon_only(icon, name).does(move |client| steer(client, |it| it.step(steps)));
    let steps = has_moves.then(|| {
        View::from((step(Icon::StepBack, say!("replay-previous"), -1), step(Icon::StepForward, say!("replay-next"), 1)))
    });
    (steps, bar.attr("aria-label", say!("replay-position")).prop("value", move || JsValue::from(position.get_clone())))
        .into()
}

fn choices() -> Option<View> {
    let (record, viewer, speed) =
        peek(|client| loaded(client).map(|it| (it.record().clone(), it.viewer, it.transport.speed)))?;
    let seats =
        Seat::all(record.players.len()).map(Some).chain([None]).filter(|&seat| record.reveals || seat == viewer);
    let seat = drop_down(
        say!("replay-seat"),
        seats.map(|seat| (seat, words::viewpoint(&record, seat))),
        &viewer,
        |client, viewer| {
            client.replay.iter_mut().for_each(|replay| replay.look_from(viewer));
        },
    );
    let speeds = Transport::SPEEDS.map(|speed| (speed, words::speed(speed)));
    Some(block(
        "row choices",
        (seat, drop_down(say!("replay-speed"), speeds, &speed, |client, speed| steer(client, |it| it.speed = speed))),
    ))
}
