//! Keeps the admin token across a reload of this tab.
//!
//! The players' pages have the console's origin, and one that is opened in this tab can read the tab's storage. So that
//! holds only random bytes. The token is masked with them, and lies in the console's own entries of the history, which
//! no other page can read. Once the mask is gone, none of those entries is worth anything.

use sycamore::web::window;
use web_sys::Storage;

const MASK: &str = "parlor.console";

fn storage() -> Option<Storage> {
    window().session_storage().ok()?
}

fn mask() -> Option<Vec<u8>> {
    serde_json::from_str(&storage()?.get_item(MASK).ok()??).ok()
}

fn new_mask(length: usize) -> Option<Vec<u8>> {
    let mut mask = vec![0; length];
    window().crypto().ok()?.get_random_values_with_u8_array(&mut mask).ok()?;
    storage()?.set_item(MASK, &serde_json::to_string(&mask).ok()?).ok()?;
    Some(mask)
}

fn masked(bytes: &[u8], mask: &[u8]) -> Vec<u8> {
    bytes.iter().zip(mask).map(|(byte, mask)| byte ^ mask).collect()
}

/// Call it for each new entry of the history. If the browser keeps nothing, a reload asks for the token again.
pub(super) fn keep(token: &str) -> Option<()> {
    let mask = mask().filter(|mask| mask.len() == token.len()).or_else(|| new_mask(token.len()))?;
    let state = serde_json::to_string(&masked(token.as_bytes(), &mask)).ok()?;
    window().history().ok()?.replace_state(&state.into(), "").ok()
}

pub(super) fn recall() -> Option<String> {
    let state: Vec<u8> = serde_json::from_str(&window().history().ok()?.state().ok()?.as_string()?).ok()?;
    String::from_utf8(masked(&state, &mask()?)).ok()
}

pub(super) fn forget() {
    _ = storage().map(|storage| storage.remove_item(MASK));
}
