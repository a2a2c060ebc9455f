//! What a client that runs tells its player of their correspondence matches, from one list of them to the next.

use parlor_model::{HostTime, Nick, RoomCode, RoomListing, RoomState};
use parlor_protocol::{Alert, AlertKind, MyMatch};
use parlor_words::say;

use crate::HostState;
use crate::words::DAY_MILLIS;

/// A list shows a new turn well within this time.
const FRESH_MILLIS: u64 = 60_000;

#[derive(Default)]
pub struct Alerts {
    /// None until the first list, which is no news.
    known: Option<Vec<Known>>,
}

#[derive(Clone, Copy)]
struct Known {
    code: RoomCode,
    is_running: bool,
    /// The deadline, while it is the player's move.
    turn: Option<Option<HostTime>>,
    reminder: Option<HostTime>,
}

impl Alerts {
    /// What is new since the last call. Call it while the player is looking too, and drop the result.
    pub fn follow(&mut self, host: Option<&HostState>, now: HostTime) -> Vec<Alert> {
        let list = host.filter(|host| host.my_matches.is_known).and_then(|host| Some((host, host.nick.as_ref()?)));
        let before = self.known.take();
        let Some((host, nick)) = list else { return Vec::new() };
        let (known, mut alerts) = (self.known.insert(Vec::new()), Vec::new());
        for line in &host.my_matches.all {
            let (state, kind) = compare(before.iter().flatten().find(|it| it.code == line.room.code), line, now);
            known.push(state);
            let kind = kind.filter(|_| before.is_some());
            alerts.extend(kind.map(|kind| alert(kind, host.title(&line.room.game), &line.room, nick)));
        }
        alerts
    }

    /// When to call [`Self::follow`] again at the latest.
    pub fn next_reminder(&self) -> Option<HostTime> {
        self.known.iter().flatten().filter_map(|known| known.reminder).min()
    }
}

fn compare(before: Option<&Known>, line: &MyMatch, now: HostTime) -> (Known, Option<AlertKind>) {
    let is_running = line.room.state != RoomState::Waiting;
    let turn = line.your_move.then_some(line.deadline);
    let has_started = is_running && !before.is_some_and(|before| before.is_running);
    // Two turns can follow each other between two lists. But a takeover moves a deadline too, to another host's clock.
    let days = u64::from(line.room.days_per_move.unwrap_or(0)) * DAY_MILLIS;
    let is_fresh = is_running && line.deadline.is_some_and(|deadline| deadline.since(now) + FRESH_MILLIS > days);
    let is_same_turn = before.is_some_and(|before| before.turn == turn || (before.turn.is_some() && !is_fresh));
    let reminder = turn.flatten().filter(|_| is_running).and_then(|deadline| Alert::reminder(deadline, now));
    let waiting = before.and_then(|before| before.reminder).filter(|_| is_running && turn.is_some());
    let (kind, reminder) = match turn {
        None => (has_started.then_some(AlertKind::Started), None),
        Some(_) if has_started => (Some(AlertKind::FirstMove), reminder),
        Some(_) if !is_same_turn => (Some(if is_running { AlertKind::YourMove } else { AlertKind::Rematch }), reminder),
        Some(deadline) => match waiting.and(deadline).map(|deadline| deadline - DAY_MILLIS) {
            Some(due) if due <= now => (Some(AlertKind::DayLeft), None),
            due => (None, due),
        },
    };
    (Known { code: line.room.code, is_running, turn, reminder }, kind)
}

/// `game` is the game's title. The browser's service worker makes the same of a push.
fn alert(kind: AlertKind, game: &str, room: &RoomListing, own: &Nick) -> Alert {
    let title = match kind {
        AlertKind::Started => say!("alert-started", game),
        AlertKind::FirstMove => say!("alert-first-move", game),
        AlertKind::YourMove => say!("alert-your-move", game),
        AlertKind::DayLeft => say!("alert-day-left", game),
        AlertKind::Rematch => say!("alert-rematch", game),
    };
    let names = crate::words::names(room.players.iter().filter(|nick| *nick != own));
    let body = if names.is_empty() { say!("alert-in-room", code = room.code) } else { say!("alert-with", names) };
    Alert { room: room.code, title, body }
}
