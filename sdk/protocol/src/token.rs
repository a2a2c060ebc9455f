//! A player's token, and how a host shows that it knows one without either side sending it.

use std::fmt;

use hmac::{Hmac, KeyInit, Mac};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// The secret that a seat, a nick and a rating belong to.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Token(pub String);

impl Token {
    pub fn new(host_id: &str, secret: &str) -> Self {
        Self(format!("{host_id}.{secret}"))
    }

    /// The [`HOST_ID_HEADER`](crate::HOST_ID_HEADER) of the host that made it.
    pub fn host_id(&self) -> &str {
        self.0.split_once('.').map_or("", |(host_id, _)| host_id)
    }

    /// What a host stores in its place.
    pub fn hash(&self) -> [u8; 32] {
        Sha256::digest(self.0.trim()).into()
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Token(secret)")
    }
}

/// A closed host's password, or the key of an invitation link.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Password(pub String);

impl Password {
    pub const MOST_CHARS: usize = 200;
}

impl fmt::Debug for Password {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Password(secret)")
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Challenge {
    /// The first half of the token's hash, in hexadecimal. The other half stays secret.
    token_id: String,
    nonce: String,
}

impl Challenge {
    pub fn new(token: &Token, nonce: [u8; 16]) -> Self {
        Self { token_id: hex::encode(&token.hash()[..16]), nonce: hex::encode(nonce) }
    }

    pub fn start_of_hash(&self) -> Option<[u8; 16]> {
        hex::decode(&self.token_id).ok()?.try_into().ok()
    }

    /// It names the host's own URL, so a stranger gains nothing by passing the challenge on to a real host.
    pub fn proof(&self, token_hash: &[u8; 32], url: &str) -> String {
        let mac = Hmac::<Sha256>::new_from_slice(token_hash).expect("a key may have any length");
        hex::encode(mac.chain_update(format!("{url} {}", self.nonce)).finalize().into_bytes())
    }
}
