//! Finds where a canvas must be painted again when its shapes change.

use std::mem;

use emath::{Pos2, Rect, Vec2, vec2};
use parlor_client_core::views::{CellGrid, Scale, extent};
use parlor_model::views::{Align, CellLook, Grid, PlacedGrid, Shape, Stroke, Text};

/// Each region is a pass over all shapes, so more are merged.
const MOST_REGIONS: usize = 8;
/// How many shapes may differ before the lists are taken to have nothing in common there.
const LOOK_AHEAD: usize = 48;
/// A corner of a line reaches at most this many half widths from its point.
pub(super) const MITER_LIMIT: f32 = 6.0;

/// Rectangles of whole pixels.
#[derive(Default)]
pub(super) struct Damage(pub Vec<Rect>);

impl Damage {
    /// Where `new` looks different from `old`, or more.
    pub(super) fn between(old: &[Shape], new: &[Shape], scale: Scale, window: Rect) -> Self {
        let mut damage = Self::default();
        let (mut old, mut new) = (old, new);
        while !old.is_empty() || !new.is_empty() {
            let (gone, come) = next_in_common(old, new);
            for index in 0..gone.max(come) {
                match (old[..gone].get(index), new[..come].get(index)) {
                    (Some(Shape::Grid(old)), Some(Shape::Grid(new))) if has_same_cells(old, new) => {
                        changed_cells(old, new, scale, &mut |rect| damage.add(rect.intersect(window)));
                    }
                    (old, new) => {
                        old.into_iter().chain(new).for_each(|it| damage.add(bounds(it, scale).intersect(window)))
                    }
                }
            }
            let same = old[gone..].iter().zip(&new[come..]).take_while(|(old, new)| old == new).count();
            (old, new) = (&old[gone + same..], &new[come + same..]);
        }
        damage
    }

    fn add(&mut self, rect: Rect) {
        if !rect.is_positive() {
            return;
        }
        let mut rect = Rect::from_min_max(rect.min.floor(), rect.max.ceil());
        while let Some(place) = self.0.iter().position(|other| other.intersects(rect)) {
            rect = rect.union(self.0.swap_remove(place));
        }
        if self.0.len() < MOST_REGIONS {
            return self.0.push(rect);
        }
        let growth = |&place: &usize| self.0[place].union(rect).area() - self.0[place].area();
        let nearest = (0..MOST_REGIONS).min_by(|one, other| growth(one).total_cmp(&growth(other))).unwrap_or(0);
        let merged = self.0.swap_remove(nearest).union(rect);
        self.add(merged);
    }
}

/// Shapes come and go in the middle of a list. This tells how many to pass in each until the two go on alike, or until
/// both have the same grid, whose cells are worth comparing. It passes at least one shape unless the first are equal.
fn next_in_common(old: &[Shape], new: &[Shape]) -> (usize, usize) {
    for passed in 0..LOOK_AHEAD {
        for (gone, come) in (0..=passed).map(|gone| (gone, passed - gone)) {
            match old.get(gone).zip(new.get(come)) {
                Some((old, new)) if old == new => return (gone, come),
                Some((Shape::Grid(old), Shape::Grid(new))) if has_same_cells(old, new) => {
                    return if passed == 0 { (1, 1) } else { (gone, come) };
                }
                _ => {}
            }
        }
    }
    (old.len().min(LOOK_AHEAD / 2), new.len().min(LOOK_AHEAD / 2))
}

pub(super) fn place(PlacedGrid { at, grid }: &PlacedGrid, scale: Scale) -> CellGrid {
    let room = Rect::from_min_size(scale.vector(*at).to_pos2(), extent(grid) * scale.length(grid.pitch));
    CellGrid::place(grid, room, scale)
}

