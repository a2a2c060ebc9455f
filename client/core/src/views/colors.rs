//! The light and the dark theme. A colour is `0xRRGGBBAA` in sRGB, not premultiplied, as in a view.

use parlor_model::views::{Color, ThemeColor, View};

const WHITE: u32 = 0xFFFFFFFF;

/// The colours of a theme, for the app and for games alike.
#[derive(Debug, PartialEq, Eq)]
pub struct Colors {
    pub background: u32,
    pub surface: u32,
    pub raised: u32,
    pub outline: u32,
    pub text: u32,
    pub muted: u32,
    pub accent: u32,
    pub on_accent: u32,
    pub good: u32,
    pub warning: u32,
    pub bad: u32,
}

impl Colors {
    pub const DARK: Self = Self {
        background: 0x12141AFF,
        surface: 0x1C1F28FF,
        raised: 0x2A2F3CFF,
        outline: 0x3D4456FF,
        text: 0xECEEF3FF,
        muted: 0x9EA6B8FF,
        accent: 0x8AA4FFFF,
        on_accent: 0x10131CFF,
        good: 0x5BD08FFF,
        warning: 0xF0B84EFF,
        bad: 0xFF7D7DFF,
    };

    pub const LIGHT: Self = Self {
        background: 0xF2F3F7FF,
        surface: 0xFFFFFFFF,
        raised: 0xE4E7EFFF,
        outline: 0xC5CAD8FF,
        text: 0x1A1D26FF,
        muted: 0x596175FF,
        accent: 0x3652D0FF,
        on_accent: 0xFFFFFFFF,
        good: 0x14713FFF,
        warning: 0x8A5700FF,
        bad: 0xB92530FF,
    };

    /// On a background of its own, a view gets the theme whose text can be read there, and otherwise the player's.
    pub fn for_view(&'static self, view: &View) -> &'static Self {
        let Some(Color::Rgba(own)) = view.background else { return self };
        let background = self.over_background(own);
        let is_dark = contrast(Self::DARK.text, background) > contrast(Self::LIGHT.text, background);
        if is_dark { &Self::DARK } else { &Self::LIGHT }
    }

    pub fn resolve(&self, color: Color) -> u32 {
        match color {
            Color::Rgba(rgba) => rgba,
            Color::Theme(ThemeColor::Text) => self.text,
            Color::Theme(ThemeColor::Muted) => self.muted,
            Color::Theme(ThemeColor::Surface) => self.surface,
            Color::Theme(ThemeColor::Raised) => self.raised,
            Color::Theme(ThemeColor::Accent) => self.accent,
            Color::Theme(ThemeColor::Good) => self.good,
            Color::Theme(ThemeColor::Bad) => self.bad,
        }
    }

    /// The colour of a label that can be read on this fill.
    pub fn ink_on(&self, fill: Color) -> u32 {
        let behind = self.over_background(self.resolve(fill));
        if contrast(WHITE, behind) > contrast(Self::LIGHT.text, behind) { WHITE } else { Self::LIGHT.text }
    }

    fn over_background(&self, color: u32) -> u32 {
        let (front, back, alpha) = (color.to_be_bytes(), self.background.to_be_bytes(), color & 0xFF);
        let mix = |at: usize| ((u32::from(front[at]) * alpha + u32::from(back[at]) * (255 - alpha)) / 255) as u8;
        u32::from_be_bytes([mix(0), mix(1), mix(2), 0xFF])
    }
}

/// The contrast ratio of two opaque colours, from 1 to 21, as WCAG defines it.
pub fn contrast(one: u32, other: u32) -> f32 {
    let [one, other] = [one, other].map(|color| {
        let [red, green, blue, _] = color.to_be_bytes().map(|byte| match f32::from(byte) / 255.0 {
            dim @ ..=0.04045 => dim / 12.92,
            bright => ((bright + 0.055) / 1.055).powf(2.4),
        });
        0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
    });
    one.max(other) / one.min(other)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_text_colour_is_readable_on_every_surface() {
        for colors in [Colors::DARK, Colors::LIGHT] {
            for ink in [colors.text, colors.muted, colors.accent, colors.good, colors.warning, colors.bad] {
                for paper in [colors.background, colors.surface, colors.raised, colors.on_accent] {
                    assert!(contrast(ink, paper) >= 4.5, "{ink:08X} on {paper:08X}");
                }
            }
        }
    }
}
