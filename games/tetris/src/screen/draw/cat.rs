//! The mascot, in vectors.

use parlor_sdk::view::{Canvas, Color, Ellipse, Path};

use super::theme::INK;
use crate::screen::effects::Mood;

const FUR: Color = Color::rgb(0xF2A24B);
const STRIPE: Color = Color::rgb(0xC9722A);
const MUZZLE: Color = Color::rgb(0xFFEBD2);
const PINK: Color = Color::rgb(0xF27C93);
const DARK: Color = Color::rgb(0x2B1B1E);

/// Draws in units of the head's half width, about its centre.
struct Pen<'a> {
    canvas: &'a mut Canvas,
    center: (f32, f32),
    size: f32,
    /// 1 for the right half of the face, and -1 for its mirror image.
    side: f32,
}

impl Pen<'_> {
    fn place(&self, (x, y): (f32, f32)) -> (f32, f32) {
        (self.center.0 + x * self.side * self.size, self.center.1 + y * self.size)
    }

    fn oval(&mut self, at: (f32, f32), (across, down): (f32, f32), color: Color) {
        let (x, y) = self.place(at);
        self.canvas.ellipse(Ellipse::new(x, y, across * self.size, down * self.size).fill(color));
    }

    fn triangle(&mut self, corners: [(f32, f32); 3], color: Color) {
        let triangle = Path::polygon(corners.map(|corner| self.place(corner)));
        self.canvas.path(triangle.fill(color));
    }

    fn line(&mut self, points: &[(f32, f32)], width: f32, color: Color) {
        let line = Path::line(points.iter().map(|&point| self.place(point)), width * self.size, color);
        self.canvas.path(line);
    }

    fn both_sides(&mut self, draw: impl Fn(&mut Self)) {
        for side in [-1.0, 1.0] {
            self.side = side;
            draw(self);
        }
    }
}

pub(super) fn draw(canvas: &mut Canvas, center: (f32, f32), size: f32, mood: Mood) {
    let mut pen = Pen { canvas, center, size, side: 1.0 };
    let (tip_x, tip_y) = if matches!(mood, Mood::Scared | Mood::Out) { (1.2, -0.85) } else { (0.88, -1.2) };
    pen.both_sides(|pen| {
        pen.triangle([(0.2, -0.7), (tip_x, tip_y), (0.95, -0.1)], FUR);
        pen.triangle([(0.42, -0.62), (tip_x - 0.1, tip_y + 0.18), (0.82, -0.3)], PINK);
    });
    pen.oval((0.0, 0.0), (1.0, 0.82), FUR);
    pen.triangle([(-0.08, -0.81), (0.08, -0.81), (0.0, -0.4)], STRIPE);
    pen.both_sides(|pen| {
        pen.triangle([(0.18, -0.8), (0.33, -0.77), (0.2, -0.48)], STRIPE);
        pen.oval((0.19, 0.38), (0.3, 0.24), MUZZLE);
    });
    pen.both_sides(|pen| {
        eye(pen, mood);
        for (start, end) in [(0.28, 0.14), (0.37, 0.38), (0.46, 0.62)] {
            pen.line(&[(0.55, start), (1.25, end)], 0.025, INK);
        }
    });
    match mood {
        Mood::Scared => pen.oval((0.0, 0.52), (0.11, 0.14), DARK),
        Mood::Smug | Mood::Out => pen.oval((0.0, 0.55), (0.1, 0.14), PINK),
        Mood::Calm => {}
    }
    if mood != Mood::Scared {
        pen.both_sides(|pen| pen.line(&[(0.0, 0.28), (0.03, 0.41), (0.14, 0.47), (0.28, 0.41)], 0.045, DARK));
    }
    pen.triangle([(-0.11, 0.16), (0.11, 0.16), (0.0, 0.31)], PINK);
}

fn eye(pen: &mut Pen, mood: Mood) {
    match mood {
        Mood::Calm => {
            pen.oval((0.42, -0.1), (0.16, 0.19), DARK);
            pen.oval((0.42 - 0.05 * pen.side, -0.17), (0.055, 0.055), INK);
        }
        Mood::Smug => pen.line(&[(0.24, -0.03), (0.32, -0.16), (0.42, -0.2), (0.52, -0.16), (0.6, -0.03)], 0.07, DARK),
        Mood::Scared => {
            pen.oval((0.42, -0.12), (0.24, 0.25), INK);
            pen.oval((0.4, -0.1), (0.07, 0.09), DARK);
        }
        Mood::Out => {
            pen.line(&[(0.28, -0.24), (0.56, 0.04)], 0.07, DARK);
            pen.line(&[(0.28, 0.04), (0.56, -0.24)], 0.07, DARK);
        }
    }
}
