//! Puts Arabic, Hebrew and other right-to-left text in its order on the screen.
//!
//! egui shapes each word properly, but sets the words from left to right. So each finished row is rearranged here, by
//! Unicode's bidirectional algorithm. The text itself stays as it was written, for copying and for screen readers.

use std::ops::Range;
use std::sync::Arc;

use egui::epaint::Vertex;
use egui::epaint::text::{Glyph, Row};
use egui::{Context, FullOutput, Shape};
use unicode_bidi::{BidiClass, Level, ParagraphBidiInfo, bidi_class};

/// The same turned round is their other half.
const MIRRORED: &str = "()[]{}<>«»‹›";

pub(crate) struct RightToLeft;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// The shaper has put these in order within their word.
    Letter,
    /// The shaper has taken these for letters, so a number is the wrong way round.
    Digit,
    Other,
}

/// Glyphs that move together: a right-to-left word, a number, or any other character with its marks.
struct Piece {
    kind: Kind,
    glyphs: Range<usize>,
}

fn kind(character: char) -> Kind {
    let is_of_the_scripts = ('\u{590}'..='\u{8ff}').contains(&character);
    match bidi_class(character) {
        BidiClass::AN | BidiClass::EN if is_of_the_scripts => Kind::Digit,
        BidiClass::R | BidiClass::AL => Kind::Letter,
        _ if is_of_the_scripts => Kind::Letter,
        _ => Kind::Other,
    }
}

/// None if the text needs no rearranging. It goes by most of the letters and not by the first, which is often a nick's.
pub(crate) fn direction(text: &str) -> Option<Level> {
    if text.is_ascii() {
        return None;
    }
    let right_to_left = text.chars().filter(|&it| kind(it) != Kind::Other).count();
    let left_to_right = text.chars().filter(|&it| bidi_class(it) == BidiClass::L).count();
    (right_to_left > 0).then(|| if right_to_left > 2 * left_to_right { Level::rtl() } else { Level::ltr() })
}

/// An invisible character joins the piece before it, so nobody can turn other people's text round with an override.
fn pieces(glyphs: &[Glyph]) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = Vec::new();
    for (index, glyph) in glyphs.iter().enumerate() {
        let kind = kind(glyph.chr);
        let is_invisible = glyph.advance_width == 0.0 && (kind == Kind::Other || glyph.uv_rect.is_nothing());
        match pieces.last_mut() {
            Some(last) if is_invisible || (kind == last.kind && kind != Kind::Other) => last.glyphs.end = index + 1,
            _ => pieces.push(Piece { kind, glyphs: index..index + 1 }),
        }
    }
    pieces
}

/// The corners of a glyph that has a picture: top left, top right, bottom left, bottom right.
fn corners<'a>(vertices: &'a mut [Vertex], glyph: &Glyph) -> Option<&'a mut [Vertex; 4]> {
    vertices.get_mut(glyph.first_vertex as usize..).filter(|_| !glyph.uv_rect.is_nothing())?.first_chunk_mut()
}

/// Returns for each glyph where its reading now ends, which is its left edge if it runs from the right.
fn rearrange(row: &mut Row, direction: Level, pixels_per_point: f32) -> Vec<f32> {
    let Row { glyphs, visuals, .. } = row;
    let pieces = pieces(glyphs);
    let sample: String = pieces.iter().map(|piece| glyphs[piece.glyphs.start].chr).collect();
    let levels = ParagraphBidiInfo::new(&sample, Some(direction)).reordered_levels_per_char(0..sample.len());
    let mut edges = vec![0.0; glyphs.len()];
    let Some(first) = glyphs.first() else { return edges };

    let mut cursor = first.pos.x;
    for index in ParagraphBidiInfo::reorder_visual(&levels) {
        let piece = &pieces[index];
        let own = &glyphs[piece.glyphs.clone()];
        let start = own[0].pos.x;
        let end = glyphs
            .get(piece.glyphs.end)
            .map_or_else(|| own.iter().map(Glyph::max_x).fold(start, f32::max), |next| next.pos.x);
        for (glyph, edge) in own.iter().zip(&mut edges[piece.glyphs.clone()]) {
            let left = cursor + if piece.kind == Kind::Digit { end - glyph.max_x() } else { glyph.pos.x - start };
            *edge = if levels[index].is_rtl() { left } else { left + glyph.advance_width };
            let Some(corners) = corners(&mut visuals.mesh.vertices, glyph) else { continue };
            // A view's large text has been stretched, and only its vertices know.
            let stretch = (corners[1].pos.x - corners[0].pos.x) / glyph.uv_rect.size.x;
            let shift = ((left - glyph.pos.x) * stretch * pixels_per_point).round() / pixels_per_point;
            corners.iter_mut().for_each(|corner| corner.pos.x += shift);
            if levels[index].is_rtl() && MIRRORED.contains(glyph.chr) {
                let [top_left, top_right, bottom_left, bottom_right] = corners;
                std::mem::swap(&mut top_left.uv, &mut top_right.uv);
                std::mem::swap(&mut bottom_left.uv, &mut bottom_right.uv);
            }
        }
        cursor += end - start;
    }
    edges
}

/// Rearranges the one row of a text, and returns the place of a cursor before each character and after the last.
pub(crate) fn cursor_places(row: &mut Row, text: &str, direction: Level, pixels_per_point: f32) -> Vec<f32> {
    let edges = rearrange(row, direction, pixels_per_point);
    let wide = row.glyphs.iter().zip(edges).filter(|(glyph, _)| glyph.advance_width > 0.0);
    let mut written: Vec<(char, f32)> = wide.map(|(glyph, end)| (glyph.chr, end)).collect();
    // The shaper has turned each right-to-left word round.
    written.split_mut(|&(character, _)| kind(character) == Kind::Other).for_each(<[_]>::reverse);
    let mut written = written.into_iter().peekable();
    let mut places = vec![if direction.is_rtl() { row.size.x } else { 0.0 }];
    for character in text.chars() {
        // A mark, or the rest of a ligature, has no width of its own.
        let before = places[places.len() - 1];
        places.push(written.next_if(|&(drawn, _)| drawn == character).map_or(before, |(_, end)| end));
    }
    places
}

fn visit(shape: &mut Shape) {
    match shape {
        Shape::Vec(shapes) => shapes.iter_mut().for_each(visit),
        Shape::Text(text) => {
            let Some(direction) = direction(text.galley.text()) else { return };
            let galley = Arc::make_mut(&mut text.galley);
            for placed in galley.rows.iter_mut().filter(|placed| !placed.glyphs.is_empty()) {
                rearrange(Arc::make_mut(&mut placed.row), direction, galley.pixels_per_point);
            }
        }
        _ => {}
    }
}

impl egui::Plugin for RightToLeft {
    fn debug_name(&self) -> &'static str {
        "right-to-left text"
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        output.shapes.iter_mut().for_each(|clipped| visit(&mut clipped.shape));
    }
}
