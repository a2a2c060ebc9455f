//! The pictures of the pieces and the board, and the sounds.

use cozy_chess::{Color, Piece};
use parlor_sdk::Asset;
use parlor_sdk::boards::Board;
use parlor_sdk::sound::{Tone, Wave, wav};
use parlor_sdk::view::{self, Canvas, Node, Rectangle, Sprite, View, image, text};

/// The side of a square, in a view's units.
pub(crate) const SQUARE: f32 = 56.0;
pub(crate) const BOARD: f32 = 8.0 * SQUARE;
pub(crate) const LAST_MOVE: view::Color = view::Color::rgba(0xD8D03070);
pub(crate) const CHOSEN: view::Color = view::Color::rgba(0x1F6B3570);
pub(crate) const PREMOVE: view::Color = view::Color::rgba(0x2848A870);
pub(crate) const CHECK: view::Color = view::Color::rgba(0xE82020A0);
const SHADES: [view::Color; 2] = [view::Color::rgb(0xECDAB9), view::Color::rgb(0xAE8A68)];
const WHITE_PIECES: [&str; 6] = [
    include_str!("../pieces/pawn.svg"),
    include_str!("../pieces/knight.svg"),
    include_str!("../pieces/bishop.svg"),
    include_str!("../pieces/rook.svg"),
    include_str!("../pieces/queen.svg"),
    include_str!("../pieces/king.svg"),
];

/// The name of a piece and of its picture, as `White knight`.
pub(crate) fn name(color: Color, piece: Piece) -> String {
    format!("{color:?} {}", format!("{piece:?}").to_lowercase())
}

pub(crate) fn piece(color: Color, piece: Piece, size: f32) -> Node {
    image(name(color, piece), size, size)
}

/// A piece on a light square of its own, so that a black one shows on a dark theme.
pub(crate) fn tile(color: Color, kind: Piece, size: f32) -> Node {
    view::row([piece(color, kind, size)]).fill(SHADES[0]).radius(size / 8.0)
}

pub(crate) fn assets() -> Vec<Asset> {
    let pieces = Piece::ALL.into_iter().zip(WHITE_PIECES).flat_map(|(piece, white)| {
        let black = white.replace("#fff", "#333").replace("#111", "#ddd");
        [(Color::White, white.into()), (Color::Black, black)]
            .map(|(color, svg)| Asset::svg(name(color, piece), 256, 256, svg))
    });
    let knock = |hertz, after| {
        [Tone::new(Wave::Noise, hertz * 9.0, 30), Tone::new(Wave::Sine, hertz, 70).volume(0.6)]
            .map(|it| it.after(after))
    };
    let capture = [knock(260.0, 0), knock(170.0, 50)].concat();
    pieces.chain([Asset::sound("move", wav(knock(190.0, 0))), Asset::sound("capture", wav(capture))]).collect()
}

/// An empty board, as the player of this colour faces it.
pub(crate) fn board(side: Color) -> Board {
    Board::new(8, 8, SQUARE).turned(side == Color::Black)
}

/// The picture under that board, with its coordinates.
pub(crate) fn squares(side: Color) -> Canvas {
    let mut canvas = chequer(8, 8, SQUARE);
    for index in 0..8 {
        let line = if side == Color::White { index } else { 7 - index };
        let along = f32::from(index) * SQUARE;
        let label =
            |name: u8, shade: u8| text(char::from(name)).size(10.0).bold().color(SHADES[usize::from(shade % 2)]);
        canvas.text(2.0, along + 8.0, label(b'8' - line, index + 1));
        canvas.text(along + SQUARE - 2.0, BOARD - 8.0, label(b'a' + line, index).right());
    }
    canvas
}

pub(crate) fn cover() -> View {
    let mut canvas = chequer(4, 3, 80.0);
    let pieces = [
        (Color::Black, Piece::Rook, 0.0, 0.0),
        (Color::Black, Piece::King, 3.0, 0.0),
        (Color::White, Piece::Knight, 1.0, 1.0),
        (Color::White, Piece::Queen, 2.0, 1.0),
    ];
    for (color, piece, column, row) in pieces {
        canvas.sprite(Sprite::new(name(color, piece), column * 80.0, row * 80.0, 80.0, 80.0));
    }
    View::new(320.0, 180.0, canvas.node().size(320.0, 180.0))
}

/// The dark squares lie on one light plate, so that no seams show between them.
fn chequer(columns: u8, rows: u8, side: f32) -> Canvas {
    let [width, height] = [columns, rows].map(|count| f32::from(count) * side);
    let mut canvas = Canvas::new(width, height);
    canvas.rectangle(Rectangle::new(0.0, 0.0, width, height).fill(SHADES[0]));
    for (column, row) in (0..rows).flat_map(|row| ((row + 1) % 2..columns).step_by(2).map(move |column| (column, row)))
    {
        canvas.rectangle(Rectangle::new(f32::from(column) * side, f32::from(row) * side, side, side).fill(SHADES[1]));
    }
    canvas
}
