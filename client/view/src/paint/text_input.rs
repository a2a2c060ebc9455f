//! Paints a view's text field.

use egui::{Align2, Frame, Key, Rect, Response, RichText, Ui, UiBuilder, vec2};
use parlor_client_core::views::widgets::{TEXT_INPUT_MARGIN, TEXT_SIZE};
use parlor_model::views::{Align, Color, Control, Font, Gesture, Text, TextInput, ThemeColor};

use super::{Walk, widgets};
use crate::affine::Affine;

impl Walk<'_> {
    /// egui's own text field, without its frame. It cannot be turned or moved, so then a picture is shown in its place.
    pub(super) fn text_input(
        &mut self,
        ui: &mut Ui,
        control: &Control,
        input: &TextInput,
        rect: Rect,
        turn: Affine,
    ) -> Response {
        let id = self.controls.id_of(&control.id);
        let inside = turn.bounds(self.inside_field(rect));
        let is_plain = self.brush.transform == Affine::IDENTITY;
        let palette = self.brush.palette;
        let font = self.brush.typesetter.plain_font(TEXT_SIZE);
        let mut field = ui.new_child(UiBuilder::new().scope_id(id.with("field")).max_rect(inside));
        field.shrink_clip_rect(turn.bounds(rect));
        field.multiply_opacity(if is_plain { self.brush.opacity } else { 0.0 });

        let typed = self.controls.draft(&control.id, &input.value);
        // A disabled widget of egui's would lose the focus, so this one stays enabled and its edits are dropped.
        let mut edited = typed.clone();
        let is_interactive = control.enabled || ui.memory(|memory| memory.has_focus(id));
        let hint = RichText::new(&input.placeholder).font(font.clone()).color(palette.muted);
        let response = crate::text_field(&mut field, id, &mut edited, font, palette.text, |edit| {
            edit.interactive(is_interactive)
                .hint_text(hint)
                .frame(Frame::NONE)
                .align(Align2::LEFT_CENTER)
                .min_size(inside.size())
                .desired_width(inside.width())
                .char_limit(input.max_chars as usize)
                .return_key(None)
        });
        if control.enabled {
            if edited != *typed {
                typed.clone_from(&edited);
                self.controls.report_typing(&control.id, Gesture::Edited(edited.clone()));
            }
            if response.has_focus() && crate::gestures::was_struck(ui, Key::Enter) {
                self.controls.report_typing(&control.id, Gesture::Submitted(edited.clone()));
            }
        }
        if !is_plain {
            self.text_input_picture(&TextInput { value: edited, ..input.clone() }, rect);
        }
        response
    }

    /// How a text field looks where it takes no input.
    pub(super) fn text_input_picture(&mut self, input: &TextInput, rect: Rect) {
        let (content, color) = match input.value.as_str() {
            "" => (input.placeholder.clone(), Color::Theme(ThemeColor::Muted)),
            value => (value.to_owned(), Color::Theme(ThemeColor::Text)),
        };
        let text = Text { content, size: TEXT_SIZE, font: Font::Regular, color, align: Align::Start };
        let inside = self.inside_field(rect);
        widgets::text(&mut self.brush, &text, inside);
    }

    fn inside_field(&self, rect: Rect) -> Rect {
        rect.shrink2(vec2(self.brush.scale.length(TEXT_INPUT_MARGIN).min(rect.width() / 2.0), 0.0))
    }
}
