//! A push as a request: encrypted for its browser (RFC 8291), and signed for its push service (RFC 8292).

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use jwt_compact::alg::Es256;
use jwt_compact::{AlgorithmExt, Claims, Header};
use parlor_model::HostTime;
use parlor_protocol::{Alert, AlertKind, PushSubscription};
use parlor_store::Push;
use serde_json::json;
use sha2::{Digest, Sha256};
use ureq::http::Request;
use url::Url;
use web_push_native::Auth;
use web_push_native::p256::PublicKey;
use web_push_native::p256::ecdsa::SigningKey;

const HOUR: u64 = 3600;
/// The largest body that every push service must take.
const BODY_BYTES: u32 = 4096;

/// How a deployment names itself to push services.
pub(super) struct Vapid {
    key: SigningKey,
    contact: String,
}

impl Vapid {
    pub(super) fn new(secret: &str, contact: String) -> Self {
        // About one hash in four billion is no key.
        let mut hashes = std::iter::successors(Some(Sha256::digest(secret)), |hash| Some(Sha256::digest(hash)));
        let key = hashes.find_map(|hash| SigningKey::from_slice(&hash).ok()).expect("the hashes never end");
        Self { key, contact }
    }

    pub(super) fn public_key(&self) -> String {
        BASE64.encode(self.key.verifying_key().to_encoded_point(false))
    }

    /// A token may last a day at most, and half of that leaves room for a wrong clock. It stays the same for an hour,
    /// so that a service can remember having checked it.
    fn authorization(&self, endpoint: &Url, date: u64) -> Result<String, String> {
        let audience = endpoint.origin().ascii_serialization();
        let claims = Claims::new(json!({"aud": audience, "exp": (date / HOUR + 12) * HOUR, "sub": self.contact}));
        let token = Es256.token(&Header::empty().with_token_type("JWT"), &claims, &self.key);
        Ok(format!("vapid t={}, k={}", token.map_err(|error| error.to_string())?, self.public_key()))
    }

    /// `game` is the title of the room's game, and `date` is in seconds since 1970.
    pub(super) fn request(
        &self,
        push: &Push,
        endpoint: &Url,
        game: &str,
        (now, date): (HostTime, u64),
    ) -> Result<Request<Vec<u8>>, String> {
        let (key, auth) = read_keys(&push.subscription)?;
        let Alert { room, title, body } = Alert::new(push.kind, game, &push.room, &push.nick);
        let id = format!("{} {:?}", push.news, push.kind);
        // The service worker says it again in the player's language, from the parts. It names four players at most.
        let others = Vec::from_iter(push.room.players.iter().filter(|nick| **nick != push.nick));
        let (kind, count) = (format!("{:?}", push.kind), others.len());
        let parts = json!({"kind": kind, "game": game, "others": others[..count.min(4)], "count": count});
        let text = json!({"room": room, "title": title, "body": body, "id": id, "parts": parts}).to_string();
        let mut body = web_push_native::encrypt(text.into(), &key, &auth).map_err(|error| error.to_string())?;
        // RFC 8291 wants a record size above the record's, and the library gives the same. It is not authenticated.
        body[16..20].copy_from_slice(&BODY_BYTES.to_be_bytes());
        // The service sees the topic, and a room's code is a secret.
        let topic = Sha256::new().chain_update(auth).chain_update(room.as_str()).finalize();
        let request = Request::post(endpoint.as_str())
            .header("authorization", self.authorization(endpoint, date)?)
            .header("content-encoding", "aes128gcm")
            .header("content-type", "application/octet-stream")
            .header("ttl", push.deadline.map_or(24 * HOUR, |deadline| deadline.since(now) / 1000))
            .header("topic", BASE64.encode(&topic[..24]))
            .header("urgency", if push.kind == AlertKind::DayLeft { "high" } else { "normal" });
        request.body(body).map_err(|error| error.to_string())
    }
}

/// Padding is let pass, since some browsers have given it.
pub(super) fn read_keys(subscription: &PushSubscription) -> Result<(PublicKey, Auth), String> {
    fn decode<const BYTES: usize>(text: &str) -> Option<[u8; BYTES]> {
        let bare = text.strip_suffix("==").or(text.strip_suffix('=')).unwrap_or(text);
        BASE64.decode(bare).ok()?.try_into().ok()
    }
    let key = decode::<65>(&subscription.p256dh).and_then(|point| PublicKey::from_sec1_bytes(&point).ok());
    let key = key.ok_or("p256dh must be an uncompressed point of P-256, in URL-safe Base64")?;
    Ok((key, decode::<16>(&subscription.auth).ok_or("auth must be 16 bytes, in URL-safe Base64")?.into()))
}
