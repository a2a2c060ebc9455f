//! The light and the dark theme.

use egui::{Color32, CornerRadius, Stroke, Theme, Ui, Visuals};
use parlor_client_core::views::Colors;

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

const fn opaque(rgba: u32) -> Color32 {
    let [red, green, blue, _] = rgba.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

impl Palette {
    pub const DARK: Self = Self::new(Theme::Dark, &Colors::DARK);
    pub const LIGHT: Self = Self::new(Theme::Light, &Colors::LIGHT);

    const fn new(theme: Theme, colors: &Colors) -> Self {
        Self {
            theme,
            background: opaque(colors.background),
            surface: opaque(colors.surface),
            raised: opaque(colors.raised),
            outline: opaque(colors.outline),
            text: opaque(colors.text),
            muted: opaque(colors.muted),
            accent: opaque(colors.accent),
            on_accent: opaque(colors.on_accent),
            good: opaque(colors.good),
            warning: opaque(colors.warning),
            bad: opaque(colors.bad),
        }
    }

    pub(crate) fn colors(&self) -> &'static Colors {
        match self.theme {
            Theme::Dark => &Colors::DARK,
            Theme::Light => &Colors::LIGHT,
        }
    }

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
