//! The order in which quick matches are served.

use std::collections::{BTreeMap, BTreeSet};
use std::pin::pin;
use std::time::Duration;

use parking_lot::Mutex;
use parlor_model::{PlayerId, RoomCode};
use parlor_protocol::{Error, ErrorCode};
use tokio::time::{Instant, timeout};

use crate::keyed_lock::{KeyGuard, KeyedLock};

const QUEUE_TIMEOUT: Duration = Duration::from_secs(7);
/// A room that takes longer to let someone in is passed over until it has.
const SLOW_ROOM: Duration = Duration::from_secs(1);
/// For so long a player is not sent to the same room of another host again.
const REDIRECT_MEMORY: Duration = Duration::from_secs(120);

#[derive(Default)]
pub(crate) struct Matchmaking {
    queues: KeyedLock<String>,
    slow_rooms: Mutex<BTreeSet<RoomCode>>,
    redirects: Mutex<BTreeMap<(PlayerId, RoomCode), Instant>>,
}

impl Matchmaking {
    /// Players go one at a time for each game, or two who ask together would each make a room and wait.
    pub(crate) async fn queue(&self, game: &str) -> Result<KeyGuard<String>, Error> {
        let busy = || ErrorCode::Unavailable.because("too many are waiting for a quick match; try again soon");
        self.queues.lock(game.into(), QUEUE_TIMEOUT).await.ok_or_else(busy)
    }

    /// Waits for a room to let a player in. The queue waits too, but not for long.
    pub(crate) async fn join<T>(&self, queue: KeyGuard<String>, room: RoomCode, joining: impl Future<Output = T>) -> T {
        let mut joining = pin!(joining);
        if let Ok(joined) = timeout(SLOW_ROOM, &mut joining).await {
            return joined;
        }
        self.slow_rooms.lock().insert(room);
        drop(queue);
        let joined = joining.await;
        self.slow_rooms.lock().remove(&room);
        joined
    }

    pub(super) fn is_slow(&self, room: RoomCode) -> bool {
        self.slow_rooms.lock().contains(&room)
    }

    /// Returns false if the player was sent to this room before. It has refused them then, or they would not ask again.
    pub(crate) fn note_redirect(&self, player: PlayerId, room: RoomCode) -> bool {
        let mut redirects = self.redirects.lock();
        redirects.retain(|_, at| at.elapsed() < REDIRECT_MEMORY);
        redirects.insert((player, room), Instant::now()).is_none()
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;
    use tokio::sync::oneshot;

    use super::*;

    #[tokio::test]
    async fn a_room_that_does_not_answer_holds_up_no_other_game_and_is_soon_passed_over() {
        let matchmaking = Matchmaking::default();
        let room = "ABC123".parse().unwrap();
        let (answer, answered) = oneshot::channel();
        let stuck = matchmaking.join(matchmaking.queue("cards").await.unwrap(), room, answered);
        assert!(matchmaking.queue("dice").now_or_never().is_some());
        assert!(matchmaking.queue("cards").now_or_never().is_none());
        let next = async {
            let _queue = matchmaking.queues.lock("cards".into(), Duration::MAX).await;
            assert!(matchmaking.is_slow(room));
            answer.send("seated").unwrap();
        };
        assert_eq!(tokio::join!(stuck, next).0, Ok("seated"));
        assert!(!matchmaking.is_slow(room));
    }
}
