//! What a player of Bazaar sees and can do.

use parlor_sdk::Seat;
use parlor_sdk::turns::{Scene, TurnBased};
use parlor_sdk::view::{
    Align, Color, Input, Node, View, button, column, countdown, row, slider, space, text, text_input, wrap,
};

use crate::rules::{PITCH_LENGTH, THINKING_TIME};
use crate::{Bazaar, Move, Sale};

const WOOD: Color = Color::rgb(0xD9A45B);
const DARK_WOOD: Color = Color::rgb(0x4A2C10);

/// What the player has set up toward their next move.
#[derive(Default)]
pub struct Draft {
    pitch: String,
    bid: u32,
}

impl Draft {
    pub(crate) fn take(&mut self, input: Input, bazaar: &Bazaar) -> Option<Move> {
        match input {
            Input::Edited("pitch", pitch) => self.pitch = pitch.into(),
            Input::Slid("coins", coins) => self.bid = coins.round() as u32,
            Input::Dropped(id, "stall") if bazaar.lot.is_none() => {
                let index = id.strip_prefix("crate-")?.parse().ok()?;
                return Some(Move::Offer { index, pitch: std::mem::take(self).pitch });
            }
            Input::Clicked("bid") => return Some(Move::Bid { coins: std::mem::take(self).bid }),
            _ => {}
        }
        None
    }
}

pub(crate) fn view(bazaar: &Bazaar, draft: &Draft, scene: &Scene<Bazaar>) -> View {
    let round = format!("Round {} of {}", bazaar.round.min(bazaar.rounds), bazaar.rounds);
    let header = row([text(scene.status()).size(20.0).bold().node(), space(), text(round).color(Color::MUTED).node()]);
    let traders = bazaar.present().map(|seat| trader(bazaar, seat, scene));
    let news = bazaar.last_sale.map_or(String::new(), |sale| report(sale, scene));
    let page = column([
        header.align(Align::Center),
        wrap(traders).gap(8.0),
        text(news).center().node().height(if is_upright(scene) { 40.0 } else { 22.0 }),
        stall(bazaar, scene).grow(1.0),
    ]);
    let counter = scene.viewer().filter(|_| scene.outcome().is_none()).map(|seat| counter(bazaar, seat, draft, scene));
    let (width, height, gap) = if is_upright(scene) { (400.0, 690.0, 8.0) } else { (800.0, 600.0, 16.0) };
    View::new(width, height, page.children(counter).gap(gap).padding(gap))
}

/// A view is scaled to fit, so on an upright phone a narrow one comes out larger.
fn is_upright(scene: &Scene<Bazaar>) -> bool {
    scene.aspect() < 1.0
}

fn trader(bazaar: &Bazaar, seat: Seat, scene: &Scene<Bazaar>) -> Node {
    let trader = &bazaar.traders[seat.index()];
    let doing = match &bazaar.lot {
        _ if scene.outcome().is_some() => "",
        _ if seat == bazaar.seller => "selling",
        Some(_) if bazaar.awaits(seat) => "thinking",
        Some(_) => "has bid",
        None => "",
    };
    let card = column([
        text(scene.nick(seat)).size(14.0).center().node(),
        text(format!("{} coins", trader.coins)).size(20.0).bold().center().node(),
        text(doing).size(13.0).center().color(Color::MUTED).node().height(18.0),
    ]);
    let card = card.width(100.0).grow(1.0).padding(8.0).radius(10.0).fill(Color::SURFACE);
    if scene.viewer() == Some(seat) { card.border(2.0, Color::ACCENT) } else { card }
}

fn report(Sale { seller, buyer, price, worth }: Sale, scene: &Scene<Bazaar>) -> String {
    format!("{} paid {price} coins for {}'s crate. It was worth {worth}.", scene.nick(buyer), scene.nick(seller))
}

fn stall(bazaar: &Bazaar, scene: &Scene<Bazaar>) -> Node {
    let stall = column([]).gap(12.0).padding(14.0).centered().radius(14.0).fill(Color::SURFACE);
    let caption = |caption: String| text(caption).size(20.0).center();
    if scene.outcome().is_some() {
        return stall.child(caption("The bazaar has closed.".into()));
    }
    let stall = match &bazaar.lot {
        Some(lot) if lot.pitch.is_empty() => stall.child(wooden_crate(lot.worth.get().ok())),
        Some(lot) => stall.child(wooden_crate(lot.worth.get().ok())).child(caption(format!("“{}”", lot.pitch))),
        None if scene.my_turn() => {
            stall.child(caption("Drag a crate here to sell it.".into())).drop_target("stall", "The stall")
        }
        None => stall.child(caption(format!("{} is choosing a crate.", scene.nick(bazaar.seller)))),
    };
    stall.child(countdown(bazaar.deadline - THINKING_TIME, bazaar.deadline, Color::ACCENT).width(260.0))
}

/// The player's own crates, and the controls for their move.
fn counter(bazaar: &Bazaar, seat: Seat, draft: &Draft, scene: &Scene<Bazaar>) -> Node {
    let Some(trader) = bazaar.traders.get(seat.index()) else { return row([]) };
    let selling = scene.my_turn() && bazaar.lot.is_none();
    let stock = trader.stock.get().into_iter().flatten().enumerate().map(|(index, worth)| {
        wooden_crate(Some(worth)).draggable(format!("crate-{index}"), format!("Crate worth {worth}")).enabled(selling)
    });
    let hint = |hint| text(hint).size(14.0).color(Color::MUTED).node();
    let controls = if selling {
        column([
            hint("First, what will you say about it?"),
            text_input("pitch", "Sales pitch", &draft.pitch, PITCH_LENGTH).height(48.0),
        ])
    } else if scene.my_turn() {
        let coins = slider("coins", "Coins to bid", draft.bid.into(), 0.0..=trader.highest_bid().into(), 1.0);
        let bid = button("bid", if draft.bid == 0 { "Pass".into() } else { format!("Bid {}", draft.bid) });
        column([
            hint("What is it worth to you?"),
            row([coins.height(48.0).grow(1.0), bid.size(100.0, 48.0)]).gap(14.0).align(Align::Center),
        ])
    } else {
        column([])
    };
    let stock = column([hint("Your crates. Only you see their worth."), row(stock).gap(10.0)]).gap(8.0).width(290.0);
    let parts = [stock, controls.gap(8.0).grow(1.0)];
    if is_upright(scene) { column(parts).gap(8.0) } else { row(parts).gap(24.0) }
}

fn wooden_crate(worth: Option<&u32>) -> Node {
    let worth = text(worth.map_or("?".into(), u32::to_string)).size(34.0).bold().color(DARK_WOOD);
    column([worth.node()]).size(84.0, 84.0).centered().radius(8.0).fill(WOOD).border(5.0, DARK_WOOD.mix(WOOD, 0.45))
}
