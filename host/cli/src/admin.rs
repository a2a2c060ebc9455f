//! The admin's commands about rooms, players and the database.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, ensure};
use parlor_model::{Nick, RoomCode, RoomListing};
use parlor_server::admin::{
    Announced, Announcement, BanInfo, Cleared, Closed, Erased, LinkCode, Named, Rename, Scores, Target, ThrownOut,
    Unbanned,
};
use parlor_server::describe_term;
use ureq::http::Method;

use crate::api::{Api, escaped};
use crate::arguments::{AdminCommand, PlayerCommand, RoomCommand, TargetArguments};
use crate::moderation::{change, write_players};
use crate::table::{counted, write_table};

pub(crate) fn run(command: AdminCommand, out: &mut impl Write) -> anyhow::Result<()> {
    match command {
        AdminCommand::Room { connection, command: RoomCommand::List } => {
            let rows = Api::new(&connection)?.get::<Vec<RoomListing>>("/rooms")?.into_iter().map(|room| {
                let state = format!("{:?}{}", room.state, if room.private { ", private" } else { "" }).to_lowercase();
                [room.code.to_string(), room.game, state, names(&room.players)]
            });
            write_table(out, ["CODE", "GAME", "STATE", "PLAYERS"], rows)?;
        }
        AdminCommand::Room { connection, command: RoomCommand::Close { code } } => {
            let path = format!("/rooms/{}", code.parse::<RoomCode>()?);
            writeln!(out, "Closed room {}.", Api::new(&connection)?.call::<Closed>(Method::DELETE, &path, &[])?.code)?;
        }
        AdminCommand::Player { connection, command: PlayerCommand::Link { nick } } => {
            let LinkCode { nick, code, seconds } = Api::new(&connection)?.post("/players/link", &Named { nick })?;
            writeln!(out, "{code}\nWhoever enters this code first, within {} hours, is {nick}.", seconds / 3600)?;
        }
        AdminCommand::Player { connection, command: PlayerCommand::Erase { nick } } => {
            let body = serde_json::to_vec(&Named { nick: nick.clone() })?;
            let Erased { matches } = Api::new(&connection)?.call(Method::POST, "/players/erase", &body)?;
            let matches = counted(matches, "finished match", "finished matches");
            writeln!(out, "Erased {nick}, and took the name out of {matches}. Earlier backups still have it all.")?;
        }
        AdminCommand::Player { connection, command: PlayerCommand::FreeNick { nick } } => {
            let Named { nick } = Api::new(&connection)?.post("/players/free-nick", &Named { nick })?;
            writeln!(out, "Anyone can take the nick {nick} now.")?;
        }
        AdminCommand::Player { connection, command: PlayerCommand::List { search, page } } => {
            let route = format!("/players?search={}&", escaped(&search.unwrap_or_default()));
            page.show(&connection, &route, out, write_players)?;
        }
        AdminCommand::Player { connection, command: PlayerCommand::Rename { nick, new_nick, reason } } => {
            change(&connection, "/players/rename", &Rename { nick, new_nick, reason }, out)?;
        }
        AdminCommand::Kick(TargetArguments { who, reason, connection }) => {
            let ThrownOut { disconnected, .. } =
                Api::new(&connection)?.post("/kick", &Target { who, reason, ..Target::default() })?;
            writeln!(out, "Disconnected {}.", names(&disconnected))?;
        }
        AdminCommand::Ban { target: TargetArguments { who, reason, connection }, kind, duration, with_address } => {
            let ThrownOut { disconnected: gone, note } = Api::new(&connection)?
                .post("/bans", &Target { who: who.clone(), kind, reason, duration, with_address })?;
            writeln!(
                out,
                "Banned {who}. Disconnected {}.",
                if gone.is_empty() { "nobody".into() } else { names(&gone) }
            )?;
            note.iter().try_for_each(|note| writeln!(out, "{}", parlor_model::printable(note)))?;
        }
        AdminCommand::Unban { who, kind, connection } => {
            let Unbanned { lifted } =
                Api::new(&connection)?.post("/unban", &Target { who, kind, ..Target::default() })?;
            writeln!(out, "Lifted {}.", counted(lifted, "ban", "bans"))?;
        }
        AdminCommand::Bans(connection) => {
            let rows = Api::new(&connection)?.get::<Vec<BanInfo>>("/bans")?.into_iter().map(|ban| {
                let address = ban.address.map(|address| address.to_string()).or(ban.range).unwrap_or_default();
                [names(ban.nick.as_slice()), address, ban.reason, describe_term(ban.until)]
            });
            write_table(out, ["NICK", "ADDRESS", "REASON", "TERM"], rows)?;
        }
        AdminCommand::Announce { text, connection } => {
            let Announced { told } =
                Api::new(&connection)?.post("/announce", &Announcement { text: text.join(" ") })?;
            writeln!(out, "Told {}.", counted(told, "person", "people"))?;
        }
        AdminCommand::ClearScores { game, table, player, connection } => {
            let Cleared { cleared } = Api::new(&connection)?.post("/scores/clear", &Scores { game, table, player })?;
            writeln!(out, "Cleared {}.", counted(cleared, "score", "scores"))?;
        }
        AdminCommand::Backup { file, connection } => {
            let (size, damaged) = back_up(&Api::new(&connection)?, &file)
                .with_context(|| format!("cannot back up to {}", file.display()))?;
            writeln!(out, "Saved {size} bytes to {}.", file.display())?;
            if let Some(damaged) = damaged {
                anyhow::bail!(
                    "these are damaged in the store, and so in the copy: {damaged}. Install such a module's file \
                     again, close such a room, and keep your earlier backups"
                );
            }
        }
    }
    Ok(())
}

fn names(nicks: &[Nick]) -> String {
    nicks.iter().map(Nick::as_str).collect::<Vec<_>>().join(", ")
}

/// The file appears only when it is whole.
fn back_up(api: &Api, path: &Path) -> anyhow::Result<(u64, Option<String>)> {
    ensure!(!path.exists(), "it exists; name a new file");
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let file = tempfile::NamedTempFile::new_in(folder)?;
    let saved = api.download_backup(file.as_file().try_clone()?)?;
    file.as_file().sync_all()?;
    file.persist_noclobber(path)?;
    match parlor_store::sync_name(path) {
        // A folder for dropping files into cannot be opened.
        Err(error) if error.kind() != std::io::ErrorKind::PermissionDenied => Err(error.into()),
        _ => Ok(saved),
    }
}
