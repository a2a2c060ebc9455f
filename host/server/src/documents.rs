//! What is stored of the host as a whole. Another host may change it at any time.

use parlor_store::{Document, Error, Result, Store};
use serde::Serialize;
use serde::de::DeserializeOwned;

#[derive(Clone, Default)]
pub(crate) struct Revised<T> {
    pub(crate) value: T,
    /// It is 0 for a document that has never been stored.
    pub(crate) revision: u64,
}

pub(crate) fn read<T: DeserializeOwned + Default>(store: &dyn Store, name: &str) -> Result<Revised<T>> {
    let Some(Document { json, revision }) = store.document(name)? else { return Ok(Revised::default()) };
    let unreadable = |error| {
        let advice = "If a later release of Parlor wrote it, upgrade this host";
        Error::Failed(format!("its document {name:?} cannot be read: {error}. {advice}"))
    };
    Ok(Revised { value: serde_json::from_str(&json).map_err(unreadable)?, revision })
}

/// Stores the next revision, unless another host has been quicker.
pub(crate) fn write<T: Serialize>(store: &dyn Store, name: &str, changed: Revised<T>) -> Result<Option<Revised<T>>> {
    let json = serde_json::to_string(&changed.value).expect("documents have only string keys");
    let revision = changed.revision + 1;
    Ok(store.put_document(name, &Document { json, revision })?.then_some(Revised { revision, ..changed }))
}

/// Returns the document as it is now, and what `edit` has returned. `edit` is run again if another host has been quicker.
/// Nothing is written unless it has changed something, since strangers can cause some edits.
pub(crate) fn change<T: Serialize + DeserializeOwned + Default + Clone + PartialEq, R>(
    store: &dyn Store,
    name: &str,
    mut edit: impl FnMut(&mut T) -> R,
) -> Result<(Revised<T>, R)> {
    loop {
        let mut document = read::<T>(store, name)?;
        let before = document.value.clone();
        let answer = edit(&mut document.value);
        if document.value == before {
            return Ok((document, answer));
        }
        if let Some(written) = write(store, name, document)? {
            return Ok((written, answer));
        }
    }
}