/// A rectangle that holds all that the shape paints.
pub(super) fn bounds(shape: &Shape, scale: Scale) -> Rect {
    let width = |stroke: Option<Stroke>| stroke.map_or(0.0, |stroke| scale.length(stroke.width));
    let bounds = match shape {
        Shape::Rectangle(it) => scale.area(Pos2::ZERO, it.area).expand(scale.length(it.blur)),
        Shape::Ellipse(it) => scale.area(Pos2::ZERO, it.area).expand(width(it.stroke)),
        Shape::Path(it) => {
            let mut bounds = Rect::NOTHING;
            it.points.iter().for_each(|&point| bounds.extend_with(scale.vector(point).to_pos2()));
            bounds.expand(width(it.stroke) * MITER_LIMIT / 2.0)
        }
        Shape::Text(it) => {
            let reach = text_reach(&it.text, scale);
            let left = if matches!(it.text.align, Align::Start | Align::Stretch) { reach.y } else { reach.x };
            let right = if it.text.align == Align::End { reach.y } else { reach.x };
            let at = scale.vector(it.at).to_pos2();
            if it.angle == 0.0 {
                Rect::from_min_max(at - vec2(left, reach.y), at + vec2(right, reach.y))
            } else {
                Rect::from_center_size(at, Vec2::splat(2.0 * reach.length()))
            }
        }
        Shape::Image(it) => {
            let rect = scale.area(Pos2::ZERO, it.area);
            if it.angle == 0.0 {
                rect
            } else {
                Rect::from_center_size(rect.center(), Vec2::splat(rect.size().length()))
            }
        }
        Shape::Grid(it) => {
            let cell_grid = place(it, scale);
            Rect::from_min_size(cell_grid.origin, extent(&it.grid) * cell_grid.pitch).expand(overhang(&it.grid, scale))
        }
    };
    bounds.expand(1.0)
}

/// How far text can reach from its position, sideways and up or down. No glyph is wider than one size for each of
/// its bytes, save for a few rare ones, so the browser need not be asked.
fn text_reach(text: &Text, scale: Scale) -> Vec2 {
    let size = scale.length(text.size);
    let longest = text.content.split('\n').map(str::len).max().unwrap_or(0) as f32;
    let lines = text.content.split('\n').count() as f32;
    let share = if text.align == Align::Center { 0.55 } else { 1.1 };
    // Accents can be piled up without end.
    let height = if text.content.is_ascii() { 0.65 * lines + 0.1 } else { 0.65 * lines + 0.2 * longest };
    vec2(share * longest + 0.2, height) * size
}

/// How far the text of a cell can reach beyond it.
pub(super) fn overhang(grid: &Grid, scale: Scale) -> f32 {
    let reach = |look: &CellLook| look.text.as_ref().map(|text| text_reach(text, scale).max_elem());
    (grid.looks.iter().filter_map(reach).fold(0.0, f32::max) - scale.pitch(grid) / 2.0).max(0.0)
}

fn has_same_cells(old: &PlacedGrid, new: &PlacedGrid) -> bool {
    let places = |PlacedGrid { at, grid }: &PlacedGrid| (*at, grid.columns, grid.cells.len(), grid.pitch, grid.gap);
    places(old) == places(new)
}

/// Reports the span of the changes in each row.
fn changed_cells(old: &PlacedGrid, new: &PlacedGrid, scale: Scale, report: &mut dyn FnMut(Rect)) {
    let cell_grid = place(new, scale);
    let (old, new) = (&old.grid, &new.grid);
    let overhang = overhang(old, scale).max(overhang(new, scale));
    let mut changed = Rect::NOTHING;
    // The SDK numbers looks as it meets them, so one cell's change can renumber the others.
    let mut last_alike = None;
    for (cell, looks) in cell_grid.cells().zip(old.cells.iter().zip(&new.cells)) {
        if last_alike == Some(looks) || old.looks[usize::from(*looks.0)] == new.looks[usize::from(*looks.1)] {
            last_alike = Some(looks);
        } else {
            changed = changed.union(cell_grid.rect(cell));
        }
        if cell.column + 1 == cell_grid.columns {
            report(mem::replace(&mut changed, Rect::NOTHING).expand(overhang));
        }
    }
}
