//! A player's rules of thumb, and a search that tries them on deals that fit what it has seen.

use parlor_sdk::cards::{Card, Rank, Suit, leader};
use parlor_sdk::turns::{Search, TreeSearch};
use parlor_sdk::{Random, Seat};

use crate::rules::{BAG_PENALTY, TRUMP};
use crate::{Move, Spades, Stage};

const PLAYOUTS: u32 = 200;
/// A hand that is this many points better than the other side's is as good as any.
const RICH_HAND: f32 = 150.0;

pub(crate) fn search(game: &Spades, seat: Seat) -> Box<dyn Search<Move>> {
    let start = game.clone();
    let judge = move |game: &Spades, seat: Seat| {
        let lead = || lead(game, seat.team(2)) - lead(&start, seat.team(2));
        (game.plays.len() == 52).then(|| 0.5 + lead() as f32 / RICH_HAND / 2.0)
    };
    TreeSearch::new(game, seat, 4, PLAYOUTS).guessing(guess).following(hunch).judging(judge)
}

/// How far a side is ahead, with each bag counted as its share of the penalty.
fn lead(game: &Spades, side: usize) -> i64 {
    let worth = |side: usize| game.scores[side] - BAG_PENALTY * i64::from(game.bags[side]);
    worth(side) - worth(1 - side)
}

/// Deals out the unseen cards, and to nobody a suit that they have failed to follow if that can be helped.
fn guess(game: &mut Spades, random: &mut Random) {
    let held = game.hands.iter().flat_map(|hand| hand.cards().unwrap_or_default());
    let seen: Vec<Card> = held.chain(game.plays.iter().map(|(_, card)| card)).copied().collect();
    let mut unseen: Vec<Card> = Card::all().filter(|card| !seen.contains(card)).collect();
    random.shuffle(&mut unseen);
    let mut voids = [[false; 4]; 4];
    for trick in game.plays.chunks(4) {
        let led = trick[0].1.suit;
        trick.iter().for_each(|(seat, card)| voids[seat.index()][led as usize] |= card.suit != led);
    }
    // Whoever can hold the fewest suits chooses first.
    let mut hands: Vec<_> = game.hands.iter_mut().zip(voids).collect();
    hands.sort_by_key(|(_, voids)| voids.iter().filter(|&&is_void| !is_void).count());
    hands.into_iter().for_each(|(hand, voids)| hand.guess(&mut unseen, |card| !voids[card.suit as usize]));
}

pub(crate) fn hunch(game: &Spades, seat: Seat) -> Option<Move> {
    match game.phase.name {
        Stage::Bidding => Some(Move::Bid { tricks: bid(game, seat)? }),
        _ => Some(Move::Play { card: card(game, seat)? }),
    }
}

fn bid(game: &Spades, seat: Seat) -> Option<u8> {
    let hand = game.hands[seat.index()].cards().ok()?;
    let ranks = |suit| hand.iter().filter(|card| card.suit == suit).map(|card| card.rank.value()).collect::<Vec<_>>();
    // A card is safe for nil if enough lower ones of its suit can go before it.
    let is_low = |suit| ranks(suit).iter().zip([6, 9, 11, 14]).all(|(&rank, most)| rank <= most);
    let spades = ranks(Suit::Spades);
    let partner_bid = game.bids[seat.index() ^ 2];
    if Suit::ALL.into_iter().all(is_low) && spades.len() <= 3 && partner_bid != Some(0) {
        return Some(0);
    }
    // An honour counts if it has enough cards below it, and in a side suit if that is too short to be trumped.
    let honour = |card: &Card| {
        let (length, higher) = (ranks(card.suit).len(), usize::from(Rank::ACE.value() - card.rank.value()));
        let odds = if card.suit == Suit::Spades { [1.0, 0.95, 0.8, 0.5] } else { [0.95, 0.75, 0.3, 0.0] };
        odds.get(higher).filter(|_| length > higher && (card.suit == Suit::Spades || length + higher < 7)).copied()
    };
    // Long spades take tricks by themselves, and others do where a side suit is short.
    let short: usize = Suit::ALL.into_iter().map(|suit| 2usize.saturating_sub(ranks(suit).len())).sum();
    let trumps = spades.len().saturating_sub(3) as f32 * 0.85 + short.min(spades.len().min(3) / 2) as f32 * 0.6;
    let tricks = (hand.iter().filter_map(honour).sum::<f32>() + trumps).round() as u8;
    Some(tricks.min(13 - partner_bid.unwrap_or(0)).max(1))
}

fn card(game: &Spades, seat: Seat) -> Option<Card> {
    let mut cards = game.playable(seat);
    cards.sort_by_key(|card| (card.suit == Suit::Spades, card.rank));
    let (lowest, highest) = (*cards.first()?, *cards.last()?);
    let is_nil = |seat: Seat| game.bids[seat.index()] == Some(0) && game.tricks[seat.index()] == 0;
    let partner = Seat(seat.0 ^ 2);
    let needs_tricks = |side| matches!(game.contract(side), (contract, taken) if taken < contract);
    let wants = !is_nil(seat) && (is_nil(partner) || needs_tricks(seat.team(2)));
    let Some((ahead, best)) = leader(game.trick(), TRUMP) else {
        let is_gone = |card: Card| game.plays.iter().any(|play| play.1 == card);
        let is_top = |top: &&Card| Card::all().filter(|&it| it.suit == top.suit && it > **top).all(is_gone);
        let fallback = if wants && is_nil(partner) { highest } else { lowest };
        return Some(cards.iter().filter(|_| wants).find(is_top).copied().unwrap_or(fallback));
    };
    let cheapest_win = cards.iter().copied().find(|&card| card.beats(best, TRUMP));
    let dearest_loss = cards.iter().copied().rfind(|&card| !card.beats(best, TRUMP));
    let is_last = game.trick().len() == 3;
    Some(match cheapest_win {
        // Whoever wants no trick, or wants a rival's nil to take it, sheds the highest card that loses.
        _ if !wants || is_nil(ahead) && ahead != partner => {
            dearest_loss.unwrap_or(if is_last { highest } else { lowest })
        }
        Some(_) if ahead == partner && !is_nil(partner) && (is_last || best.rank >= Rank::QUEEN) => lowest,
        Some(cheapest) if is_last || cheapest.suit != game.trick()[0].1.suit => cheapest,
        Some(_) => highest,
        None => lowest,
    })
}
