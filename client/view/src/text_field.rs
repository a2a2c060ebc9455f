//! egui's one-line text field, with a cursor that follows right-to-left text.
//!
//! egui takes a row's glyphs for its characters in order from the left, which those of such text are not. So the field
//! is given a row that is already rearranged, with a blank glyph for each character where the cursor is to stand.

use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Color32, Event, FontId, Galley, Id, Key, Response, TextBuffer, TextEdit, Ui};

use crate::right_to_left::{cursor_places, direction};

/// More than any row is wide.
const FAR: f32 = 1e6;

/// `dress` sets all but the field's id, font and colour.
pub fn text_field(
    ui: &mut Ui,
    id: Id,
    text: &mut String,
    font: FontId,
    color: Color32,
    dress: impl FnOnce(TextEdit<'_>) -> TextEdit<'_>,
) -> Response {
    let direction = direction(text);
    let left = id.with("left edge of the text");
    let pointer = ui.read_response(id).and_then(|response| response.interact_pointer_pos());
    let pointed = pointer.zip(ui.data(|data| data.get_temp::<f32>(left))).map(|(pointer, left)| pointer.x - left);
    let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _| {
        let mut job = LayoutJob::simple_singleline(text.as_str().into(), font.clone(), color);
        job.keep_trailing_whitespace = true;
        let mut galley = ui.fonts_mut(|fonts| fonts.layout_job(job));
        place_cursors(Arc::make_mut(&mut galley), pointed);
        galley
    };
    let edit = TextEdit::singleline(text).id(id).font(font.clone()).text_color(color);
    let edit = dress(if direction.is_some() { edit.layouter(&mut layouter) } else { edit });
    let runs_leftward = direction.is_some_and(|direction| direction.is_rtl());
    if runs_leftward {
        swap_arrows(ui);
    }
    let shown = edit.show(ui);
    if runs_leftward {
        swap_arrows(ui);
    }
    ui.data_mut(|data| _ = data.insert_temp(left, shown.galley_pos.x));
    shown.response.response
}

/// `pointed` is how far along the row the pointer is held down.
fn place_cursors(galley: &mut Galley, pointed: Option<f32>) {
    let text = &galley.job.text;
    let (Some(direction), [placed]) = (direction(text), &mut galley.rows[..]) else { return };
    let row = Arc::make_mut(&mut placed.row);
    let Some(mut blank) = row.glyphs.first().copied() else { return };
    let places = cursor_places(row, text, direction, galley.pixels_per_point);
    // Of equally near places the last is taken, so that a click does not part a letter from its marks.
    let distance = |index: &usize, x: f32| (places[*index] - x).abs();
    let nearest =
        pointed.and_then(|x| (0..places.len()).rev().min_by(|a, b| distance(a, x).total_cmp(&distance(b, x))));
    blank.uv_rect = Default::default();
    blank.is_color = false;
    blank.first_vertex = row.visuals.glyph_vertex_range.end as u32;
    row.glyphs.clear();
    for (index, character) in text.chars().enumerate() {
        (blank.chr, blank.pos.x) = (character, places[index]);
        // A click goes to the first glyph whose middle is right of it, and else to the end.
        blank.advance_width = nearest.map_or(0.0, |nearest| if index < nearest { -FAR } else { FAR });
        row.glyphs.push(blank);
    }
    // This is where egui has the cursor after the last character.
    row.size.x = places[row.glyphs.len()];
}

/// To egui, Left always means towards the text's beginning.
fn swap_arrows(ui: &Ui) {
    ui.input_mut(|input| {
        for event in &mut input.events {
            match event {
                Event::Key { key: key @ Key::ArrowLeft, .. } => *key = Key::ArrowRight,
                Event::Key { key: key @ Key::ArrowRight, .. } => *key = Key::ArrowLeft,
                _ => {}
            }
        }
    });
}
