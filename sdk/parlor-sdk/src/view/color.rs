//! Colours, fixed or from the player's theme.

use super::wit;

/// A fixed colour, or one of the player's light or dark theme.
///
/// ```
/// # use parlor_sdk::view::Color;
/// assert_eq!(Color::rgb(0xFF0000).mix(Color::BLACK, 0.5), Color::rgb(0x800000));
/// assert_eq!(Color::WHITE.alpha(0.0), Color::rgba(0xFFFFFF00));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Color(pub(super) wit::Color);

impl Color {
    /// The theme's colour for text.
    pub const TEXT: Self = Self::theme(wit::ThemeColor::Text);
    /// The theme's colour for text that matters less.
    pub const MUTED: Self = Self::theme(wit::ThemeColor::Muted);
    /// The theme's colour for a panel.
    pub const SURFACE: Self = Self::theme(wit::ThemeColor::Surface);
    /// The theme's colour for something that lies on a panel.
    pub const RAISED: Self = Self::theme(wit::ThemeColor::Raised);
    /// The theme's colour for what stands out.
    pub const ACCENT: Self = Self::theme(wit::ThemeColor::Accent);
    /// The theme's colour for success.
    pub const GOOD: Self = Self::theme(wit::ThemeColor::Good);
    /// The theme's colour for failure.
    pub const BAD: Self = Self::theme(wit::ThemeColor::Bad);
    /// White.
    pub const WHITE: Self = Self::rgb(0xFFFFFF);
    /// Black.
    pub const BLACK: Self = Self::rgb(0x000000);

    const fn theme(color: wit::ThemeColor) -> Self {
        Self(wit::Color::Theme(color))
    }

    /// An opaque colour, as `0xRRGGBB`.
    pub const fn rgb(rgb: u32) -> Self {
        Self::rgba(rgb << 8 | 0xFF)
    }

    /// A colour as `0xRRGGBBAA`.
    pub const fn rgba(rgba: u32) -> Self {
        Self(wit::Color::Rgba(rgba))
    }

    /// This colour with its opacity multiplied by `factor`, from 0 to 1. A theme colour stays as it is.
    pub fn alpha(self, factor: f32) -> Self {
        match self.0 {
            wit::Color::Rgba(rgba) => self.mix(Self::rgba(rgba & !0xFF), 1.0 - factor),
            wit::Color::Theme(_) => self,
        }
    }

    /// The colour `share` of the way from this to `other`. Theme colours do not blend: the nearer one is taken.
    pub fn mix(self, other: Self, share: f32) -> Self {
        let (wit::Color::Rgba(from), wit::Color::Rgba(to)) = (self.0, other.0) else {
            return if share < 0.5 { self } else { other };
        };
        let from = from.to_be_bytes();
        let to = to.to_be_bytes();
        let share = share.clamp(0.0, 1.0);
        let channel = |index: usize| f32::from(from[index]) * (1.0 - share) + f32::from(to[index]) * share;
        Self::rgba(u32::from_be_bytes(std::array::from_fn(|index| channel(index).round() as u8)))
    }

    pub(super) fn stroke(self, width: f32) -> Option<wit::Stroke> {
        Some(wit::Stroke { width, color: self.0 })
    }
}
