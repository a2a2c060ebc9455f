//! The game's terms in words for the player.

use crate::rules::{Limit, Suit, Tile, Value, Yaku};

pub(crate) fn suit(suit: Suit) -> &'static str {
    match suit {
        Suit::Characters => "Characters",
        Suit::Circles => "Circles",
        Suit::Bamboo => "Bamboo",
        Suit::Honours => "Honours",
    }
}

pub(crate) fn tile(tile: Tile) -> String {
    const HONOURS: [&str; 7] = ["East", "South", "West", "North", "White dragon", "Green dragon", "Red dragon"];
    match tile.suit() {
        Suit::Honours => HONOURS[usize::from(tile.number() - 1)].into(),
        other => format!("{} of {}", tile.number(), suit(other).to_lowercase()),
    }
}

/// The mark in a tile's corner, for those who do not read its characters.
pub(crate) fn corner(tile: Tile) -> Option<String> {
    match tile.suit() {
        Suit::Characters => Some(tile.number().to_string()),
        Suit::Honours => Some(["E", "S", "W", "N", "Wh", "G", "R"][usize::from(tile.number() - 1)].into()),
        Suit::Circles | Suit::Bamboo => None,
    }
}

pub(crate) fn yaku(yaku: Yaku) -> String {
    match yaku {
        Yaku::SanshokuDoujun => "Sanshoku doujun".into(),
        Yaku::SanshokuDoukou => "Sanshoku doukou".into(),
        Yaku::SeatWind => "Seat wind".into(),
        one_word => format!("{one_word:?}"),
    }
}

pub(crate) fn worth(yaku: Yaku) -> String {
    yaku.han().map_or("Yakuman".into(), |han| format!("{han} han"))
}

/// The usual English name.
pub(crate) fn in_english(yaku: Yaku) -> &'static str {
    explanation(yaku).0
}

/// What a hand needs for it.
pub(crate) fn meaning(yaku: Yaku) -> &'static str {
    explanation(yaku).1
}

fn explanation(yaku: Yaku) -> (&'static str, &'static str) {
    match yaku {
        Yaku::Riichi => ("ready hand", "Every hand here has it."),
        Yaku::Ippatsu => ("one shot", "A win on the other player's first discard."),
        Yaku::Houtei => ("last discard", "A win on the last discard of the match."),
        Yaku::Pinfu => {
            ("no fu", "Four runs, won on a run that was open at both ends. The pair is no dragon and not your wind.")
        }
        Yaku::Tanyao => ("all simples", "Only tiles from 2 to 8."),
        Yaku::Iipeikou => ("twin runs", "The same run twice."),
        Yaku::SeatWind => ("own wind", "A triplet of your wind, East or West."),
        Yaku::Haku => ("white dragons", "A triplet of white dragons."),
        Yaku::Hatsu => ("green dragons", "A triplet of green dragons."),
        Yaku::Chun => ("red dragons", "A triplet of red dragons."),
        Yaku::Chiitoitsu => ("seven pairs", "Seven different pairs."),
        Yaku::Chanta => ("outside hand", "A 1, a 9 or an honour in every set and in the pair."),
        Yaku::Ittsu => ("straight", "The runs 1 2 3, 4 5 6 and 7 8 9 in one suit."),
        Yaku::SanshokuDoujun => ("three-suit runs", "The same run in all three suits."),
        Yaku::SanshokuDoukou => ("three-suit triplets", "The same triplet in all three suits."),
        Yaku::Toitoi => ("all triplets", "Four triplets."),
        Yaku::Sanankou => ("three closed triplets", "Three triplets that do not need the winning tile."),
        Yaku::Shousangen => ("little three dragons", "Two triplets of dragons, and a pair of the third."),
        Yaku::Honroutou => ("terminals and honours", "Only 1s, 9s and honours."),
        Yaku::Honitsu => ("half flush", "One suit and honours."),
        Yaku::Junchan => ("pure outside hand", "A 1 or a 9 in every set and in the pair."),
        Yaku::Ryanpeikou => ("two twin runs", "Two runs, each of them twice."),
        Yaku::Chinitsu => ("full flush", "One suit and nothing else."),
        Yaku::Kokushi => ("thirteen orphans", "One of every 1, 9 and honour, and a second of any of them."),
        Yaku::Suuankou => ("four closed triplets", "Four triplets, won on the pair."),
        Yaku::Daisangen => ("big three dragons", "Triplets of all three dragons."),
        Yaku::Shousuushii => ("little four winds", "Three triplets of winds, and a pair of the fourth."),
        Yaku::Daisuushii => ("big four winds", "Triplets of all four winds."),
        Yaku::Tsuuiisou => ("all honours", "Only honours."),
        Yaku::Chinroutou => ("all terminals", "Only 1s and 9s."),
        Yaku::Ryuuiisou => ("all green", "Only green dragons and the 2, 3, 4, 6 and 8 of bamboo."),
        Yaku::Chuuren => ("nine gates", "1 1 1 2 3 4 5 6 7 8 9 9 9 in one suit, and one more of that suit."),
    }
}

/// Riichi first, then from small to large, as they are called out at a table.
pub(crate) fn in_calling_order(value: &Value) -> Vec<Yaku> {
    let mut all = value.yaku.clone();
    all.sort_by_key(|&yaku| (yaku != Yaku::Riichi, yaku.han()));
    all
}

pub(crate) fn limit(limit: Limit) -> String {
    match limit {
        Limit::DoubleYakuman => "Double yakuman".into(),
        one_word => format!("{one_word:?}"),
    }
}

pub(crate) fn points(limit: Limit) -> String {
    format!("{},000", limit.points() / 1_000)
}

/// Nothing for a yakuman hand.
pub(crate) fn han_and_fu(value: &Value) -> Option<String> {
    Some(format!("{} han {} fu", value.han?, value.fu?))
}
