//! Signing players in, and how long the store keeps their nicks and themselves. On a shared store, that also decides
//! which host a device is connected to.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::OptionFuture;
use parlor_model::{Nick, PlayerId};
use parlor_protocol::{Error, ErrorCode};
use parlor_store::{Admission, Player, SignIn, SignInError, TokenHash};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

use super::{Bans, Roles};
use crate::clock::Clock;
use crate::door::Door;
use crate::health::Health;
use crate::peers::{Peers, wait_in_line};
use crate::rooms::{Locator, Place};
use crate::sessions::Sessions;
use crate::storage::{Storage, store_failed, store_unavailable};
use crate::tasks::{Tasks, offload};

/// On a closed host a token is the way in, and no stranger can fill the store with them.
const MEMBERS_KEPT_SECONDS: u64 = 365 * 86_400;
const LINE_PATIENCE: Duration = Duration::from_secs(3);
const RELEASE_RETRY_DELAY: Duration = Duration::from_millis(500);
/// So often a hello looks whether another host has finished letting the player into a room.
const ENTRY_CHECKS: u32 = 20;
const ENTRY_CHECK_INTERVAL: Duration = Duration::from_millis(50);

pub(crate) struct Players {
    pub(crate) storage: Storage,
    pub(crate) door: Arc<Door>,
    pub(crate) health: Health,
    pub(crate) clock: Arc<Clock>,
    pub(crate) peers: Option<Arc<Peers>>,
    pub(crate) locator: Locator,
    pub(crate) tasks: Tasks,
    pub(crate) nick_hold_seconds: u64,
    /// A single host's commits queue for the store with its sign-ins, and after a restart all of those come at once.
    pub(crate) line: Semaphore,
}

/// What a hello says of whoever sent it.
pub(crate) struct Signer {
    pub(crate) token: Option<TokenHash>,
    /// A new player or a new device gets this.
    pub(crate) fresh_token: TokenHash,
    pub(crate) nick: Option<Nick>,
    pub(crate) device_name: Option<String>,
}

pub(crate) enum Connected {
    Here,
    /// The player belongs to the host at this URL.
    Elsewhere(String),
    NickTaken,
    /// The store failed, and may have connected the player here and held their nick.
    Perhaps,
}

impl Players {
    pub(crate) async fn holder_of(&self, token: Option<TokenHash>) -> Result<Option<Player>, Error> {
        let Some(token) = token else { return Ok(None) };
        let _place = wait_in_line(self.peers.as_deref()).await?;
        self.storage.run(move |store| store.player(&token)).await.map_err(store_failed)
    }

    pub(crate) async fn code_holder(&self, code: TokenHash) -> Result<Option<PlayerId>, Error> {
        self.health.require_store()?;
        let _place = wait_in_line(self.peers.as_deref()).await?;
        let now = self.clock.wall_seconds();
        self.storage.run(move |store| store.code_holder(&code, now)).await.map_err(store_failed)
    }

    /// The hash of a player's token, of which a challenge gives the start.
    pub(crate) async fn token_hash_starting(&self, start: [u8; 16]) -> Result<Option<TokenHash>, Error> {
        self.health.require_store()?;
        let _place = wait_in_line(self.peers.as_deref()).await?;
        self.storage.run(move |store| store.token_hash_starting(&start)).await.map_err(store_failed)
    }

    /// The first step of a hello finds the holder of its token, or makes a player.
    pub(crate) async fn sign_in(self: &Arc<Self>, signer: Signer) -> Result<Player, Error> {
        let _place = wait_in_line(self.peers.as_deref()).await?;
        // A stalled store must not keep out those who are known.
        let is_in_line = self.peers.is_none() && self.health.is_good();
        let _turn = OptionFuture::from(is_in_line.then(|| timeout(LINE_PATIENCE, self.line.acquire()))).await;
        let request = self.request(signer);
        offload(self, move |players| players.store_sign_in(&request)).await
    }

    /// The same for a hello with a device code.
    pub(crate) async fn link(&self, code: TokenHash, signer: Signer) -> Result<Player, Error> {
        let _place = wait_in_line(self.peers.as_deref()).await?;
        let request = self.request(signer);
        self.storage.run(move |store| store.link_device(&code, &request)).await.map_err(store_failed)?.map_err(refusal)
    }

    fn request(&self, Signer { token, fresh_token, nick, device_name }: Signer) -> SignIn {
        let now = self.clock.wall_seconds();
        let held_until = now + self.nick_hold_seconds;
        SignIn { token, fresh_token, nick, device_name, now, held_until, is_provisional: self.peers.is_some() }
    }

    fn store_sign_in(&self, request: &SignIn) -> Result<Player, Error> {
        let written = self.health.require_store().and_then(|()| self.storage.sign_in(request).map_err(store_failed));
        match (written, &request.token) {
            (Ok(answer), _) => answer.map_err(refusal),
            // While nothing can be written, those who are known can still come in and wait.
            (Err(_), Some(token)) => self.storage.player(token).map_err(store_failed)?.ok_or_else(store_unavailable),
            (Err(error), None) => Err(error),
        }
    }

