//! Icons, from the Lucide font.

use std::sync::LazyLock;

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{Align2, Color32, Context, FontData, FontFamily, FontId, Rect, Ui};
pub(crate) use lucide_icons::Icon;

/// A family of its own, so that nobody's text can pass for one of the app's icons.
static FAMILY: LazyLock<FontFamily> = LazyLock::new(|| FontFamily::Name("icons".into()));

pub(super) fn install(context: &Context) {
    let family = InsertFontFamily { family: FAMILY.clone(), priority: FontPriority::Highest };
    context.add_font(FontInsert::new("Lucide", FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES), vec![family]));
}

pub(super) fn paint(ui: &Ui, icon: Icon, rect: Rect, color: Color32) {
    let font = FontId::new(rect.height(), FAMILY.clone());
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, icon.unicode(), font, color);
}
