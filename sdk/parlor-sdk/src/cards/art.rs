//! Draws the cards as SVG, on a sheet of 200 by 280.
//!
//! A card looks the same upside down, so most of it is drawn as an upper half and then turned. The figures of the
//! court cards are such halves, in the folder `art`, and wear their suit's colour as `currentColor`.

use super::{BACK, Card, Rank, Suit};
use crate::Asset;

const BLACK: &str = "#1b1b24";
const RED: &str = "#cc1f2d";
const GOLD: &str = "#f0bd45";
const NAVY: &str = "#27477f";

/// The ranks from two to ace, as strokes in a box of 28 by 42 whose top middle is the origin.
const RANKS: [&str; 13] = [
    "M-12 10C-11-3 12-4 12 11C12 22-8 29-12 42H13",
    "M-11 0H11L-2 16C18 15 17 42-1 42Q-9 42-13 36",
    "M7 42V0L-14 30H14",
    "M11 0H-8L-11 19C0 11 13 17 13 28C13 44-7 46-13 36",
    "M8 0C-6 1-13 14-13 29A13 13 0 0 0 13 29A13 13 0 0 0-13 29",
    "M-13 0H13Q0 19-4 42",
    "M0 19C-15 19-15 0 0 0S15 19 0 19C-17 19-17 42 0 42S17 19 0 19Z",
    "M-8 42C6 41 13 28 13 13A13 13 0 0 0-13 13A13 13 0 0 0 13 13",
    "M-18 3L-14 0V42M-1 11A9 11 0 0 1 17 11V31A9 11 0 0 1-1 31Z",
    "M0 0H10V30C10 46-12 46-12 31",
    "M-14 15A14 15 0 0 1 14 15V27A14 15 0 0 1-14 27ZM2 30L16 45",
    "M-12 0V42M13 0L-12 26M-3 17L14 42",
    "M-15 42L0 0L15 42M-10 30H10",
];

/// The pictures of all cards, and of their back.
pub fn assets() -> Vec<Asset> {
    let faces = Card::all().map(|card| (card.asset(), face(card)));
    faces.chain([(BACK.into(), back())]).map(|(name, shapes)| Asset::svg(name, 200, 280, sheet(&shapes))).collect()
}

/// Puts shapes on a blank card. Its edge sets it off from the card beneath.
fn sheet(shapes: &str) -> String {
    let blank =
        r##"<rect x="1" y="1" width="198" height="278" rx="14" fill="#fffefa" stroke="#84848c" stroke-width="2"/>"##;
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 280">{blank}{shapes}</svg>"#)
}

