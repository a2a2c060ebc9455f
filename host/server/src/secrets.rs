//! Randomness and tokens.

use std::io::{self, Write};
use std::path::Path;

use parlor_protocol::Token;
use parlor_store::{Store, TokenHash};

use crate::documents;

const ID_DOCUMENT: &str = "host-id";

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

/// All hosts of one store have the same.
pub(crate) fn host_id(store: &dyn Store) -> parlor_store::Result<String> {
    loop {
        let stored = documents::read::<String>(store, ID_DOCUMENT)?;
        if stored.revision > 0 {
            return Ok(stored.value);
        }
        documents::write(store, ID_DOCUMENT, documents::Revised { value: hex::encode(random::<6>()), ..stored })?;
    }
}

/// Reads the admin's token from the data folder, where the first start makes it.
pub(crate) fn admin_token(data: &Path) -> io::Result<TokenHash> {
    let path = data.join(crate::admin::TOKEN_FILE);
    match std::fs::read_to_string(&path) {
        Ok(text) if !crate::admin::clean_token(&text).is_empty() => {
            return Ok(hash_token(crate::admin::clean_token(&text)));
        }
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
