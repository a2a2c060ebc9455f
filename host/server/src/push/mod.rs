//! Web Push: tells a player who is not looking that a correspondence match wants them.

mod attention;
mod delivery;
mod guard;
mod in_flight;
mod message;
mod sender;

use parlor_model::{DeviceId, PlayerId};
use parlor_protocol::{Error, ErrorCode, PushSubscription};
use parlor_store::Store;

use self::delivery::Delivery;
use self::guard::Guard;
use self::message::Vapid;
pub(crate) use self::sender::Sender;
use crate::config::Config;
use crate::push_stand_in::PushStandIn;
use crate::secrets;
use crate::storage::{Storage, store_failed};

/// A host with push turned off has none. It holds no store, which a slow request would keep open after a stop.
pub(crate) struct WebPush {
    /// What browsers subscribe with.
    pub(crate) public_key: String,
    vapid: Vapid,
    guard: Guard,
    delivery: Delivery,
    stand_in: Option<PushStandIn>,
}

impl WebPush {
    /// It blocks.
    pub(crate) fn open(config: &Config, store: &dyn Store) -> parlor_store::Result<Self> {
        let stand_in = config.push_stand_in.clone();
        let guard = stand_in.as_ref().map_or(Guard::Public, |stand_in| Guard::Only(stand_in.addresses.clone()));
        let delivery = Delivery::new(guard.clone(), stand_in.as_ref().map(|stand_in| &stand_in.certificate[..]));
        let vapid = Vapid::new(&secrets::push_secret(store)?, config.push_contact.clone());
        Ok(Self { public_key: vapid.public_key(), vapid, guard, delivery, stand_in })
    }

    pub(crate) async fn subscribe(
        &self,
        storage: &Storage,
        player: PlayerId,
        device: DeviceId,
        subscription: PushSubscription,
    ) -> Result<(), Error> {
        let endpoint = message::read_keys(&subscription).and_then(|_| self.guard.check(&subscription.endpoint));
        let endpoint = endpoint.map_err(|cause| ErrorCode::BadMessage.because(format!("cannot subscribe: {cause}")))?;
        let subscription = PushSubscription { endpoint: endpoint.into(), ..subscription };
        storage.run(move |store| store.pushes().subscribe(player, device, &subscription)).await.map_err(store_failed)
    }
}

pub(crate) fn push_is_off() -> Error {
    ErrorCode::BadMessage.because("cannot subscribe: this host's admin has turned push off")
}
