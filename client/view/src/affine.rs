//! Moves, turns and stretches the plane. egui's own transform cannot turn.

use std::ops::Mul;

use egui::{Pos2, Rect, Vec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Affine {
    /// Where a step along each axis leads.
    x: Vec2,
    y: Vec2,
    pub shift: Vec2,
}

impl Affine {
    pub(crate) const IDENTITY: Self = Self::shifting(Vec2::ZERO);

    pub(crate) const fn shifting(shift: Vec2) -> Self {
        Self { x: Vec2::X, y: Vec2::Y, shift }
    }

    /// Stretches, and then turns clockwise.
    pub(crate) fn about(center: Pos2, angle: f32, stretch: Vec2) -> Self {
        if angle == 0.0 && stretch == Vec2::ONE {
            return Self::IDENTITY;
        }
        let (sin, cos) = angle.sin_cos();
        let linear = Self { x: Vec2::new(cos, sin) * stretch.x, y: Vec2::new(-sin, cos) * stretch.y, ..Self::IDENTITY };
        Self { shift: center - linear * center, ..linear }
    }

    pub(crate) fn only_shifts(self) -> bool {
        (self.x, self.y) == (Vec2::X, Vec2::Y)
    }

    pub(crate) fn vector(self, vector: Vec2) -> Vec2 {
        self.x * vector.x + self.y * vector.y
    }

    /// By how much it multiplies an area.
    pub(crate) fn area(self) -> f32 {
        self.x.x * self.y.y - self.x.y * self.y.x
    }

    /// None if it leaves nothing to see, as a card that is edge on does, or has grown past all use.
    pub(crate) fn inverse(self) -> Option<Self> {
        let area = self.area();
        let (x, y) = (Vec2::new(self.y.y, -self.x.y) / area, Vec2::new(-self.y.x, self.x.x) / area);
        let linear = Self { x, y, ..Self::IDENTITY };
        let is_sound = [self.x, self.y, x, y].iter().all(|axis| axis.length_sq() < 1e8) && self.shift.is_finite();
        is_sound.then(|| Self { shift: -linear.vector(self.shift), ..linear })
    }

    /// The upright rectangle around what it makes of one.
    pub(crate) fn bounds(self, rect: Rect) -> Rect {
        if self.only_shifts() {
            rect.translate(self.shift)
        } else if rect.is_negative() {
            Rect::NOTHING
        } else {
            Rect::from_center_size(self * rect.center(), self.x.abs() * rect.width() + self.y.abs() * rect.height())
        }
    }

    fn place(self, from_origin: Vec2) -> Vec2 {
        self.vector(from_origin) + self.shift
    }
}

impl Mul<Pos2> for Affine {
    type Output = Pos2;

    fn mul(self, point: Pos2) -> Pos2 {
        self.place(point.to_vec2()).to_pos2()
    }
}

impl Mul for Affine {
    type Output = Self;

    /// `inner` comes first.
    fn mul(self, inner: Self) -> Self {
        Self { x: self.vector(inner.x), y: self.vector(inner.y), shift: self.place(inner.shift) }
    }
}
