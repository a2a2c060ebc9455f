//! Shares out the work of making timelines. Each means running a whole match again, and anyone may ask for one.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use parking_lot::Mutex;
use parlor_model::{MatchId, Seat};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::requester::Requester;
use super::{Refusal, failed};
use crate::addresses::Address;
use crate::weak_cache::WeakCache;

/// An address gets one of these at a time. They wait apart from other files, so that they hold up none.
const AT_ONCE: usize = 2;
/// With the time to make one, this stays under the time after which a silent socket is closed.
const WAIT: Duration = Duration::from_secs(5);
/// A timeline that was too slow on a busy host may fit later.
const REFUSED_FOR: Duration = Duration::from_secs(600);
const MOST_REFUSALS: usize = 1024;

/// A match and its viewer.
type Subject = (MatchId, Option<Seat>);

pub(super) struct Timelines {
    making: Arc<Semaphore>,
    queues: WeakCache<Address, Semaphore>,
    /// The oldest is first.
    refusals: Mutex<VecDeque<(Subject, Instant, Refusal)>>,
}

impl Default for Timelines {
    fn default() -> Self {
        Self { making: Arc::new(Semaphore::new(AT_ONCE)), queues: WeakCache::default(), refusals: Mutex::default() }
    }
}

impl Timelines {
    /// The permits are to be held by the work itself, which goes on if the requester hangs up.
    pub(super) async fn turn(&self, Requester(address): Requester) -> Result<Vec<OwnedSemaphorePermit>, Refusal> {
        let queue = address.map(|address| self.queues.get(address, || Ok::<_, Refusal>(Arc::new(Semaphore::new(1)))));
        let queues = [queue.transpose()?, Some(self.making.clone())];
        let waiting = async {
            let mut permits = Vec::new();
            for queue in queues.into_iter().flatten() {
                permits.push(queue.acquire_owned().await.map_err(failed)?);
            }
            Ok(permits)
        };
        let busy = "the host is preparing all the replays that it can; try again soon\n";
        tokio::time::timeout(WAIT, waiting).await.map_err(|_| (StatusCode::SERVICE_UNAVAILABLE, busy.into()))?
    }

    /// Does not try again what has lately gone past a limit.
    pub(super) fn make<T>(&self, subject: Subject, make: impl FnOnce() -> Result<T, Refusal>) -> Result<T, Refusal> {
        let is_lately = |at: &Instant| at.elapsed() < REFUSED_FOR;
        if let Some((.., refusal)) = self.refusals.lock().iter().find(|(of, at, _)| *of == subject && is_lately(at)) {
            return Err(refusal.clone());
        }
        make().inspect_err(|refusal| {
            if refusal.0 == StatusCode::UNPROCESSABLE_ENTITY {
                let mut refusals = self.refusals.lock();
                if refusals.len() == MOST_REFUSALS {
                    refusals.pop_front();
                }
                refusals.push_back((subject, Instant::now(), refusal.clone()));
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn an_address_waits_for_its_own_timeline_and_leaves_room_for_others() {
        let timelines = Timelines::default();
        let turn = |last| timelines.turn(Requester(Some(Address([192, 0, 2, last].into()))));
        let first = turn(1).await.unwrap();
        let mut second = Box::pin(turn(1));
        assert!((&mut second).now_or_never().is_none());
        assert!(turn(2).now_or_never().unwrap().is_ok());
        drop(first);
        assert!(second.await.is_ok());
    }
}
