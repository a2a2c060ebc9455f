//! The arcade's colours. The room is dark whatever the player's theme.

use parlor_sdk::view::Color;

pub(super) const ROOM: Color = Color::rgb(0x0A0A18);
pub(super) const CASE_TOP: Color = Color::rgb(0x272450);
pub(super) const CASE_BOTTOM: Color = Color::rgb(0x15142E);
pub(super) const GLASS: Color = Color::rgb(0x05050D);
pub(super) const UNLIT: Color = Color::rgb(0x15162B);
pub(super) const TEXT: Color = Color::rgb(0xF4F3FF);
pub(super) const MUTED: Color = Color::rgb(0xA3A1CC);
pub(super) const GOOD: Color = Color::rgb(0x7CF5A0);
pub(super) const BAD: Color = Color::rgb(0xFF7A8A);

/// The viewer's lamps, or the first seat's for a spectator.
pub(super) const NEAR: Color = Color::rgb(0x2CC8FF);
/// The rival's lamps. Blue and amber stay apart in the common kinds of colour blindness.
pub(super) const FAR: Color = Color::rgb(0xFFAE2B);
