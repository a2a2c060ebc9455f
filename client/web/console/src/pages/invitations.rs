//! The links that let people into a closed host.

use parlor_admin::{InvitationInfo, InvitationState, MadeInvitation, NewInvitation};
use parlor_client_core::badges::Tone;
use parlor_client_core::words::{Message, joined};
use parlor_client_core::{Address, Invitation};
use parlor_protocol::Password;

use crate::client::{Call, Client, root};
use crate::parts::form::{Field, Form};
use crate::parts::lists::{capped, search_box, title};
use crate::parts::time::term;
use crate::widgets::*;

const LABEL: Field = Field::needed("Whom it is for").help("Only admins see this.");
const DURATION: Field = Field::optional("For how long", "7 days").help("Such as 2h or 30 days.");
const USES: Field = Field::number("How many people", "Any number");

pub(super) fn show() -> View {
    let new = Button::new("New link").icon(Icon::Plus).class("primary").does(make);
    let open = shown_if(
        |client| client.status.as_ref().is_some_and(|status| !status.closed),
        || tags::p().class("card problem").children("This host has no password, so anyone can come in without a link."),
    );
    let links = capped(|lists| &lists.invitations, |it| it.label.clone(), invitation, "There is no link yet.");
    (title("Invitations", new), open, search_box("Search by whom it is for"), links).into()
}

fn invitation(InvitationInfo { id, label, state, expires_at, uses, used }: InvitationInfo) -> View {
    let is_open = state == InvitationState::Open;
    let used = uses.map_or_else(|| format!("{used} let in"), |uses| format!("{used} of {uses} let in"));
    let until = if is_open { term(Some(expires_at)) } else { String::new() };
    let about = two_lines(Message::new(&label, joined(&[&until, &used])));
    let mark = badge(if is_open { Tone::Good } else { Tone::Muted }.badge(state.as_str()));
    let withdraw = is_open.then(|| {
        Button::new("Withdraw").named(format!("Withdraw: {label}")).does(move |client| {
            let text = format!("The link for {label} lets nobody else in. Those who came by it stay.");
            Form::new("Withdraw this link?", text, "Withdraw").grave().open(client, move |_| {
                Call::new("DELETE", format!("invitations/{id}"))
                    .told(|link: InvitationInfo| format!("Withdrew the link for {}", link.label))
            });
        })
    });
    row(about, (mark, withdraw))
}

fn make(client: &mut Client) {
    let form = Form::new("New invitation link", "Whoever has it comes in without the password.", "Make the link");
    form.fields(&[LABEL, DURATION, USES]).open(client, |filled| {
        let (label, duration, uses) = (filled.text(LABEL), filled.get(DURATION), filled.text(USES).parse().ok());
        Call::post("invitations", &NewInvitation { label, duration, uses }).then(hand_over)
    });
}

fn hand_over(client: &mut Client, MadeInvitation { key, address, info, .. }: MadeInvitation) {
    // The admin may have come through a tunnel, which nobody else can. Otherwise their address is known to work.
    let own: Address = root().parse().expect("a page's own address is one");
    let address = address.and_then(|public| public.parse().ok()).filter(|_| own.is_loopback()).unwrap_or(own);
    let url = Invitation { address: address.clone(), room: None, key: Some(Password(key)) }.to_string();
    client.open(format!("The link for {}", info.label), move || {
        let local = address
            .is_loopback()
            .then(|| hint("Its address leads only to this machine. Put the host's own in its place."));
        let text = tags::p().children("Pass it on now: it is shown only this once.");
        block("body made", (text, local, qr_code(&url), sharing("Invitation link", url.clone(), ())))
    });
}
