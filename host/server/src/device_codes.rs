//! The codes that make a further device a player's: how they look, and how they are read.

use parlor_store::{CodeKind, TokenHash};

use crate::secrets::{hash_token, random};

/// It has no 0, O, 1 or I. Each character is five bits.
const ALPHABET: &[u8; 32] = b"ABCDEFGHJKLMNPQRSTUVWXYZ23456789";
const GROUP: usize = 5;
/// The longer that a code is good, the more groups it has.
const LINK_GROUPS: usize = 2;
const ADMIN_GROUPS: usize = 4;
const RECOVERY_GROUPS: usize = 5;

/// It has only the characters that count.
pub(crate) struct DeviceCode(String);

impl DeviceCode {
    pub(crate) fn new(kind: CodeKind) -> Self {
        let groups = match kind {
            CodeKind::Link { .. } => LINK_GROUPS,
            CodeKind::Admin { .. } => ADMIN_GROUPS,
            CodeKind::Recovery { .. } => RECOVERY_GROUPS,
        };
        let bytes = (0..groups).flat_map(|_| random::<GROUP>());
        Self(bytes.map(|byte| char::from(ALPHABET[usize::from(byte) % ALPHABET.len()])).collect())
    }

    /// Case, spaces and dashes of any kind do not matter.
    pub(crate) fn read(typed: &str) -> Self {
        Self(typed.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_uppercase()).collect())
    }

    /// Whether it has so few bits that all guesses together must be limited.
    pub(crate) fn is_short(&self) -> bool {
        self.0.len() < ADMIN_GROUPS * GROUP
    }

    pub(crate) fn hash(&self) -> TokenHash {
        hash_token(&self.0)
    }

    pub(crate) fn spelled(&self) -> String {
        Vec::from_iter(self.0.as_bytes().chunks(GROUP).map(String::from_utf8_lossy)).join("-")
    }
}
