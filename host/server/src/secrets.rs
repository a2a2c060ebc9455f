//! Randomness and tokens.

use std::io::{self, Write};
use std::path::Path;

use hmac::{Hmac, KeyInit, Mac};
use parlor_model::MatchId;
use parlor_protocol::Token;
use parlor_store::{Store, TokenHash};
use sha2::Sha256;

use crate::documents;

const ID_DOCUMENT: &str = "host-id";
const REPLAY_SECRET_DOCUMENT: &str = "replay-secret";
const PUSH_SECRET_DOCUMENT: &str = "push-secret";

/// A host starts only if the system has given it randomness. Should that fail later, the caller's task ends.
pub(crate) fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the operating system has randomness");
    bytes
}

pub(crate) fn new_token() -> String {
    hex::encode(random::<24>())
}

pub(crate) fn hash_token(token: &str) -> TokenHash {
    TokenHash(Token(token.into()).hash())
}

/// All hosts of one store have the same id.
pub(crate) fn host_id(store: &dyn Store) -> parlor_store::Result<String> {
    read_or_make(store, ID_DOCUMENT, || hex::encode(random::<6>()))
}

/// What opens the replay of a private match to someone who was not there.
pub(crate) fn replay_key(store: &dyn Store, id: MatchId) -> parlor_store::Result<String> {
    let secret = read_or_make(store, REPLAY_SECRET_DOCUMENT, new_token)?;
    let mac = Hmac::<Sha256>::new_from_slice(secret.as_bytes()).expect("a key may have any length");
    Ok(hex::encode(&mac.chain_update(id.0).finalize().into_bytes()[..16]))
}

/// The key that signs pushes is made from it. Browsers' subscriptions hold only for that key.
pub(crate) fn push_secret(store: &dyn Store) -> parlor_store::Result<String> {
    read_or_make(store, PUSH_SECRET_DOCUMENT, new_token)
}

fn read_or_make(store: &dyn Store, name: &str, make: fn() -> String) -> parlor_store::Result<String> {
    let fill = |text: &mut String| {
        if text.is_empty() {
            *text = make();
        }
    };
    documents::change(store, name, fill).map(|(stored, ())| stored.value)
}

/// Reads the admin's token from the data folder, where the first start makes it.
pub(crate) fn admin_token(data: &Path) -> io::Result<TokenHash> {
    let path = data.join(crate::admin::TOKEN_FILE);
    match crate::admin::read_token(&path) {
        Ok(token) if !token.is_empty() => return Ok(hash_token(&token)),
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        _ => {}
    }
    let token = new_token();
    // A temporary file is readable by its owner only.
    let mut file = tempfile::NamedTempFile::new_in(data)?;
    writeln!(file, "{token}")?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(hash_token(&token))
}
