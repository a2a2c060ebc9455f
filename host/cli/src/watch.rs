//! `parlor-host watch`: a spectator in the terminal.

use std::io::Write;

use anyhow::{Context, bail};
use parlor_connection::words::{Verdict, joined};
use parlor_connection::{Address, Connection, Ending, Event, Hello, Invitation, Status};
use parlor_model::{Body, Outcome, RoomCode, Scorecard, Seat, printable};
use parlor_protocol::{ClientMessage, ErrorCode, HostMessage, Password, PlayerInfo};
use serde_json::Value;

pub(crate) fn run(
    room: &str,
    server: Option<Address>,
    password: Option<String>,
    as_json: bool,
    out: &mut impl Write,
) -> anyhow::Result<()> {
    let (code, server, key) = match (room.parse::<RoomCode>(), room.parse::<Invitation>()) {
        (Ok(code), _) => (code, server.map_or_else(|| "127.0.0.1".parse(), Ok)?, None),
        (_, Ok(Invitation { address, room: Some(code), key })) => (code, address, key),
        (Err(error), _) => return Err(error.into()),
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let nick = format!("watcher-{:06x}", getrandom::u32().context("cannot choose a nick")? >> 8);
    let hello = Hello { nick: Some(nick), password: key.or(password.map(Password)), ..Hello::default() };
    let connection = Connection::open(runtime.handle(), server, hello, || {});
    connection.send(ClientMessage::WatchRoom { code });
    let mut players = Vec::new();
    loop {
        match runtime.block_on(connection.next_event()) {
            Event::Message(HostMessage::Game(game)) if as_json => writeln!(out, "{}", json_line(&game.message))?,
            Event::Message(HostMessage::Game(game)) => writeln!(out, "{}", describe(&game.message))?,
            Event::Message(HostMessage::Room(room)) => {
                players = room.current.map(|info| info.players).unwrap_or_default()
            }
            Event::Message(HostMessage::MatchOver { outcome, scorecard, .. }) => {
                eprintln!("The match is over: {}", printable(&describe_outcome(&outcome, &scorecard, &players)));
                return Ok(());
            }
            Event::Message(HostMessage::LeftRoom { reason, .. }) => {
                bail!("the room is gone: {}", printable(&reason.unwrap_or_default()));
            }
            Event::Message(HostMessage::Error(error)) if error.code != ErrorCode::Unavailable => {
                bail!(printable(&error.text));
            }
            Event::Status(Status::Ended(Ending::Refused(error))) if error.code == ErrorCode::PasswordNeeded => {
                bail!("{}. Put the password in PARLOR_PASSWORD", printable(&error.text));
            }
            Event::Status(Status::Ended(ending)) => bail!(printable(&ending.to_string())),
            Event::Status(Status::Reconnecting { cause }) => eprintln!("Reconnecting: {}", printable(&cause)),
            _ => {}
        }
    }
}

fn parse(message: &Body) -> Value {
    serde_json::from_str(message.as_str()).unwrap_or_else(|_| message.as_str().into())
}

/// JSON lets some characters that steer a terminal stand as they are.
fn json_line(message: &Body) -> String {
    let escape = |c: char| {
        if printable(&c.to_string()).len() > c.len_utf8() { format!("\\u{:04x}", u32::from(c)) } else { c.into() }
    };
    parse(message).to_string().chars().map(escape).collect()
}

/// The type, then the fields. A list of equally long strings is a picture, and gets a line for each.
fn describe(message: &Body) -> String {
    let Value::Object(mut fields) = parse(message) else { return printable(message.as_str()) };
    let mut line = fields.remove("type").and_then(|kind| kind.as_str().map(printable)).unwrap_or_default();
    let mut pictures = String::new();
    for (name, value) in fields {
        match picture(&value) {
            Some(rows) => rows.iter().for_each(|row| pictures += &format!("\n    {}", printable(row))),
            None => line += &printable(&format!(" {name}={value}")),
        }
    }
    line + &pictures
}

fn picture(value: &Value) -> Option<Vec<&str>> {
    let rows: Vec<&str> = value.as_array()?.iter().map(Value::as_str).collect::<Option<_>>()?;
    let width = rows.first()?.chars().count();
    (width > 2 && rows.len() > 2 && rows.iter().all(|row| row.chars().count() == width)).then_some(rows)
}

fn describe_outcome(outcome: &Outcome, scorecard: &Scorecard, players: &[PlayerInfo]) -> String {
    let nick = |seat: &Seat| players.get(seat.index()).map_or("someone", |player| player.nick.as_str());
    let verdict = Verdict::new(outcome, scorecard, players);
    let ranking = match outcome {
        Outcome::Void(reason) => format!("void, because {reason}"),
        Outcome::Ranking(_) if scorecard.is_shared() => verdict.headline(),
        Outcome::Ranking(places) => {
            let places = places.iter().map(|seats| seats.iter().map(nick).collect::<Vec<_>>().join(" and "));
            (1..).zip(places).map(|(place, nicks)| format!("{place}. {nicks}")).collect::<Vec<_>>().join(", ")
        }
    };
    joined(&[&ranking, &verdict.details()])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pictures_get_lines_and_no_text_steers_the_terminal() {
        let message = r#"{"type":"LOOK\u001b","art":["..x","x.\n","xxx"],"hand":["a1","b2","c3"],"say":"\u009bhi"}"#;
        let lines = [r#"LOOK\u{1b} hand=["a1","b2","c3"] say="\u{9b}hi""#, "    ..x", r"    x.\n", "    xxx"];
        assert_eq!(describe(&Body::new(message).unwrap()), lines.join("\n"));
    }
}