fn face(Card { suit, rank }: Card) -> String {
    let ink = if matches!(suit, Suit::Hearts | Suit::Diamonds) { RED } else { BLACK };
    let corner = format!(
        r#"<path transform="translate(30 18)" fill="none" stroke="{ink}" stroke-width="8" stroke-linecap="round"
        stroke-linejoin="round" d="{}"/>{}"#,
        RANKS[rank.index()],
        pip(suit, 30, 88, 36),
    );
    let middle = match rank {
        Rank::JACK => court(suit, include_str!("art/jack.svg")),
        Rank::QUEEN => court(suit, include_str!("art/queen.svg")),
        Rank::KING => court(suit, include_str!("art/king.svg")),
        Rank::ACE if suit == Suit::Spades => pip(suit, 100, 138, 124) + shapes_of(include_str!("art/ace.svg")),
        Rank::ACE => pip(suit, 100, 140, 88),
        Rank(count) => pips(suit, count),
    };
    format!(r#"<g fill="{ink}">{middle}{}</g>"#, both_ways(&corner))
}

/// A suit's sign, `size` high around a point.
fn pip(suit: Suit, x: u16, y: u16, size: u16) -> String {
    let outline = match suit {
        Suit::Clubs => "M-15-10A23 23 0 1 1 15-10A23 23 0 1 1 4 20Q6 42 18 50H-18Q-6 42-4 20A23 23 0 1 1-15-10Z",
        Suit::Diamonds => "M0-52Q17-23 40 0Q17 23 0 52Q-17 23-40 0Q-17-23 0-52Z",
        Suit::Spades => {
            "M0-50C14-28 44-12 44 12C44 34 16 40 4 22Q6 42 18 50H-18Q-6 42-4 22C-16 40-44 34-44 12C-44-12-14-28 0-50Z"
        }
        Suit::Hearts => "M0 48C-14 24-46 4-46-21C-46-50-8-55 0-26C8-55 46-50 46-21C46 4 14 24 0 48Z",
    };
    format!(r#"<path transform="translate({x} {y}) scale({})" d="{outline}"/>"#, f32::from(size) / 100.0)
}

/// The pips of a card from two to ten.
fn pips(suit: Suit, count: u8) -> String {
    const LEFT: u16 = 75;
    const RIGHT: u16 = 125;
    // The first have a twin in the lower half, and the second have none.
    let (twinned, single): (&[_], &[_]) = match count {
        2 => (&[(100, 56)], &[]),
        3 => (&[(100, 56)], &[(100, 140)]),
        4 => (&[(LEFT, 56), (RIGHT, 56)], &[]),
        5 => (&[(LEFT, 56), (RIGHT, 56)], &[(100, 140)]),
        6 => (&[(LEFT, 56), (RIGHT, 56)], &[(LEFT, 140), (RIGHT, 140)]),
        7 => (&[(LEFT, 56), (RIGHT, 56)], &[(LEFT, 140), (RIGHT, 140), (100, 98)]),
        8 => (&[(LEFT, 56), (RIGHT, 56), (100, 98)], &[(LEFT, 140), (RIGHT, 140)]),
        9 => (&[(LEFT, 42), (RIGHT, 42), (LEFT, 106), (RIGHT, 106)], &[(100, 140)]),
        _ => (&[(LEFT, 42), (RIGHT, 42), (LEFT, 110), (RIGHT, 110), (100, 76)], &[]),
    };
    let size = if count < 9 { 42 } else { 36 };
    let draw = |places: &[(u16, u16)]| places.iter().map(|&(x, y)| pip(suit, x, y, size)).collect::<String>();
    both_ways(&draw(twinned)) + &draw(single)
}

/// A two-headed figure with a belt, on a panel that leaves the corners free.
fn court(suit: Suit, figure: &str) -> String {
    let (robe, tint) = match suit {
        Suit::Clubs => ("#26694f", "#e9f2e4"),
        Suit::Diamonds => ("#d4562a", "#fdf1d8"),
        Suit::Spades => (NAVY, "#e6edf7"),
        Suit::Hearts => ("#bd2337", "#fce9e4"),
    };
    format!(
        r#"<path fill="{tint}" stroke="{robe}" stroke-width="1.5"
        d="M64 12H180q8 0 8 8V152q0 8-8 8H152q-8 0-8 8V260q0 8-8 8H20q-8 0-8-8V128q0-8 8-8H48q8 0 8-8V20q0-8 8-8Z"/>
        <g color="{robe}">{}</g>
        <rect x="35" y="135" width="130" height="10" rx="5" fill="{GOLD}" stroke="{BLACK}" stroke-width="2"/>
        <path stroke="{robe}" stroke-width="4" stroke-linecap="round" stroke-dasharray="0 11" d="M45 140H156"/>"#,
        both_ways(shapes_of(figure)),
    )
}

/// A lattice of diamonds around a compass rose.
fn back() -> String {
    let places = (0..15).flat_map(|row| (0..10).map(move |column| (28 + column * 16, 20 + row * 16)));
    let lattice: String = places.map(|(x, y)| format!("M{x} {y}l8 8-8 8-8-8Z")).collect();
    let ray = |(turn, length)| {
        format!(
            r##"<g transform="translate(100 140) rotate({turn})"><path fill="{GOLD}" d="M0 0L-7-9L0-{length}L7-9Z"/>
            <path fill="#fff6dc" d="M0 0L-7-9L0-{length}Z"/></g>"##
        )
    };
    let rays = [(45, 28), (135, 28), (0, 40), (90, 40)].map(ray).concat();
    format!(
        r##"<rect x="10" y="10" width="180" height="260" rx="7" fill="{NAVY}"/><path fill="#3f66a8" d="{lattice}"/>
        <g stroke="{GOLD}" stroke-width="2"><rect x="18" y="18" width="164" height="244" rx="3" fill="none"/>
        <circle cx="100" cy="140" r="50" fill="{NAVY}"/><circle cx="100" cy="140" r="44" fill="none" stroke-width="1"/>
        </g>{}"##,
        both_ways(&rays),
    )
}

/// Shapes, and the same turned about the middle of the card.
fn both_ways(shapes: &str) -> String {
    format!(r#"{shapes}<g transform="rotate(180 100 140)">{shapes}</g>"#)
}

/// What is inside the outermost tag of an SVG file.
fn shapes_of(file: &str) -> &str {
    file.split_once('>').map_or(file, |(_, rest)| rest.trim_end().trim_end_matches("</svg>"))
}
