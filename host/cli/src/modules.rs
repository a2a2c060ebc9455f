//! `parlor-host module` installs, lists, rolls back and removes the versions of games.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, ensure};
use parlor_model::{limits, printable};
use parlor_server::admin::{BanInfo, Change, Removed, VersionInfo};
use ureq::http::Method;

use crate::api::{Api, escaped};
use crate::arguments::{Connection, ModuleCommand};
use crate::table::{counted, write_table};

pub(crate) fn run(connection: &Connection, command: ModuleCommand, out: &mut impl Write) -> anyhow::Result<()> {
    let api = Api::new(connection)?;
    match command {
        ModuleCommand::Install { file, new_matches_only, dry_run } => {
            let path = format!("/modules?new_matches_only={new_matches_only}&dry_run={dry_run}");
            // A wrong token is then refused in words, and not by a broken upload.
            let change = api.get::<Vec<BanInfo>>("/bans").and_then(|_| api.call(Method::POST, &path, &read(&file)?));
            report(&change.with_context(|| format!("cannot install {}", file.display()))?, out)?;
        }
        ModuleCommand::List => {
            let rows = api.get::<Vec<VersionInfo>>("/modules")?.into_iter().map(|version| {
                let state = [version.active.then_some("active"), version.bundled.then_some("bundled")];
                let mut notes: Vec<String> = state.into_iter().flatten().map(Into::into).collect();
                notes.extend(version.damaged.then(|| "damaged: install its file again".into()));
                notes.extend(version.failure.map(|why| format!("rolled back by the host: {why}")));
                [
                    version.game,
                    version.version,
                    version.hash.to_string(),
                    version.live_matches.to_string(),
                    notes.join(", "),
                ]
            });
            write_table(out, ["GAME", "VERSION", "HASH", "MATCHES", "STATE"], rows)?;
        }
        ModuleCommand::Rollback { game, to, dry_run } => {
            let to = to.map_or_else(String::new, |to| format!("&to={}", escaped(&to)));
            report(
                &api.call(Method::POST, &format!("/games/{}/rollback?dry_run={dry_run}{to}", escaped(&game)), &[])?,
                out,
            )?;
        }
        ModuleCommand::Remove { game } => {
            let Removed { live_matches } = api.call(Method::DELETE, &format!("/games/{}", escaped(&game)), &[])?;
            writeln!(
                out,
                "Removed {game}. {} will finish.",
                counted(live_matches, "running match", "running matches")
            )?;
        }
    }
    Ok(())
}

fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    let size = std::fs::metadata(path)?.len();
    let most = limits::MODULE_BYTES as u64;
    ensure!(size <= most, "it has {size} bytes, and the limit is {} MiB; make its assets smaller", most >> 20);
    Ok(std::fs::read(path)?)
}

fn report(change: &Change, out: &mut impl Write) -> io::Result<()> {
    let name = format!("{} {} ({})", change.game, printable(&change.version), change.hash);
    change.summary(&name).iter().try_for_each(|line| writeln!(out, "{line}"))?;
    change.why_stayed().iter().try_for_each(|line| writeln!(out, "  {line}"))
}
