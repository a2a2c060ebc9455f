//! One host's part in erasing a player: its connections, its rooms and its journal.

use std::sync::Arc;
use std::time::Duration;

use futures_util::{StreamExt, TryStreamExt, stream};
use parlor_model::{PlayerId, RoomCode};
use parlor_protocol::{Error, ErrorCode};
use parlor_room::{Edit, Erasure};
use tokio::sync::oneshot;
use tokio::time::timeout;

use super::{Command, Rooms};
use crate::storage::{store_failed, store_unavailable};

/// Each takes a snapshot, which the other rooms' commits share a transaction with.
const ROOMS_AT_ONCE: usize = 16;
const ROOM_TIMEOUT: Duration = Duration::from_secs(30);

impl Rooms {
    /// Afterwards only the older parts of these rooms' logs name them, which any host can rewrite.
    pub(crate) async fn erase(self: &Arc<Self>, player: PlayerId) -> Result<Erasure, Error> {
        self.sessions.erase(player);
        self.settled().await?;
        let finding = self.storage.run(move |store| {
            let erasure = Erasure { player, nick_keys: store.nick_keys(player)? };
            Ok((store.rooms_awake_or(&|state| erasure.is_in_snapshot(state))?, erasure))
        });
        let (codes, erasure) = finding.await.map_err(store_failed)?;
        let rooms = stream::iter(codes).map(Ok);
        rooms.try_for_each_concurrent(ROOMS_AT_ONCE, |code| self.erase_in(code, erasure.clone())).await?;
        self.settled().await?;
        self.renew_journal().await.map(|()| erasure)
    }

    async fn erase_in(self: &Arc<Self>, code: RoomCode, erasure: Erasure) -> Result<(), Error> {
        let (reply, answer) = oneshot::channel();
        let silent = || ErrorCode::Unavailable.because(format!("room {code} does not answer"));
        if self.send(code, Command::Edit { edit: Edit::Erase(erasure), reply: Some(reply) }).is_none() {
            // It has closed, or is just being taken over.
            let open = self.storage.run(|store| store.room_codes()).await.map_err(store_failed)?;
            return if open.contains(&code) { Err(silent()) } else { Ok(()) };
        }
        match timeout(ROOM_TIMEOUT, answer).await.ok().and_then(Result::ok).ok_or_else(silent)? {
            Err(error) if error.code != ErrorCode::NoSuchRoom => Err(error),
            _ => self.settled().await,
        }
    }

    /// Each commit does a little of it.
    async fn renew_journal(&self) -> Result<(), Error> {
        let expire = |before: u64| self.storage.run(move |store| store.expire_journal(before));
        let end = expire(0).await.map_err(store_failed)?.end;
        while expire(end).await.map_err(store_failed)?.start < end {
            self.committer.heartbeat();
            self.settled().await?;
        }
        Ok(())
    }

    async fn settled(&self) -> Result<(), Error> {
        self.committer.settled().await.then_some(()).ok_or_else(store_unavailable)
    }
}
