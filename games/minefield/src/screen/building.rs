//! Phase one: the 34 tiles by suit, and the hand that is made from them.

use parlor_sdk::view::{Align, Justify, Node, column, row, space, wrap};

use super::command::{Command, Target};
use super::layout::Part;
use super::scene::Scene;
use super::style::{self, GOLD, INK, IVORY, caption};
use super::tile::{self, Badge};
use super::{sidebar, status, waits};
use crate::names;
use crate::rules::{HAND, Suit, Tile, Wait, Worth, waiting_on};

const RACK_TILE: f32 = 54.0;
const SUIT_LABEL: f32 = 84.0;
const GAP: f32 = 3.0;

pub(super) fn table(scene: Scene) -> Node {
    let parts = [Part::Right(status::bar(scene)), Part::Left(rack(scene)), Part::Left(hand(scene))];
    let below = sidebar::strip(scene).into_iter().chain([buttons(scene)]);
    scene.layout.arrange(parts.into_iter().chain(below.map(Part::Right)))
}

/// A line for each suit. On a phone a long suit would make the tiles too small, so there they run on.
fn rack(scene: Scene) -> Node {
    let (draft, layout) = (&scene.screen.draft, scene.layout);
    let pickable = |(place, tile), width| {
        let face = scene.face(tile, width);
        if draft.is_chosen(place) {
            face.clickable(Target::Rack(place)).selected(true).opacity(0.2)
        } else {
            face.badge(hint(scene, tile)).clickable(Target::Rack(place))
        }
    };
    if let Some(across) = layout.by_shape(None, Some(8), Some(9)) {
        let width = (layout.table_width() + 1.0) / across as f32 - 1.0;
        return tile::lines(draft.rack().map(|it| pickable(it, width)), across, 1.0);
    }
    let of_suit = |suit| draft.rack().filter(move |(_, tile)| tile.suit() == suit);
    let longest = Suit::ALL.map(|suit| of_suit(suit).count()).into_iter().max().unwrap_or(1);
    let width = RACK_TILE.min((layout.table_width() - SUIT_LABEL) / longest as f32 - GAP);
    let rows = Suit::ALL.map(|suit| {
        let label = caption(names::suit(suit)).width(SUIT_LABEL - GAP);
        let tiles = of_suit(suit).map(|it| pickable(it, width));
        row([label]).children(tiles).gap(GAP).align(Align::Center).height(tile::height(RACK_TILE))
    });
    column(rows).gap(8.0)
}

/// With one tile to go, what this one would make of the hand. With none, whether discarding it is furiten.
fn hint(scene: Scene, tile: Tile) -> Option<Badge> {
    let draft = &scene.screen.draft;
    if let Some(hand) = draft.hand() {
        return waiting_on(hand).has(tile).then_some(Badge::Furiten);
    }
    let hand = draft.tiles().with(tile).filter(|_| draft.chosen().len() == HAND - 1)?;
    let best = Wait::all(hand, scene.known.conditions(scene.known.me?)).iter().map(Wait::worth).max()?;
    Some(if best == Worth::Enough { Badge::Mangan } else { Badge::Cheap })
}

/// A compact hand is too small for a finger, so its tiles go back from the rack.
fn hand(scene: Scene) -> Node {
    let (chosen, layout) = (scene.screen.draft.chosen(), scene.layout);
    let (count, width) = (chosen.len(), layout.by_shape(58.0, 26.0, 24.0));
    let tiles = chosen.map(|(place, tile)| {
        let face = scene.face(tile, width);
        if layout.is_compact() { face.node() } else { face.clickable(Target::Hand(place)) }
    });
    let places = row(tiles.chain(std::iter::repeat_with(|| tile::slot(width))).take(HAND)).justify(Justify::Center);
    if layout.is_compact() {
        return places.gap(1.0);
    }
    let title = caption(format!("Your hand: {count} of {HAND}"));
    column([title, places.gap(GAP).padding(10.0).fill(style::SLOT).radius(10.0)]).gap(5.0)
}

fn buttons(scene: Scene) -> Node {
    let (draft, layout) = (&scene.screen.draft, scene.layout);
    let plain = |command: Command, label| scene.button(Target::Command(command), label, style::PANEL, IVORY);
    let suggest = (!scene.context.is_rated()).then(|| match scene.screen.suggestion {
        _ if layout.is_compact() => plain(Command::Suggest, "Suggest"),
        Some(_) => plain(Command::Suggest, "Searching...").width(190.0),
        None => plain(Command::Suggest, Command::Suggest.label()).width(190.0),
    });
    // A hand that cannot win is allowed, but its button does not invite.
    let confirm = match draft.hand().zip(scene.known.me) {
        Some((hand, me)) if waits::can_win(scene, me, hand) => {
            scene.button(Target::Command(Command::Confirm), Command::Confirm.label(), GOLD, INK)
        }
        Some(_) => plain(Command::Confirm, layout.pick("Declare riichi anyway", "Riichi anyway")),
        None => plain(Command::Confirm, Command::Confirm.label()).enabled(false),
    };
    let edits = wrap(suggest)
        .child(plain(Command::Undo, Command::Undo.label()).enabled(draft.can_undo()))
        .child(plain(Command::Clear, Command::Clear.label()).enabled(!draft.is_empty()));
    if layout.is_compact() {
        return edits.child(confirm).gap(4.0);
    }
    let yaku = plain(Command::Yaku, Command::Yaku.label()).selected(scene.screen.shows_yaku);
    edits.children([yaku, space(), confirm]).gap(8.0)
}
