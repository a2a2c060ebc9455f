//! The cards, the colours, the cover and the sounds.

use parlor_sdk::Asset;
use parlor_sdk::cards::{self, Card, Suit};
use parlor_sdk::sound::{Tone, Wave, wav};
use parlor_sdk::view::{Color, Node, Text, View, column, text};

pub(crate) const FELT: Color = Color::rgb(0x17573A);
pub(crate) const GOLD: Color = Color::rgb(0xFFD66B);

/// Text that reads on the felt.
pub(crate) fn words(content: impl Into<String>, size: f32) -> Text {
    text(content).size(size).color(Color::WHITE)
}

/// A dark plate on the felt.
pub(crate) fn plate(children: impl IntoIterator<Item = Node>) -> Node {
    column(children).padding_xy(6.0, 4.0).fill(Color::rgb(0x0C3020)).radius(8.0)
}

pub(crate) fn assets() -> Vec<Asset> {
    let flick = |after| Tone::new(Wave::Noise, 7_000.0, 60).glide_to(2_000.0).volume(0.2).after(after);
    let deal = wav((0..13).map(|card| flick(150 + card * 50)));
    [cards::assets(), vec![Asset::sound("card", wav([flick(0)])), Asset::sound("deal", deal)]].concat()
}

pub(crate) fn cover() -> View {
    let honours = Card::all().filter(|card| card.suit == Suit::Spades).skip(8).map(|card| card.face(96.0));
    View::new(320.0, 180.0, column([cards::fan(honours, 96.0, 260.0)]).centered().fill(FELT))
}
