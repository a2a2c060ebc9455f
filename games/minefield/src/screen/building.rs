//! Phase one: the 34 tiles by suit, and the hand that is made from them.

use parlor_sdk::view::{Align, Justify, Node, column, row, space};

use super::command::{Command, Target};
use super::input::may_suggest;
use super::scene::{Scene, TABLE_WIDTH};
use super::style::{self, GOLD, INK, IVORY, caption};
use super::tile::{self, Badge};
use super::waits;
use crate::names;
use crate::rules::{HAND, Suit, Tile, Wait, Worth, waiting_on};

const RACK_TILE: f32 = 54.0;
const HAND_TILE: f32 = 58.0;
const SUIT_LABEL: f32 = 84.0;
const GAP: f32 = 3.0;

pub(super) fn table(scene: Scene) -> Node {
    let me = scene.known.me.unwrap_or_default();
    let opponent = if scene.known.ready[me.other().index()] { "is ready" } else { "is still building" };
    let detail =
        format!("You are {}. {} {opponent}.", names::tile(scene.known.discards.wind(me)), scene.nick(me.other()));
    let headline = scene.status_bar(format!("Choose {HAND} tiles that wait for a win"), IVORY, &detail);
    column([headline, rack(scene), hand(scene), buttons(scene)]).justify(Justify::SpaceBetween)
}

fn rack(scene: Scene) -> Node {
    let draft = &scene.screen.draft;
    let of_suit = |suit| draft.rack().filter(move |(_, tile)| tile.suit() == suit);
    let longest = Suit::ALL.map(|suit| of_suit(suit).count()).into_iter().max().unwrap_or(1);
    let width = RACK_TILE.min((TABLE_WIDTH - SUIT_LABEL) / longest as f32 - GAP);
    let rows = Suit::ALL.map(|suit| {
        let tiles = of_suit(suit).map(|(place, tile)| {
            let face = scene.face(tile, width);
            if draft.is_chosen(place) {
                face.clickable(Target::Rack(place)).selected(true).opacity(0.2)
            } else {
                face.badge(hint(scene, tile)).clickable(Target::Rack(place))
            }
        });
        let label = caption(names::suit(suit)).width(SUIT_LABEL - GAP);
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

fn hand(scene: Scene) -> Node {
    let chosen = scene.screen.draft.chosen();
    let title = caption(format!("Your hand: {} of {HAND}", chosen.len()));
    let tiles = chosen.map(|(place, tile)| scene.face(tile, HAND_TILE).clickable(Target::Hand(place)));
    let places = tiles.chain(std::iter::repeat_with(|| tile::slot(HAND_TILE))).take(HAND);
    column([title, row(places).gap(GAP).justify(Justify::Center).padding(10.0).fill(style::SLOT).radius(10.0)]).gap(5.0)
}

fn buttons(scene: Scene) -> Node {
    let draft = &scene.screen.draft;
    let plain = |command: Command, label| scene.button(Target::Command(command), label, style::PANEL, IVORY);
    let suggest = if scene.screen.suggestion.is_some() { "Searching..." } else { Command::Suggest.label() };
    let suggest = may_suggest(scene.known, scene.context).then(|| plain(Command::Suggest, suggest).width(190.0));
    // A hand that cannot win is allowed, but its button does not invite.
    let confirm = match draft.hand().zip(scene.known.me) {
        Some((hand, me)) if waits::can_win(scene, me, hand) => {
            scene.button(Target::Command(Command::Confirm), Command::Confirm.label(), GOLD, INK)
        }
        Some(_) => plain(Command::Confirm, "Declare riichi anyway"),
        None => plain(Command::Confirm, Command::Confirm.label()).enabled(false),
    };
    row(suggest)
        .child(plain(Command::Undo, Command::Undo.label()).enabled(draft.can_undo()))
        .child(plain(Command::Clear, Command::Clear.label()).enabled(!draft.is_empty()))
        .child(plain(Command::Yaku, Command::Yaku.label()).selected(scene.screen.shows_yaku))
        .children([space(), confirm])
        .gap(10.0)
}
