//! How entries are packed, in chunks and in the journal alike: each follows its length.

use super::{Failure, Result};

pub(crate) const PREFIX_BYTES: usize = size_of::<u32>();
const LEAST_GROWTH: usize = 1024;

pub fn pack(packed: &mut Vec<u8>, entry: &[u8]) {
    // Each room has such buffers, and doubling would leave up to half of them unused.
    if packed.capacity() - packed.len() < PREFIX_BYTES + entry.len() {
        packed.reserve_exact(PREFIX_BYTES + entry.len() + (packed.len() / 4).max(LEAST_GROWTH));
    }
    pack_length(packed, entry.len());
    packed.extend(entry);
}

pub(crate) fn pack_length(packed: &mut Vec<u8>, length: usize) {
    // A database refuses a value long before its length outgrows the prefix.
    packed.extend((length as u32).to_le_bytes());
}

pub fn unpack(mut packed: &[u8]) -> impl Iterator<Item = Result<&[u8]>> {
    std::iter::from_fn(move || {
        if packed.is_empty() {
            return None;
        }
        let split = std::mem::take(&mut packed)
            .split_first_chunk()
            .and_then(|(length, rest)| rest.split_at_checked(u32::from_le_bytes(*length) as usize));
        Some(split.ok_or_else(|| Failure::damaged("an entry of a log is cut short")).map(|(entry, rest)| {
            packed = rest;
            entry
        }))
    })
}