    /// The second step of a hello brings `player` up to date. After an error it has changed nothing.
    pub(crate) async fn connect(&self, player: &mut Player) -> Result<Connected, Error> {
        let Some(peers) = &self.peers else { return Ok(Connected::Here) };
        for checks_left in (0..ENTRY_CHECKS).rev() {
            if let Some(code) = player.room
                && let Place::Elsewhere(_, url) = self.locator.place_of(code).await?
            {
                return Ok(Connected::Elsewhere(url));
            }
            let place_in_line = wait_in_line(Some(peers)).await?;
            // A host that has been paused may come to a hello that its sender has long given up.
            peers.holds_lease().then_some(()).ok_or_else(store_unavailable)?;
            let asker = player.clone();
            let held_until = self.clock.wall_seconds() + self.nick_hold_seconds;
            let admission = peers.ask(move |cluster| cluster.connect(&asker, held_until)).await;
            drop(place_in_line);
            match admission.map_err(store_failed) {
                Ok(Admission::Connected { sign_ins }) => {
                    player.sign_ins = sign_ins;
                    return Ok(Connected::Here);
                }
                Ok(Admission::RoomChanged(room)) => player.room = Some(room),
                Ok(Admission::Entering(host)) if checks_left == 0 => {
                    player.room = None;
                    return peers.view().url_of(host).map(Connected::Elsewhere).ok_or_else(store_unavailable);
                }
                Ok(Admission::Entering(_)) => sleep(ENTRY_CHECK_INTERVAL).await,
                Ok(Admission::NickTaken) => return Ok(Connected::NickTaken),
                Err(_) => return Ok(Connected::Perhaps),
            }
        }
        Err(store_unavailable())
    }

    pub(crate) async fn keep_holding_nicks(self: Arc<Self>, sessions: Arc<Sessions>, roles: Arc<Roles>) {
        loop {
            sleep(Duration::from_secs(self.nick_hold_seconds / 4)).await;
            let mut online: Vec<_> = sessions.players();
            // Nobody is to pass for a moderator who is away.
            online.extend(&roles.known.lock().value.moderators);
            let held_until = self.clock.wall_seconds() + self.nick_hold_seconds;
            if let Err(error) = self.storage.run(move |store| store.hold_nicks(&online, held_until)).await {
                tracing::warn!(%error, "cannot renew the nicks of those online");
            }
        }
    }

    /// Frees a nick unless its holder has signed in since, or the host is stopping. If the store fails, this returns
    /// and a task goes on trying.
    pub(crate) async fn release_nick(self: &Arc<Self>, player: PlayerId, sign_ins: u64) {
        if !self.tasks.is_stopping() && !self.try_to_release_nick(player, sign_ins).await {
            self.release_nick_later(player, sign_ins);
        }
    }

    pub(crate) fn release_nick_later(self: &Arc<Self>, player: PlayerId, sign_ins: u64) {
        let players = self.clone();
        self.tasks.spawn(async move {
            while !players.try_to_release_nick(player, sign_ins).await {
                sleep(RELEASE_RETRY_DELAY).await;
            }
        });
    }

    async fn try_to_release_nick(&self, player: PlayerId, sign_ins: u64) -> bool {
        let now = self.clock.wall_seconds();
        let release = self.storage.run(move |store| store.release_nick(player, sign_ins, now));
        self.health.is_good() && release.await.map_err(store_failed).is_ok()
    }

    /// Deletes those who left no trace, once their nick has been free for as long as one is held.
    pub(crate) async fn keep_forgetting(
        self: Arc<Self>,
        sessions: Arc<Sessions>,
        bans: Arc<Bans>,
        roles: Arc<Roles>,
        every: Duration,
    ) {
        loop {
            let kept_for = self.nick_hold_seconds + if self.door.is_closed() { MEMBERS_KEPT_SECONDS } else { 0 };
            let before = self.clock.wall_seconds().saturating_sub(kept_for);
            let mut spared: BTreeSet<_> = sessions.players();
            // A banned token would otherwise come back as an unknown one, which is let in.
            spared.extend(bans.players());
            spared.extend(roles.players());
            if let Err(error) = self.storage.run(move |store| store.forget_players(before, &spared)).await {
                tracing::warn!(%error, "cannot delete the players who left no trace");
            }
            sleep(every).await;
        }
    }
}

fn refusal(error: SignInError) -> Error {
    match error {
        SignInError::NickTaken(nick) => nick_taken(&nick),
        SignInError::NickMissing => ErrorCode::BadNick.because("a hello needs a nick or a known token"),
        SignInError::BadCode => bad_device_code(),
    }
}

pub(crate) fn bad_device_code() -> Error {
    ErrorCode::BadDeviceCode.because("that code is wrong, used or too old; check it, or get a new one")
}

pub(crate) fn nick_taken(nick: &Nick) -> Error {
    ErrorCode::NickTaken
        .because(format!("the nick {:?} is taken; choose another, or link this device if it is yours", nick.as_str()))
}
