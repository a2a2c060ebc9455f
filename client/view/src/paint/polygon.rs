//! Fills any polygon, by the non-zero rule.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

use egui::epaint::PathShape;
use egui::{Color32, Mesh, Pos2, Rect, Stroke, Vec2, pos2};
use lyon_tessellation::math::point;
use lyon_tessellation::path::Polygon;
use lyon_tessellation::{
    FillGeometryBuilder, FillOptions, FillTessellator, FillVertex, GeometryBuilder, GeometryBuilderError, VertexId,
};

use super::{Brush, Budget};

/// The width of a soft edge, in pixels. It lies outside the shape, so it is narrower than egui's.
const FEATHER: f32 = 0.75;
/// Finding a corner's triangles takes about as long as egui takes for this many vertices.
const CORNER_VERTICES: usize = 32;

pub(super) fn fill(brush: &mut Brush, points: &[Pos2], color: Color32) {
    if is_convex(points) {
        brush.add(PathShape::convex_polygon(points.to_vec(), color, Stroke::NONE));
    } else if brush.can_show(Rect::from_points(points))
        && let Some(mut mesh) = triangulate(points, color, &mut brush.budget)
    {
        let (feather, longest) = (FEATHER * brush.scale.pixel(), brush.clip().size().length());
        let outline: f32 = edges(points).map(|(from, to)| from.distance(to).min(longest)).sum();
        brush.budget.spend(0, outline * feather);
        soften(&mut mesh, feather);
        brush.add(mesh);
    }
}

fn triangulate(points: &[Pos2], color: Color32, budget: &mut Budget) -> Option<Mesh> {
    let corners: Vec<_> = points.iter().map(|it| point(it.x, it.y)).collect();
    // At each corner and each crossing, the sweep goes through the edges that are beside it.
    let cost = CORNER_VERTICES + most_abreast(points);
    let mut triangles = Triangles { mesh: Mesh::default(), color, cost, budget };
    // lyon asserts things that rounding can make untrue, and the points are a stranger's.
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        let polygon = Polygon { points: &corners, closed: true };
        FillTessellator::new().tessellate_polygon(polygon, &FillOptions::non_zero(), &mut triangles)
    }));
    matches!(outcome, Ok(Ok(()))).then_some(triangles.mesh)
}

fn edges(points: &[Pos2]) -> impl Iterator<Item = (Pos2, Pos2)> + Clone {
    points.iter().copied().zip(points.iter().copied().cycle().skip(1))
}

fn cross(one: Vec2, other: Vec2) -> f32 {
    one.x * other.y - one.y * other.x
}

/// Whether it turns only one way, and only once round. A star does the first, but not the second.
fn is_convex(points: &[Pos2]) -> bool {
    // A repeated point would hide the turn that is made there.
    let steps = edges(points).map(|(from, to)| to - from).filter(|&step| step != Vec2::ZERO);
    let mut turns = steps.clone().zip(steps.clone().cycle().skip(1)).map(|(step, next)| cross(step, next));
    let rightwards = steps.filter(|step| step.x != 0.0).map(|step| step.x > 0.0);
    let reversals = rightwards.clone().zip(rightwards.skip(1)).filter(|(one, next)| one != next).count();
    reversals <= 2 && (turns.clone().all(|turn| turn >= 0.0) || turns.all(|turn| turn <= 0.0))
}

/// The most edges that one level line meets.
fn most_abreast(points: &[Pos2]) -> usize {
    let ends = edges(points).flat_map(|(from, to)| [(from.y.min(to.y), -1), (from.y.max(to.y), 1)]);
    let mut ends: Vec<(f32, isize)> = ends.collect();
    ends.sort_unstable_by(|one, other| one.0.total_cmp(&other.0).then(one.1.cmp(&other.1)));
    let counts = ends.iter().scan(0_isize, |open, &(_, change)| {
        *open -= change;
        Some(open.unsigned_abs())
    });
    counts.max().unwrap_or(0)
}

/// Adds a strip that fades outwards to each edge that only one triangle has. All of lyon's run the same way round.
fn soften(mesh: &mut Mesh, width: f32) {
    let triangles: &[[u32; 3]] = mesh.indices.as_chunks().0;
    let at = |index: u32| mesh.vertices[index as usize].pos;
    let way_round = triangles.iter().map(|&[a, b, c]| cross(at(b) - at(a), at(c) - at(a))).sum::<f32>().signum();
    let sides: BTreeSet<(u32, u32)> = triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]).collect();
    for &(from, to) in sides.iter().filter(|&&(from, to)| !sides.contains(&(to, from))) {
        let [start, end] = [from, to].map(|index| mesh.vertices[index as usize].pos);
        let out = (end - start).normalized().rot90() * way_round * width;
        let first = mesh.vertices.len() as u32;
        mesh.colored_vertex(start + out, Color32::TRANSPARENT);
        mesh.colored_vertex(end + out, Color32::TRANSPARENT);
        mesh.add_triangle(from, to, first);
        mesh.add_triangle(to, first + 1, first);
    }
}

/// Takes lyon's triangles, and stops it when the view's budget is spent.
struct Triangles<'a> {
    mesh: Mesh,
    color: Color32,
    /// Of each vertex.
    cost: usize,
    budget: &'a mut Budget,
}

impl GeometryBuilder for Triangles<'_> {
    fn add_triangle(&mut self, a: VertexId, b: VertexId, c: VertexId) {
        self.mesh.add_triangle(a.0, b.0, c.0);
    }
}

impl FillGeometryBuilder for Triangles<'_> {
    fn add_fill_vertex(&mut self, vertex: FillVertex) -> Result<VertexId, GeometryBuilderError> {
        if !self.budget.spend(self.cost, 0.0) {
            return Err(GeometryBuilderError::TooManyVertices);
        }
        self.mesh.colored_vertex(pos2(vertex.position().x, vertex.position().y), self.color);
        Ok(VertexId(self.mesh.vertices.len() as u32 - 1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repeated_point_hides_no_notch() {
        let points = |list: &[(f32, f32)]| list.iter().map(|&(x, y)| pos2(x, y)).collect::<Vec<_>>();
        assert!(!is_convex(&points(&[(0.0, 0.0), (2.0, 1.0), (2.0, 1.0), (4.0, 0.0), (2.0, 4.0)])));
        assert!(is_convex(&points(&[(0.0, 0.0), (4.0, 0.0), (4.0, 0.0), (2.0, 4.0), (0.0, 0.0)])));
    }
}
