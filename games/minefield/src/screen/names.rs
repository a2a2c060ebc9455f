//! The game's terms in words for the player.

use crate::rules::{Limit, Suit, Tile, Value, Yaku};

pub(super) fn suit(suit: Suit) -> &'static str {
    match suit {
        Suit::Characters => "Characters",
        Suit::Circles => "Circles",
        Suit::Bamboo => "Bamboo",
        Suit::Honours => "Honours",
    }
}

pub(super) fn tile(tile: Tile) -> String {
    const HONOURS: [&str; 7] = ["East", "South", "West", "North", "White dragon", "Green dragon", "Red dragon"];
    match tile.suit() {
        Suit::Honours => HONOURS[usize::from(tile.number() - 1)].into(),
        other => format!("{} of {}", tile.number(), suit(other).to_lowercase()),
    }
}

/// The mark in a tile's corner, for those who do not read its characters.
pub(super) fn corner(tile: Tile) -> Option<String> {
    match tile.suit() {
        Suit::Characters => Some(tile.number().to_string()),
        Suit::Honours => Some(["E", "S", "W", "N", "Wh", "G", "R"][usize::from(tile.number() - 1)].into()),
        Suit::Circles | Suit::Bamboo => None,
    }
}

pub(super) fn yaku(yaku: Yaku) -> String {
    match yaku {
        Yaku::SanshokuDoujun => "Sanshoku doujun".into(),
        Yaku::SanshokuDoukou => "Sanshoku doukou".into(),
        Yaku::SeatWind => "Seat wind".into(),
        one_word => format!("{one_word:?}"),
    }
}

/// Riichi first, then from small to large, as they are called out at a table.
pub(super) fn in_calling_order(value: &Value) -> Vec<Yaku> {
    let mut all = value.yaku.clone();
    all.sort_by_key(|&yaku| (yaku != Yaku::Riichi, yaku.fan()));
    all
}

pub(super) fn limit(limit: Limit) -> String {
    match limit {
        Limit::DoubleYakuman => "Double yakuman".into(),
        one_word => format!("{one_word:?}"),
    }
}

pub(super) fn points(limit: Limit) -> String {
    format!("{},000", limit.points() / 1_000)
}

/// Nothing for a yakuman hand.
pub(super) fn fan_and_fu(value: &Value) -> Option<String> {
    Some(format!("{} fan {} fu", value.fan?, value.fu?))
}
