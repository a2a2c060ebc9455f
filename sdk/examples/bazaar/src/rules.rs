//! Bazaar's state and rules.

use parlor_sdk::turns::{Secret, Turn};
use parlor_sdk::{MatchTime, Refusal, Seat};
use serde::{Deserialize, Serialize};

/// The most that a crate is worth, and so the most that anyone may bid.
pub(crate) const MOST_WORTH: u32 = 20;
pub(crate) const PITCH_LENGTH: u32 = 80;
/// Milliseconds to make an offer, and again to bid.
pub(crate) const THINKING_TIME: u64 = 60_000;
const FIRST_COINS: u32 = 30;
const STOCK_SIZE: usize = 3;

/// The state of a match.
#[derive(Clone, Serialize, Deserialize)]
pub struct Bazaar {
    pub traders: Vec<Trader>,
    pub seller: Seat,
    /// The crate on the stall. Until there is one, it is the seller's move.
    pub lot: Option<Lot>,
    pub last_sale: Option<Sale>,
    pub round: u32,
    pub rounds: u32,
    pub deadline: MatchTime,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Trader {
    pub coins: u32,
    /// The worth of each crate that they can sell.
    pub stock: Secret<Vec<u32>>,
    pub gone: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Lot {
    pub worth: Secret<u32>,
    pub pitch: String,
    /// In the order made. Who has bid is public, and how much is not.
    pub bids: Vec<(Seat, Secret<u32>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sale {
    pub seller: Seat,
    pub buyer: Seat,
    pub price: u32,
    pub worth: u32,
}

impl Trader {
    pub(crate) fn new(turn: &mut Turn) -> Self {
        let stock = (0..STOCK_SIZE).map(|_| new_crate(turn)).collect();
        Self { coins: FIRST_COINS, stock: Secret::new(stock), gone: false }
    }

    pub(crate) fn highest_bid(&self) -> u32 {
        self.coins.min(MOST_WORTH)
    }
}

fn new_crate(turn: &mut Turn) -> u32 {
    turn.random().range(0..u64::from(MOST_WORTH) + 1) as u32
}

impl Bazaar {
    pub(crate) fn open(seats: usize, rounds: u32, turn: &mut Turn) -> Self {
        let traders = (0..seats).map(|_| Trader::new(turn)).collect();
        let deadline = turn.now() + THINKING_TIME;
        Self { traders, seller: Seat(0), lot: None, last_sale: None, round: 1, rounds, deadline }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.round > self.rounds || self.present().count() < 2
    }

    pub(crate) fn is_waiting_for(&self, seat: Seat) -> bool {
        let bidding = |lot: &Lot| seat != self.seller && lot.bids.iter().all(|(bidder, _)| *bidder != seat);
        self.present().any(|present| present == seat) && self.lot.as_ref().map_or(seat == self.seller, bidding)
    }

    pub(crate) fn offer(&mut self, index: usize, pitch: &str, turn: &Turn) -> Result<(), Refusal> {
        let stock = self.traders[self.seller.index()].stock.get_mut()?;
        if self.lot.is_some() {
            return Err("There is a crate on the stall already. Bid on it.".into());
        } else if index >= stock.len() {
            return Err(format!("Your crates are numbered from 0 to {}.", stock.len() - 1).into());
        } else if pitch.chars().count() > PITCH_LENGTH as usize {
            return Err(format!("A sales pitch has at most {PITCH_LENGTH} characters.").into());
        }
        self.lot = Some(Lot { worth: Secret::new(stock.remove(index)), pitch: pitch.trim().into(), bids: Vec::new() });
        self.deadline = turn.now() + THINKING_TIME;
        Ok(())
    }

    pub(crate) fn bid(&mut self, seat: Seat, coins: u32, turn: &mut Turn) -> Result<(), Refusal> {
        let lot = self.lot.as_mut().ok_or("There is nothing to bid on. Offer a crate.")?;
        let most = self.traders[seat.index()].highest_bid();
        if coins > most {
            return Err(format!("You can bid up to {most} coins.").into());
        }
        lot.bids.push((seat, Secret::new(coins)));
        self.close_sale_if_ready(turn)
    }

    pub(crate) fn dismiss(&mut self, seat: Seat, turn: &mut Turn) -> Result<(), Refusal> {
        self.traders[seat.index()].gone = true;
        if let Some(lot) = &mut self.lot {
            lot.bids.retain(|(bidder, _)| *bidder != seat);
        }
        self.close_sale_if_ready(turn)
    }

    /// Sells what is on the stall, if anyone wants it, and passes the stall on. An unsold crate is lost unopened.
    pub(crate) fn close_sale(&mut self, turn: &mut Turn) -> Result<(), Refusal> {
        self.last_sale = None;
        if let Some(lot) = self.lot.take() {
            self.last_sale = self.best_sale(&lot)?;
            self.traders[self.seller.index()].stock.get_mut()?.push(new_crate(turn));
        }
        if let Some(Sale { seller, buyer, price, worth }) = self.last_sale {
            self.traders[seller.index()].coins += price;
            self.traders[buyer.index()].coins += worth;
            self.traders[buyer.index()].coins -= price;
        }
        let (first, later) = (self.present().next(), self.present().find(|&seat| seat > self.seller));
        self.round += u32::from(later.is_none());
        self.seller = later.or(first).unwrap_or_default();
        self.deadline = turn.now() + THINKING_TIME;
        Ok(())
    }

    fn close_sale_if_ready(&mut self, turn: &mut Turn) -> Result<(), Refusal> {
        if self.present().any(|seat| self.is_waiting_for(seat)) { Ok(()) } else { self.close_sale(turn) }
    }

    fn best_sale(&self, lot: &Lot) -> Result<Option<Sale>, Refusal> {
        let (worth, mut best) = (*lot.worth.get()?, None::<Sale>);
        for (buyer, bid) in &lot.bids {
            let price = *bid.get()?;
            if price > best.map_or(0, |best| best.price) {
                best = Some(Sale { seller: self.seller, buyer: *buyer, price, worth });
            }
        }
        Ok(best)
    }

    pub(crate) fn present(&self) -> impl Iterator<Item = Seat> {
        Seat::all(self.traders.len()).filter(|seat| !self.traders[seat.index()].gone)
    }
}
