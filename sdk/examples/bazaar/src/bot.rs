//! Bazaar's bot.

use parlor_sdk::{Random, Seat};

use crate::{Bazaar, Move};

const PITCHES: [&str; 5] = [
    "It rattles like gold.",
    "My grandmother would never forgive me for selling this.",
    "Honestly? Nothing special.",
    "Heavy, isn't it?",
    "I am all but giving it away.",
];

/// Sells any crate with any pitch, and bids a little under what the average crate is worth.
pub(crate) fn choose(bazaar: &Bazaar, seat: Seat, random: &mut Random) -> Option<Move> {
    let trader = &bazaar.traders[seat.index()];
    Some(if bazaar.lot.is_some() {
        Move::Bid { coins: trader.highest_bid().min(random.range(3..12) as u32) }
    } else {
        Move::Offer { index: random.index(trader.stock.get().ok()?.len()), pitch: random.pick(&PITCHES)?.to_string() }
    })
}
