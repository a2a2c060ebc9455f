//! Parlor's own fonts have no Chinese, Japanese or Korean, so a window takes those from the system.

use std::sync::Arc;

use egui::FontId;
use egui_kittest::Harness;
use egui_system_font_provider::SystemFontProvider;

#[test]
fn each_font_falls_back_on_the_systems_for_chinese_japanese_and_korean() {
    let as_in_a_window = |context: &egui::Context| {
        context.add_font_provider(Arc::new(SystemFontProvider::new()));
        parlor_view::install(context);
    };
    let harness = Harness::builder().with_context_setup(as_in_a_window).build_ui(|_| ());
    for font in [FontId::proportional(16.0), parlor_view::bold(16.0), FontId::monospace(16.0)] {
        let is_drawn = harness.ctx.fonts_mut(|fonts| fonts.has_glyphs(&font, "麻雀アカギ한글"));
        assert!(is_drawn, "{font:?} lacks a glyph. This needs a font such as Debian's fonts-wqy-microhei");
    }
}
