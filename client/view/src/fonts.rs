//! The fonts: Inter, by Rasmus Andersson (SIL Open Font License 1.1), before those that come with egui.

use std::sync::{Arc, LazyLock};

use egui::epaint::text::VariationCoords;
use egui::{FontData, FontDefinitions, FontFamily, FontId, FontTweak};

static BOLD: LazyLock<FontFamily> = LazyLock::new(|| FontFamily::Name("bold".into()));

/// The bold font, which [`install`](crate::install) provides.
pub fn bold(size: f32) -> FontId {
    FontId::new(size, BOLD.clone())
}

pub(crate) fn definitions() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    for (name, weight, family) in [("Inter", 400.0, FontFamily::Proportional), ("Inter Bold", 700.0, BOLD.clone())] {
        let tweak = FontTweak { coords: VariationCoords::new([(b"wght", weight)]), ..FontTweak::default() };
        let data = FontData::from_static(damascene_fonts_inter::INTER_VARIABLE).tweak(tweak);
        fonts.font_data.insert(name.to_owned(), Arc::new(data));
        fonts.families.insert(family, [name.to_owned()].into_iter().chain(fallbacks.clone()).collect());
    }
    fonts.families.entry(FontFamily::Monospace).or_default().push("Inter".to_owned());
    fonts
}
