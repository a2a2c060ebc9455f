//! Your move: the player's correspondence matches, with those that wait for them first.

use parlor_client_core::{MatchGroup, MatchLine};

use crate::client::Client;
use crate::parts::push;
use crate::route::{Role, Route};
use crate::widgets::*;

pub(super) fn show() -> View {
    let group = |group: MatchGroup| {
        let lines = move |client: &Client| Some(client.host()?.match_lines(group, client.time()));
        shown_if(
            move |client| group == MatchGroup::YourMove || lines(client).is_some_and(|lines| !lines.is_empty()),
            move || {
                (
                    heading(group.title()),
                    list(each(lines, line), text(|client| Some(client.host()?.none_waits().into()))),
                )
            },
        )
    };
    let offer = shown_if(
        |client| client.host().is_some_and(|host| !host.my_matches.all.is_empty()),
        || push::place("push offer"),
    );
    (Vec::from(MatchGroup::ALL.map(group)), offer).into()
}

/// All of it is the link, for a thumb.
fn line(MatchLine { code, face, text, badge: state }: MatchLine) -> View {
    let start = block("start", (face.map(|nick| avatar(&nick, false)), two_lines(text)));
    let link = link(&Route::Room(code, Role::Player), (start, badge(state))).class("row match");
    tags::li().children(link).into()
}
