//! Parlor brings emoji and symbols. Its fonts have no Chinese, Japanese or Korean, so a window takes those from the system.

use std::sync::Arc;

use egui::{Color32, Event, FontId, Key, Pos2, Shape};
use egui_kittest::Harness;
use egui_system_font_provider::SystemFontProvider;

fn as_in_a_window(context: &egui::Context) {
    context.add_font_provider(Arc::new(SystemFontProvider::new()));
    parlor_view::install(context);
}

#[test]
fn each_font_falls_back_on_the_systems_for_chinese_japanese_and_korean() {
    let harness = Harness::builder().with_context_setup(as_in_a_window).build_ui(|_| ());
    for font in [FontId::proportional(16.0), parlor_view::bold(16.0), FontId::monospace(16.0)] {
        let is_drawn = harness.ctx.fonts_mut(|fonts| fonts.has_glyphs(&font, "麻雀アカギ한글"));
        assert!(is_drawn, "{font:?} lacks a glyph. This needs a font such as Debian's fonts-wqy-microhei");
    }
}

#[test]
fn each_emoji_is_one_coloured_picture_without_a_system_font() {
    let harness = Harness::builder().with_context_setup(parlor_view::install).build_ui(|_| ());
    let pictures = |text: &str| -> Vec<bool> {
        let galley =
            harness.ctx.fonts_mut(|it| it.layout_no_wrap(text.into(), parlor_view::bold(16.0), Color32::WHITE));
        galley.rows[0].glyphs.iter().filter(|glyph| !glyph.uv_rect.is_nothing()).map(|glyph| glyph.is_color).collect()
    };
    for emoji in ["😀", "🤔", "🫠", "❤\u{fe0f}", "👍🏽", "🇯🇵", "👩\u{200d}🚀", "1\u{fe0f}\u{20e3}"]
    {
        assert_eq!(pictures(emoji), [true], "{emoji}");
    }
    assert_eq!(pictures("1#©"), [false; 3]);
}

#[test]
fn the_symbols_of_games_are_glyphs_in_the_texts_colour_without_a_system_font() {
    let symbols = "♠♦♣♥♤♢♧♡♔♕♖♗♘♙♚♛♜♝♞♟←↑→↓↔↩⚀⚁⚂⚃⚄⚅★☆●○■□▲▶✓✗½⚑";
    let harness = Harness::builder().with_context_setup(parlor_view::install).build_ui(|_| ());
    for font in [FontId::proportional(16.0), parlor_view::bold(16.0), FontId::monospace(16.0)] {
        assert!(harness.ctx.fonts_mut(|fonts| fonts.has_glyphs(&font, symbols)), "{font:?}");
        let galley = harness.ctx.fonts_mut(|fonts| fonts.layout_no_wrap(symbols.into(), font, Color32::WHITE));
        assert!(galley.rows[0].glyphs.iter().all(|glyph| !glyph.is_color && !glyph.uv_rect.is_nothing()));
    }
    let mixed = format!("{symbols}\né😀👍🏽🇯🇵👩\u{200d}🚀1\u{fe0f}\u{20e3}雀한");
    assert_eq!(parlor_view::missing_glyphs(&mixed), ['雀', '한'].into());
}

/// The characters of a label from left to right, as they are drawn.
fn drawn(text: &'static str) -> String {
    let harness = Harness::builder().with_context_setup(as_in_a_window).build_ui(move |ui| _ = ui.label(text));
    let mut shapes = harness.output().shapes.iter();
    let label = shapes.find_map(|it| if let Shape::Text(text) = &it.shape { Some(text) } else { None });
    let row = &label.expect("a text").galley.rows[0];
    let mut glyphs: Vec<_> = row.glyphs.iter().filter(|glyph| !glyph.uv_rect.is_nothing()).collect();
    glyphs.sort_by_key(|glyph| row.visuals.mesh.vertices[glyph.first_vertex as usize].pos.x as i32);
    glyphs.iter().map(|glyph| glyph.chr).collect()
}

#[test]
fn right_to_left_text_runs_from_the_right_and_its_numbers_do_not() {
    for (text, from_the_left) in [
        ("אב גד!", &["!", "ד", "ג", "ב", "א"][..]),
        ("من هو", &["و", "ه", "ن", "م"]),
        ("אב 12 גד", &["ד", "ג", "12", "ב", "א"]),
        ("من ١٢", &["١", "٢", "ن", "م"]),
        ("אב גד won", &["ד", "ג", "ב", "א", "won"]),
        ("א \u{202e}abc", &["א", "abc"]),
    ] {
        assert_eq!(drawn(text), from_the_left.concat(), "{text}");
    }
}

/// A focused text field, with its cursor at the end.
fn field(text: &str) -> Harness<'static, String> {
    let show = |ui: &mut egui::Ui, text: &mut String| {
        let id = egui::Id::unique("field");
        let field = parlor_view::text_field(ui, id, text, FontId::proportional(16.0), Color32::WHITE, |edit| edit);
        field.accessible_name("Field").request_focus();
    };
    let mut harness = Harness::builder().with_context_setup(as_in_a_window).build_ui_state(show, text.to_owned());
    harness.run_steps(2);
    harness
}

fn cursor(field: &Harness<'_, String>) -> Pos2 {
    field.output().platform_output.ime.expect("a field with the focus").cursor_rect.center()
}

#[test]
fn a_fields_cursor_follows_right_to_left_text_by_key_and_by_click() {
    for text in ["שלום עולם", "من هو معك"] {
        let mut field = field(text);
        let end = cursor(&field);
        field.key_press(Key::Home);
        field.run_steps(2);
        let mut places = vec![cursor(&field)];
        for _ in text.chars() {
            field.key_press(Key::ArrowLeft);
            field.run_steps(2);
            places.push(cursor(&field));
        }
        assert!(places.is_sorted_by(|before, after| before.x > after.x), "{text}: {places:?}");
        assert_eq!(places.last(), Some(&end));

        for pressed in [true, false] {
            let (pos, button) = (places[2], egui::PointerButton::Primary);
            field.event(Event::PointerMoved(pos));
            field.event(Event::PointerButton { pos, button, pressed, modifiers: egui::Modifiers::NONE });
            field.run_steps(2);
        }
        assert_eq!(cursor(&field), places[2]);
        field.event(Event::Text("!".into()));
        field.run_steps(2);
        assert_eq!(field.state().chars().position(|it| it == '!'), Some(2), "{text}");
    }
}
