//! The picture on the game's card.

use parlor_sdk::view::{View, column, overlay, row};

use super::style::{GOLD, felt};
use super::tile::{self, Badge, Face};
use crate::rules::{HAND, Tile};

/// A hidden hand, and the step that was one too many.
pub(crate) fn cover() -> View {
    let hidden = row(vec![tile::back(20.0); HAND]).gap(1.0);
    let steps = ["M7", "P1", "S1", "X6"].into_iter().filter_map(|name| name.parse().ok());
    let steps = steps.map(|tile| Face::plain(tile, 48.0).node());
    let mine = Face::plain(Tile::RED, 56.0).outline(GOLD).badge(Badge::Ron).node().offset(4.0, -4.0);
    let content = column([hidden, row(steps).child(mine).gap(4.0).centered()]).gap(22.0).centered();
    View::new(320.0, 180.0, overlay([felt(320.0, 180.0, 7.0).node(), content.size(320.0, 180.0)]))
}
