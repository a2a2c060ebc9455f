//! How a node stands: all that a motion changes.

use emath::{Rot2, Vec2, lerp};

#[derive(Clone, Copy)]
pub(super) struct Pose {
    /// From the middle of its parent, in points.
    pub center: Vec2,
    pub size: Vec2,
    pub angle: f32,
    pub opacity: f32,
    /// From 0, with its front up, to 1, with its back up.
    pub turn: f32,
}

impl Pose {
    pub(super) fn towards(self, end: Self, share: f32) -> Self {
        Self {
            center: lerp(self.center..=end.center, share),
            size: lerp(self.size..=end.size, share),
            angle: lerp(self.angle..=end.angle, share),
            opacity: lerp(self.opacity..=end.opacity, share),
            turn: lerp(self.turn..=end.turn, share),
        }
    }

    /// Whether no eye could tell them apart.
    pub(super) fn is_like(self, other: Self) -> bool {
        let points = (self.center - other.center).length() + (self.size - other.size).length();
        let rest = (self.angle - other.angle).abs() + (self.opacity - other.opacity).abs();
        points < 0.5 && rest + (self.turn - other.turn).abs() < 0.005
    }

    /// A child's pose as its grandparent sees it, when the parent is so posed and so scaled.
    pub(super) fn out_of(self, parent: Self, scale: Vec2) -> Self {
        let center = parent.center + Rot2::from_angle(parent.angle) * (self.center * scale);
        Self { center, size: self.size * scale, angle: self.angle + parent.angle, ..self }
    }

    /// The reverse of [`out_of`](Self::out_of).
    pub(super) fn inside(self, parent: Self, scale: Vec2) -> Self {
        let center = Rot2::from_angle(-parent.angle) * (self.center - parent.center) / scale;
        Self { center, size: self.size / scale, angle: self.angle - parent.angle, ..self }
    }
}
