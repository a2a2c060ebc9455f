//! Offers a game's new active version to each of this host's rooms, and collects what they did.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::maybe_done;
use parlor_model::{Manifest, printable};
use parlor_room::{SwapMode, SwapResult};
use parlor_sandbox::Module;
use tokio::sync::oneshot;
use tokio::time::{Instant, sleep_until, timeout};

use crate::admin::{Change, Stayed};
use crate::rooms::{Command, Rooms};

/// A room that has not answered by then is waiting for its clients, and the next need not wait with it.
const QUICK_ANSWER_TIMEOUT: Duration = Duration::from_millis(10);
/// A busy host's timers go off only between commits, and so much of that delay is made up for.
const LONGEST_OVERSLEEP: Duration = Duration::from_millis(8);

/// Without a mode the version was active already, and no room is asked.
pub(super) async fn offer_to_rooms(
    rooms: &Arc<Rooms>,
    module: Arc<Module>,
    mode: Option<SwapMode>,
    dry_run: bool,
) -> Change {
    let Manifest { id: game, version, .. } = module.manifest().clone();
    let hash = module.hash();
    let mut change = Change {
        game,
        version,
        hash,
        unchanged: mode.is_none(),
        mended: false,
        dry_run,
        moved: 0,
        stayed: Vec::new(),
        elsewhere: 0,
    };
    let Some(mode) = mode else { return change };
    let asked = if dry_run { SwapMode::DryRun } else { mode };
    let (mut answers, mut next) = (Vec::new(), Instant::now());
    for room in rooms.directory.concerned_with(&change.game) {
        let was_on_another = rooms.directory.version_in_play(room).is_some_and(|version| version != hash);
        let (reply, answer) = oneshot::channel();
        rooms.send(room, Command::Offer { rules: module.clone(), mode: asked, reply });
        // Rooms go one at a time, with rests between, so a swap takes at most a third of a thread from play.
        let offered = Instant::now();
        let mut answer = Box::pin(maybe_done(answer));
        _ = timeout(QUICK_ANSWER_TIMEOUT, &mut answer).await;
        next = next.max(offered.checked_sub(LONGEST_OVERSLEEP).unwrap_or(offered)) + 3 * offered.elapsed();
        if next > Instant::now() {
            sleep_until(next).await;
        }
        answers.push((room, was_on_another, answer));
    }
    for (room, was_on_another, mut answer) in answers {
        (&mut answer).await;
        let result = answer.as_mut().take_output().and_then(Result::ok);
        match result.unwrap_or_else(|| SwapResult::Stayed("the store failed; it moves when it can".into())) {
            // A room that had to wake for the offer has moved as it woke.
            SwapResult::NoMatch => {
                change.moved += usize::from(was_on_another && rooms.directory.version_in_play(room) == Some(hash));
            }
            _ if mode == SwapMode::NewMatchesOnly => {
                change.stayed.push(Stayed { room, reason: "only new matches were to use it".into() });
            }
            SwapResult::Moved => change.moved += 1,
            SwapResult::Stayed(reason) => change.stayed.push(Stayed { room, reason: printable(&reason) }),
        }
    }
    if !dry_run {
        rooms.committer.settled().await;
        let Change { game, moved, stayed, .. } = &change;
        tracing::info!(game, module = %hash, moved, stayed = stayed.len(), "activated a version");
    }
    change
}
