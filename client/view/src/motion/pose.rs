//! All of a node that can be in motion.

use std::f32::consts::PI;
use std::ops::{Add, Mul, Sub};

use egui::{Rect, Vec2, vec2};
use parlor_model::views::{Node, Side};

use crate::affine::Affine;

/// A pose, or the difference between two.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pose {
    pub center: Vec2,
    pub size: Vec2,
    pub angle: f32,
    /// From 0 for the front to 1 for the back.
    pub flip: f32,
    /// With that of the nodes around it, up to the nearest that has a key.
    pub opacity: f32,
}

impl Pose {
    /// As the view has it.
    pub(crate) fn at_rest(node: &Node, rect: Rect, opacity: f32) -> Self {
        let (angle, flip) = (node.note().angle, f32::from(node.note().side == Some(Side::Back)));
        Self { center: rect.center().to_vec2(), size: rect.size(), angle, flip, opacity }
    }

    pub(crate) fn side(self) -> Side {
        if self.flip < 0.5 { Side::Front } else { Side::Back }
    }

    /// What brings a node from this pose, without its angle, to one that differs by `lag`.
    pub(crate) fn transform(self, lag: Self) -> Affine {
        let stretch = self.stretch(lag) * vec2(((self.flip + lag.flip).clamp(0.0, 1.0) * PI).cos().abs(), 1.0);
        Affine::shifting(lag.center) * Affine::about(self.center.to_pos2(), self.angle + lag.angle, stretch)
    }

    pub(super) fn stretch(self, lag: Self) -> Vec2 {
        let factor = |own: f32, lag: f32| if own > 0.0 { (1.0 + lag / own).max(0.0) } else { 1.0 };
        vec2(factor(self.size.x, lag.size.x), factor(self.size.y, lag.size.y))
    }

    /// Whether a difference is no more than an error of rounding. One that is no number is not worth showing either.
    pub(super) fn is_slight(self) -> bool {
        let (lengths, shares) = (self.center.length() + self.size.length(), self.angle.abs() + self.flip.abs());
        !(0.001..f32::INFINITY).contains(&(lengths / 50.0 + shares + self.opacity.abs()))
    }
}

impl Add for Pose {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            center: self.center + other.center,
            size: self.size + other.size,
            angle: self.angle + other.angle,
            flip: self.flip + other.flip,
            opacity: self.opacity + other.opacity,
        }
    }
}

impl Sub for Pose {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.add(other.mul(-1.0))
    }
}

impl Mul<f32> for Pose {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self {
            center: self.center * factor,
            size: self.size * factor,
            angle: self.angle * factor,
            flip: self.flip * factor,
            opacity: self.opacity * factor,
        }
    }
}
