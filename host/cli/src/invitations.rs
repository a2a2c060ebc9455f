//! `parlor-host invitation`: the links that let people into a closed host.

use std::io::Write;
use std::time::UNIX_EPOCH;

use parlor_connection::Invitation;
use parlor_connection::words::span;
use parlor_protocol::Password;
use parlor_server::admin::{InvitationInfo, InvitationState, MadeInvitation, NewInvitation};
use ureq::http::Method;

use crate::api::Api;
use crate::arguments::{Connection, InvitationCommand};
use crate::table::write_table;

pub(crate) fn run(connection: &Connection, command: InvitationCommand, out: &mut impl Write) -> anyhow::Result<()> {
    let api = Api::new(connection)?;
    match command {
        InvitationCommand::Create { label, duration, uses, room, address } => {
            let made: MadeInvitation = api.post("/invitations", &NewInvitation { label, duration, uses })?;
            let address = address.or_else(|| made.address?.parse().ok()).unwrap_or_else(|| connection.server.clone());
            let address =
                if made.encrypted { address.http_url("").replacen("http:", "https:", 1).parse()? } else { address };
            let is_local = address.is_loopback();
            writeln!(out, "{}", Invitation { address, room, key: Some(Password(made.key)) })?;
            eprintln!("Invitation {} is good for {}.", made.info.id, time_left(&made.info));
            if is_local {
                eprintln!(
                    "That address leads only to this machine. Put the host's own in its place, or use --address."
                );
            }
            if !made.closed {
                eprintln!("This host has no password, so anyone can come in without it.");
            }
        }
        InvitationCommand::List => {
            let rows = api.get::<Vec<InvitationInfo>>("/invitations")?.into_iter().map(|link| {
                let used = link.uses.map_or(link.used.to_string(), |uses| format!("{} of {uses}", link.used));
                let left = if link.state == InvitationState::Open { time_left(&link) } else { String::new() };
                [link.id.to_string(), link.label, link.state.as_str().into(), used, left]
            });
            write_table(out, ["ID", "LABEL", "STATE", "USED", "TIME LEFT"], rows)?;
        }
        InvitationCommand::Withdraw { id } => {
            let link: InvitationInfo = api.call(Method::DELETE, &format!("/invitations/{id}"), &[])?;
            writeln!(out, "Withdrew invitation {}.", link.id)?;
        }
    }
    Ok(())
}

fn time_left(link: &InvitationInfo) -> String {
    span(link.expires_at.saturating_sub(UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()).saturating_mul(1000))
}
