//! Finished matches, each with a way to its replay.

use parlor_client_core::badges::Tone;
use parlor_client_core::replay::own_seat;
use parlor_client_core::words::Message;
use parlor_words::say;

use crate::client::{Client, date};
use crate::route::Route;
use crate::widgets::*;

/// The rows of the first `count` of those that the host has sent.
pub(crate) fn rows(count: usize) -> View {
    let matches = move |client: &Client| {
        let host = client.host()?;
        let records = host.records.matches.iter().take(count);
        Some(
            records
                .map(|it| (it.id, Message::record(it, own_seat(it, host.nick.as_ref()), date()), it.rated))
                .collect(),
        )
    };
    each(matches, |(id, line, is_rated)| {
        let replay = link(&Route::Replay { id, key: None }, (Icon::Play, tags::span().children(say!("replay"))));
        let replay = replay.class("button shrinks").attr("aria-label", say!("replay-name", title = line.title));
        row(two_lines(line), (is_rated.then(|| badge(Tone::Accent.badge(say!("room-rated")))), replay))
    })
}
