//! The light and the dark theme.

use egui::{Color32, CornerRadius, Stroke, Theme, Ui, Visuals};

/// The colours of the light or the dark theme, for the app and for games alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette {
    pub theme: Theme,
    /// The window.
    pub background: Color32,
    /// A panel or a card.
    pub surface: Color32,
    /// What lies on a panel, such as a button.
    pub raised: Color32,
    /// Borders and separators.
    pub outline: Color32,
    pub text: Color32,
    /// Text that matters less.
    pub muted: Color32,
    pub accent: Color32,
    /// Text on `accent`, `good`, `warning` or `bad`.
    pub on_accent: Color32,
    pub good: Color32,
    pub warning: Color32,
    pub bad: Color32,
}

const fn rgb(hex: u32) -> Color32 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

impl Palette {
    pub const DARK: Self = Self {
        theme: Theme::Dark,
        background: rgb(0x12141A),
        surface: rgb(0x1C1F28),
        raised: rgb(0x2A2F3C),
        outline: rgb(0x3D4456),
        text: rgb(0xECEEF3),
        muted: rgb(0x9EA6B8),
        accent: rgb(0x8AA4FF),
        on_accent: rgb(0x10131C),
        good: rgb(0x5BD08F),
        warning: rgb(0xF0B84E),
        bad: rgb(0xFF7D7D),
    };

    pub const LIGHT: Self = Self {
        theme: Theme::Light,
        background: rgb(0xF2F3F7),
        surface: rgb(0xFFFFFF),
        raised: rgb(0xE4E7EF),
        outline: rgb(0xC5CAD8),
        text: rgb(0x1A1D26),
        muted: rgb(0x596175),
        accent: rgb(0x3652D0),
        on_accent: rgb(0xFFFFFF),
        good: rgb(0x14713F),
        warning: rgb(0x8A5700),
        bad: rgb(0xB92530),
    };

    /// The palette of the theme that `ui` is drawn in.
    pub fn of(ui: &Ui) -> &'static Self {
        Self::of_theme(Theme::from_dark_mode(ui.visuals().dark_mode))
    }

    pub fn of_theme(theme: Theme) -> &'static Self {
        match theme {
            Theme::Dark => &Self::DARK,
            Theme::Light => &Self::LIGHT,
        }
    }

    /// egui's own widgets in these colours.
    pub(crate) fn visuals(&self) -> Visuals {
        let mut visuals = self.theme.default_visuals();
        visuals.panel_fill = self.background;
        visuals.window_fill = self.surface;
        visuals.window_stroke = Stroke::new(1.0, self.outline);
        visuals.faint_bg_color = self.surface;
        visuals.extreme_bg_color = self.background;
        visuals.weak_text_color = Some(self.muted);
        visuals.hyperlink_color = self.accent;
        visuals.warn_fg_color = self.warning;
        visuals.error_fg_color = self.bad;
        visuals.selection.bg_fill = self.surface.lerp_to_gamma(self.accent, 0.25);
        visuals.selection.stroke = Stroke::new(1.5, self.accent);
        visuals.text_cursor.stroke.color = self.accent;
        visuals.slider_trailing_fill = true;

        let widgets = &mut visuals.widgets;
        let lit = self.raised.lerp_to_gamma(self.text, 0.1);
        for (state, fill, edge) in [
            (&mut widgets.noninteractive, self.surface, Stroke::new(1.0, self.outline)),
            (&mut widgets.inactive, self.raised, Stroke::new(1.0, self.raised)),
            (&mut widgets.hovered, lit, Stroke::new(1.0, self.outline)),
            (&mut widgets.active, lit, Stroke::new(1.0, self.accent)),
            (&mut widgets.open, lit, Stroke::new(1.0, self.outline)),
        ] {
            (state.bg_fill, state.weak_bg_fill, state.bg_stroke) = (fill, fill, edge);
            state.fg_stroke.color = self.text;
            state.corner_radius = CornerRadius::same(6);
            state.expansion = 0.0;
        }
        visuals
    }
}

/// The contrast ratio of two opaque colours, from 1 to 21, as WCAG defines it.
pub(crate) fn contrast(one: Color32, other: Color32) -> f32 {
    let [one, other] = [one, other].map(|color| {
        let linear = egui::Rgba::from(color);
        0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05
    });
    one.max(other) / one.min(other)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_text_colour_is_readable_on_every_surface() {
        for palette in [Palette::DARK, Palette::LIGHT] {
            for ink in [palette.text, palette.muted, palette.accent, palette.good, palette.warning, palette.bad] {
                for paper in [palette.background, palette.surface, palette.raised, palette.on_accent] {
                    assert!(contrast(ink, paper) >= 4.5, "{ink:?} on {paper:?}");
                }
            }
        }
    }
}
