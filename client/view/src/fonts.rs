//! The fonts: Inter, by Rasmus Andersson (SIL Open Font License 1.1), before those that come with egui.
//! DejaVu Sans has the symbols that these lack, such as ♠, ♞, ⚄ and arrows.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use egui::epaint::text::{Fonts, TextOptions, VariationCoords};
use egui::{FontData, FontDefinitions, FontFamily, FontId, FontTweak};

use crate::emoji;

static BOLD: LazyLock<FontFamily> = LazyLock::new(|| FontFamily::Name("bold".into()));

/// The bold font, which [`install`](crate::install) provides.
pub fn bold(size: f32) -> FontId {
    FontId::new(size, BOLD.clone())
}

/// The characters of a text that neither the bundled fonts nor the emoji have. Each is drawn as a box for a player whose
/// system has no font for it.
pub fn missing_glyphs(text: &str) -> BTreeSet<char> {
    static FONTS: LazyLock<Mutex<Fonts>> =
        LazyLock::new(|| Mutex::new(Fonts::new(TextOptions::default(), definitions())));
    let is_invisible = |it: char| {
        it.is_control()
            || matches!(it, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}')
            || matches!(it, '\u{20e3}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{e0020}'..='\u{e007f}')
    };
    let mut fonts = FONTS.lock().unwrap_or_else(PoisonError::into_inner);
    let is_missing = |&(at, it): &(usize, char)| {
        let is_drawn =
            it.is_ascii() || is_invisible(it) || emoji::is_picture(&text[..at], it, &text[at + it.len_utf8()..]);
        !is_drawn && !fonts.has_glyph(&FontId::proportional(16.0), it)
    };
    text.char_indices().filter(is_missing).map(|(_, it)| it).collect()
}

pub(crate) fn definitions() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    fonts.font_data.insert("DejaVu Sans".to_owned(), Arc::new(FontData::from_static(dejavu::sans::regular())));
    let mut fallbacks = fonts.families[&FontFamily::Proportional].clone();
    fallbacks.insert(0, "DejaVu Sans".to_owned());
    for (name, weight, family) in [("Inter", 400.0, FontFamily::Proportional), ("Inter Bold", 700.0, BOLD.clone())] {
        let tweak = FontTweak { coords: VariationCoords::new([(b"wght", weight)]), ..FontTweak::default() };
        let data = FontData::from_static(damascene_fonts_inter::INTER_VARIABLE).tweak(tweak);
        fonts.font_data.insert(name.to_owned(), Arc::new(data));
        fonts.families.insert(family, [name.to_owned()].into_iter().chain(fallbacks.clone()).collect());
    }
    fonts.families.entry(FontFamily::Monospace).or_default().extend(["Inter", "DejaVu Sans"].map(str::to_owned));
    fonts
}
