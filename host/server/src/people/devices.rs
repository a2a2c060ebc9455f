//! A player's list of devices: the codes that add one, removing one, and telling the others on whichever host.

use std::sync::Arc;
use std::time::Duration;

use parlor_model::{DeviceId, PlayerId, limits};
use parlor_protocol::{DeviceInfo, Error, ErrorCode, HostMessage};
use parlor_store::{CodeKind, Device, DeviceError, DeviceList};

use crate::clock::Clock;
use crate::device_codes::DeviceCode;
use crate::health::Health;
use crate::notices::{Notice, Notices};
use crate::sessions::{Sessions, device_removed};
use crate::storage::{Storage, store_failed};

const LINK_CODE_SECONDS: u64 = Duration::from_millis(limits::DEVICE_CODE_MILLIS).as_secs();
const ADMIN_CODE_SECONDS: u64 = 86_400;
const RECOVERY_CODE_ENDED: &str =
    "Your recovery code has stopped working, since a removed device had it. Make a new one in Settings.";

pub(crate) struct Devices {
    pub(crate) storage: Storage,
    pub(crate) health: Health,
    pub(crate) clock: Arc<Clock>,
    pub(crate) sessions: Arc<Sessions>,
    pub(crate) notices: Notices,
}

impl Devices {
    /// The answer to `devices`.
    pub(crate) async fn list(&self, player: PlayerId, asker: DeviceId) -> Result<HostMessage, Error> {
        Ok(describe(&self.read(player).await?, asker))
    }

    pub(crate) async fn link_code(&self, player: PlayerId, asker: DeviceId) -> Result<HostMessage, Error> {
        let expires_at = self.clock.wall_seconds() + LINK_CODE_SECONDS;
        let code = self.make_code(player, CodeKind::Link { asker, expires_at }).await?;
        Ok(HostMessage::DeviceCode { code, seconds: LINK_CODE_SECONDS as u32 })
    }

    pub(crate) async fn recovery_code(&self, player: PlayerId, asker: DeviceId) -> Result<HostMessage, Error> {
        let code = self.make_code(player, CodeKind::Recovery { asker }).await?;
        self.announce_change(player, asker).await;
        Ok(HostMessage::RecoveryCode { code })
    }

    /// Returns the code, and the seconds for which it is good.
    pub(crate) async fn admin_code(&self, player: PlayerId) -> Result<(String, u64), Error> {
        let expires_at = self.clock.wall_seconds() + ADMIN_CODE_SECONDS;
        Ok((self.make_code(player, CodeKind::Admin { expires_at }).await?, ADMIN_CODE_SECONDS))
    }

    async fn make_code(&self, player: PlayerId, kind: CodeKind) -> Result<String, Error> {
        self.health.require_store()?;
        let code = DeviceCode::new(kind);
        let hash = code.hash();
        let stored = self.storage.run(move |store| store.put_code(player, &hash, kind)).await;
        stored.map_err(store_failed)?.map_err(refusal).map(|()| code.spelled())
    }

    pub(crate) async fn remove(&self, player: PlayerId, asker: DeviceId, id: DeviceId) -> Result<HostMessage, Error> {
        self.health.require_store()?;
        // A hello with its token is either refused, or has a session by the time that this looks for one.
        let _player = self.sessions.lock_player(player).await?;
        let had_recovery_code = self.read(player).await?.has_recovery_code;
        let removed = self.storage.run(move |store| store.remove_device(player, asker, id)).await;
        removed.map_err(store_failed)?.map_err(refusal)?;
        self.sessions.end_if(player, id, |_| Some(device_removed()));
        self.announce_change(player, asker).await;
        let list = self.read(player).await?;
        if had_recovery_code && !list.has_recovery_code {
            self.sessions.send_to(player, HostMessage::Note { text: RECOVERY_CODE_ENDED.into(), unasked: true });
        }
        Ok(describe(&list, asker))
    }

    /// Does [`Self::follow_change`] on every host.
    pub(crate) async fn announce_change(&self, player: PlayerId, by: DeviceId) {
        self.notices.tell(Notice::DevicesChanged { player, by });
        self.follow_change(player, by).await;
    }

    /// Disconnects the devices that have been removed, and sends the new list to the rest, but for the one that knows.
    pub(crate) async fn follow_change(&self, player: PlayerId, by: DeviceId) {
        // These come first, or one that is linked meanwhile would seem to have been removed.
        let mut sessions = self.sessions.of(player);
        sessions.retain(|session| session.device != by);
        if sessions.is_empty() {
            return;
        }
        let Ok(list) = self.read(player).await else { return };
        for session in sessions {
            if list.has(session.device) {
                session.outbound.send(describe(&list, session.device));
            } else {
                self.sessions.end_if(player, session.device, |_| Some(device_removed()));
            }
        }
    }

    async fn read(&self, player: PlayerId) -> Result<DeviceList, Error> {
        self.storage.run(move |store| store.devices(player)).await.map_err(store_failed)
    }
}

fn describe(list: &DeviceList, viewer: DeviceId) -> HostMessage {
    let info = |device: &Device| DeviceInfo {
        id: device.id,
        name: device.name.clone(),
        seen_at: device.seen_at,
        current: device.id == viewer,
        push: device.has_push,
    };
    HostMessage::Devices { devices: list.devices.iter().map(info).collect(), has_recovery_code: list.has_recovery_code }
}

fn refusal(error: DeviceError) -> Error {
    let text = match error {
        DeviceError::AskerRemoved => return device_removed(),
        DeviceError::NoSuchDevice => "you have no such device".into(),
        DeviceError::TooMany => format!("a player can have at most {} devices; remove one first", limits::DEVICES),
        DeviceError::LastWayIn => "this is your only device; link another or save a recovery code first".into(),
    };
    ErrorCode::NotAllowed.because(text)
}
