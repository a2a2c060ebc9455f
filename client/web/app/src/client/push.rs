//! The way to and from `push.js`, which does the browser's side of Web Push and is loaded only when it is needed.

use parlor_protocol::{ClientMessage, PushSubscription};
use wasm_bindgen::prelude::wasm_bindgen;

use super::change;

#[wasm_bindgen]
extern "C" {
    /// Fills in the page's elements of the class `push`. After a welcome it also renews the subscription. The key is
    /// empty if the host has push turned off.
    #[wasm_bindgen(js_name = updatePush)]
    pub(crate) fn update_push(key: &str, is_welcome: bool);
}

/// An empty endpoint ends the subscription.
#[wasm_bindgen(js_name = sendSubscription)]
#[expect(unreachable_pub, reason = "it is for JavaScript")]
pub fn send_subscription(endpoint: String, p256dh: String, auth: String) {
    let request = match endpoint.is_empty() {
        true => ClientMessage::UnsubscribePush,
        false => ClientMessage::SubscribePush(PushSubscription { endpoint, p256dh, auth }),
    };
    change(|client| client.send(request));
}
