//! Finds the views that a client would not draw whole, or not as their author hopes.

use std::sync::Arc;

use parlor_model::views::{Shape, View, Widget};
use parlor_model::{Seat, printable};
use parlor_view::{Assets, PaintCheck, missing_glyphs};

use super::overflow;
use super::warning::{Concern, OF_A_KIND, Warning};
use crate::failure::{Failure, Kind};
use crate::playout::{Display, Playout, TEXTS, name};

/// Painting costs more than all other checks of a view, so of views that do not grow only one in this many is painted.
const SAMPLE: usize = 16;

pub(super) struct Painting {
    check: PaintCheck,
    /// A player of another language is taken to have its fonts.
    is_english: bool,
    pub(super) views: usize,
    largest: usize,
    pub(super) warnings: Vec<Warning>,
}

impl Painting {
    pub(super) fn new(assets: Arc<Assets>, language: &str) -> Self {
        let is_english = language.split('-').next() == Some("en");
        Self { check: PaintCheck::new(assets), is_english, views: 0, largest: 0, warnings: Vec::new() }
    }

    /// Draws a view, and paints it if it is among the sample.
    pub(super) fn sample(&mut self, playout: &mut Playout, viewer: Option<Seat>, on: Display) -> Result<(), Failure> {
        let view = self.draw(playout, viewer, on)?;
        let is_sampled = size(&view) > self.largest || self.views.is_multiple_of(SAMPLE);
        if is_sampled { self.paint(&view, playout, viewer, on) } else { Ok(()) }
    }

    /// Paints a viewer's view for a window and for a phone.
    pub(super) fn examine(&mut self, playout: &mut Playout, viewer: Option<Seat>) -> Result<(), Failure> {
        [Display::PHONE, Display::WINDOW].into_iter().try_for_each(|on| {
            let view = self.draw(playout, viewer, on)?;
            self.paint(&view, playout, viewer, on)
        })
    }

    fn draw(&mut self, playout: &mut Playout, viewer: Option<Seat>, on: Display) -> Result<View, Failure> {
        let view = playout.view(viewer, on)?;
        self.views += 1;
        if self.is_english {
            glyph_warnings(&view).into_iter().for_each(|warning| self.warn(warning));
        }
        Ok(view)
    }

    fn paint(&mut self, view: &View, playout: &Playout, viewer: Option<Seat>, on: Display) -> Result<(), Failure> {
        self.largest = self.largest.max(size(view));
        let [width, height] = on.size;
        let whose = format!("the view of {} at {} ms, for {width}x{height}", name(viewer), playout.now.0);
        let painted = self.check.view(view.clone(), on.aspect());
        painted.map_err(|fault| Failure::of(fault, Kind::View, format!("painting {whose}")))?;
        let place = match on {
            Display::WINDOW => "In a window",
            Display::PHONE => "On a phone",
            _ => return Ok(()),
        };
        if let Some(found) = overflow::describe(view, &self.check.boxes()) {
            let text = format!("{place}, {found}. That is {whose}.");
            self.warn(Warning { kind: Concern::Overflow, subject: place.into(), text });
        }
        Ok(())
    }

    fn warn(&mut self, warning: Warning) {
        if warning.is_news_to(&self.warnings) {
            self.warnings.push(warning);
        }
    }
}

/// One for each text that has characters which Parlor's fonts lack. What random input has typed is not the game's.
pub(super) fn glyph_warnings(view: &View) -> Vec<Warning> {
    let warn = |text: &str| {
        let missing = missing_glyphs(text).into_iter().filter(|&it| !TEXTS.iter().any(|typed| typed.contains(it)));
        let missing = Vec::from_iter(missing.take(5).map(|it| format!("U+{:04X}", u32::from(it)))).join(", ");
        let text = format!(
            "Parlor's fonts lack {missing} in \"{}\". A player whose system has no font for that sees a box.",
            printable(&format!("{text:.60}"))
        );
        (!missing.is_empty()).then_some(Warning { kind: Concern::Glyph, subject: missing, text })
    };
    let texts = view.nodes.iter().flat_map(|node| {
        let own = match &node.widget {
            Widget::Text(text) => vec![&text.content],
            Widget::Button | Widget::Toggle(_) if node.children.is_empty() => node.label.iter().collect(),
            Widget::TextInput(input) => vec![&input.value, &input.placeholder],
            Widget::Canvas(shapes) => shapes
                .iter()
                .filter_map(|it| if let Shape::Text(it) = it { Some(&it.text.content) } else { None })
                .collect(),
            _ => Vec::new(),
        };
        let in_cells = node.grids().flat_map(|grid| &grid.looks).flat_map(|look| &look.text);
        own.into_iter().chain(&node.tooltip).chain(in_cells.map(|text| &text.content))
    });
    texts.filter(|text| !text.is_ascii()).filter_map(|text| warn(text)).take(OF_A_KIND).collect()
}

/// A rough count of the things in a view.
fn size(view: &View) -> usize {
    let of_shape = |shape: &Shape| match shape {
        Shape::Path(path) => path.points.len(),
        Shape::Text(placed) => placed.text.content.len(),
        Shape::Grid(placed) => placed.grid.cells.len(),
        _ => 1,
    };
    let sizes = view.nodes.iter().map(|node| match &node.widget {
        Widget::Canvas(shapes) => shapes.iter().map(of_shape).sum(),
        Widget::Text(text) => text.content.len(),
        Widget::Grid(grid) => grid.cells.len(),
        _ => 1,
    });
    sizes.sum()
}
