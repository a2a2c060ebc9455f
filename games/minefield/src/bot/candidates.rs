//! Every waiting hand that some tiles can make, built from its parts and produced lazily.

use crate::rules::{Kinds, Reading, Set, Tile, Tiles};

/// A hand with one of its waits, in one reading. The same hand can come up several times.
pub(super) struct Candidate {
    pub(super) hand: Tiles,
    pub(super) wait: Tile,
    pub(super) reading: Reading,
}

pub(super) fn all(dealt: Tiles) -> impl Iterator<Item = Candidate> {
    let with_sets = three_sets(dealt).flat_map(move |(sets, rest)| {
        waiting_for_the_pair(dealt, sets, rest).chain(waiting_for_a_set(dealt, sets, rest))
    });
    thirteen_orphans(dealt).chain(with_sets).chain(seven_pairs(dealt))
}

/// Each set that `tiles` hold, from `least` on so that no combination comes twice, with what it leaves.
fn sets_in(tiles: Tiles, least: Option<Set>) -> impl Iterator<Item = (Set, Tiles)> {
    let sets = tiles.kinds().iter().flat_map(Set::starting_at).filter(move |&set| Some(set) >= least);
    sets.filter_map(move |set| Some((set, set.take_from(tiles)?)))
}

fn three_sets(dealt: Tiles) -> impl Iterator<Item = ([Set; 3], Tiles)> {
    sets_in(dealt, None).flat_map(|(first, rest)| {
        sets_in(rest, Some(first)).flat_map(move |(second, rest)| {
            sets_in(rest, Some(second)).map(move |(third, rest)| ([first, second, third], rest))
        })
    })
}

fn waiting_for_the_pair(dealt: Tiles, [a, b, c]: [Set; 3], rest: Tiles) -> impl Iterator<Item = Candidate> {
    sets_in(rest, Some(c)).flat_map(move |(fourth, rest)| {
        rest.kinds().iter().filter_map(move |pair| {
            let reading = Reading::Sets { sets: [a, b, c, fourth], pair, completed: None };
            Some(Candidate { hand: dealt.minus(rest.without(pair)?), wait: pair, reading })
        })
    })
}

fn waiting_for_a_set(dealt: Tiles, [a, b, c]: [Set; 3], rest: Tiles) -> impl Iterator<Item = Candidate> {
    pairs_in(rest).flat_map(move |(pair, rest)| {
        let triplets = pairs_in(rest).map(|(wait, rest)| (Set::Triplet(wait), wait, rest));
        triplets.chain(partial_runs(rest)).map(move |(fourth, wait, rest)| {
            let reading = Reading::Sets { sets: [a, b, c, fourth], pair, completed: Some(fourth) };
            Candidate { hand: dealt.minus(rest), wait, reading }
        })
    })
}

fn pairs_in(tiles: Tiles) -> impl Iterator<Item = (Tile, Tiles)> {
    tiles.at_least(2).iter().filter_map(move |pair| Some((pair, tiles.without(pair)?.without(pair)?)))
}

/// Each run of which `tiles` hold two, with the third and what the two leave.
fn partial_runs(tiles: Tiles) -> impl Iterator<Item = (Set, Tile, Tiles)> {
    let runs = Tile::all().filter(|first| first.neighbour(2).is_some()).map(Set::Run);
    runs.filter(move |run| (run.kinds() & tiles.kinds()).len() >= 2).flat_map(move |run| {
        run.kinds().iter().filter_map(move |wait| Some((run, wait, tiles.without(run.kinds() - wait.into())?)))
    })
}

fn seven_pairs(dealt: Tiles) -> impl Iterator<Item = Candidate> {
    subsets(dealt.at_least(2), 6).flat_map(move |pairs| {
        (dealt.kinds() - pairs).iter().filter_map(move |wait| {
            let hand = Tiles::default().with(pairs)?.with(pairs | wait.into())?;
            Some(Candidate { hand, wait, reading: Reading::SevenPairs })
        })
    })
}

fn subsets(kinds: Kinds, size: usize) -> Box<dyn Iterator<Item = Kinds>> {
    match kinds.first() {
        _ if size == 0 => Box::new([Kinds::NONE].into_iter()),
        Some(first) if kinds.len() >= size => Box::new([true, false].into_iter().flat_map(move |taken| {
            let part = if taken { first.into() } else { Kinds::NONE };
            subsets(kinds - first.into(), size - part.len()).map(move |others| others | part)
        })),
        _ => Box::new([].into_iter()),
    }
}

fn thirteen_orphans(dealt: Tiles) -> impl Iterator<Item = Candidate> {
    Kinds::ORPHANS.iter().flat_map(move |pair| {
        Kinds::ORPHANS.iter().filter_map(move |wait| {
            let hand = Tiles::default().with(Kinds::ORPHANS)?.with(pair)?.without(wait)?;
            hand.minus(dealt).kinds().is_empty().then_some(Candidate { hand, wait, reading: Reading::ThirteenOrphans })
        })
    })
}
