//! What floats over any page: an outage, challenges, and short messages.

use parlor_client_core::words::Message;
use parlor_protocol::RoomInvitation;
use parlor_words::say;

use crate::client::Client;
use crate::widgets::*;

pub(crate) fn show() -> View {
    let outage = live(|client| client.host()?.outage(), |text| block("notice outage", text));
    notices((outage, each(challenges, challenge)))
}

/// They wait while the player is in a live match.
fn challenges(client: &Client) -> Option<Vec<(RoomInvitation, Message)>> {
    let host = client.host().filter(|host| !host.is_playing_live() && !client.route.is_shared_screen())?;
    Some(host.invitations.iter().map(|it| (it.clone(), host.describe_invitation(it))).collect())
}

fn challenge((invitation, message): (RoomInvitation, Message)) -> View {
    let answer = |button: Button, accepts| {
        let invitation = invitation.clone();
        button.does(move |client| client.ask(|host, session| host.answer_invitation(session, &invitation, accepts)))
    };
    block(
        "notice",
        (
            two_lines(message),
            answer(Button::new(say!("challenge-decline")), false),
            answer(Button::new(say!("challenge-accept")).class("primary"), true),
        ),
    )
}
