//! Keeps one view after another on display in an element, and does no work for what stays the same.

use std::mem;
use std::rc::Rc;

use emath::{Pos2, Rect, Vec2, vec2};
use parlor_client_core::views::{Colors, Overrun, Scale};
use parlor_model::views::{Node, View};
use parlor_model::{Fault, MatchTime};
use parlor_web_sandbox::Wake;
use web_sys::HtmlElement;

use crate::assets::Assets;
use crate::dom;
use crate::look::{Css, Look, hex};
use crate::motion::Motions;
use crate::paint::{Budget, Painter, Surface};
use crate::tree::Tree;
use crate::watcher::{Watcher, players_colors};

pub(crate) struct Renderer {
    /// The view's room.
    pub element: HtmlElement,
    /// None until a view is on display.
    pub tree: Option<Tree>,
    /// As large as the view, in the middle of the room.
    sheet: HtmlElement,
    /// Where the sheet is.
    placed: Option<(Rect, Scale)>,
    /// The room's parent, which the view's background fills.
    pub backdrop: HtmlElement,
    colored: Option<(&'static Colors, Option<u32>)>,
    notice: Option<(Overrun, HtmlElement)>,
    coming: Option<View>,
    /// Whether the next view is a screen's first, in which nothing moves.
    is_first: bool,
    pub motions: Motions,
    painter: Painter,
    watcher: Watcher,
    room: Vec2,
    pixels_per_point: f32,
    players_colors: &'static Colors,
    /// Whether all must be measured and painted again.
    is_stale: bool,
    /// When a countdown next changes.
    changes_at: Option<MatchTime>,
}

impl Renderer {
    /// It calls `wake` when it needs showing for a reason of the page's.
    pub(crate) fn new(backdrop: HtmlElement, wake: Wake) -> Self {
        let element = dom::append(&backdrop, "div", "view");
        Self {
            sheet: dom::append(&element, "div", "view-sheet"),
            watcher: Watcher::new(&element, wake),
            element,
            tree: None,
            placed: None,
            backdrop,
            colored: None,
            notice: None,
            coming: None,
            is_first: true,
            motions: Motions::default(),
            painter: Painter::default(),
            room: Vec2::ZERO,
            pixels_per_point: 1.0,
            players_colors: &Colors::DARK,
            is_stale: true,
            changes_at: None,
        }
    }

    pub(crate) fn set_assets(&mut self, assets: Rc<Assets>) {
        self.painter.assets = assets;
    }

    /// Takes a view that the sandbox has checked. It fails if the view names an image that the game does not have.
    pub(crate) fn set_view(&mut self, view: View) -> Result<(), Fault> {
        view.images().try_for_each(|image| self.painter.assets.image(&image.asset).map(drop))?;
        self.coming = Some(view);
        Ok(())
    }

    /// The room's size, or none while it has no size. Call it before each [`show`](Self::show).
    pub(crate) fn room(&mut self) -> Option<Vec2> {
        if self.watcher.take() || self.room.min_elem() <= 0.0 {
            self.room = vec2(self.element.client_width() as f32, self.element.client_height() as f32);
            self.pixels_per_point = dom::window().device_pixel_ratio() as f32;
            self.players_colors = players_colors();
            self.is_stale = true;
        }
        (self.room.min_elem() > 0.0).then_some(self.room)
    }

    /// Shows the next view without motion, and with each scroll that follows its end at that end.
    pub(crate) fn start_afresh(&mut self) {
        (self.is_first, self.is_stale) = (true, true);
        self.tree.iter_mut().flat_map(|tree| &mut tree.parts).for_each(|part| part.scroll_end = 0);
    }

    /// Paints a node that is not of the view, in the middle of `parent`.
    pub(crate) fn paint_apart(&mut self, parent: &HtmlElement, node: &Node, size: Vec2) -> Option<Surface> {
        let (look, mut surface) = (self.tree.as_ref()?.look, Surface::new(parent)?);
        surface.fit(size, Rect::from_min_size(Pos2::ZERO, size.min(self.room)), look.scale);
        surface.show(node, look, &mut self.painter, &mut Budget::new(self.room * self.pixels_per_point), MatchTime(0));
        Some(surface)
    }

    /// When the picture next changes by itself.
    pub(crate) fn changes_at(&self) -> Option<MatchTime> {
        self.changes_at
    }

    /// Draws the view as large as fits. Returns whether any element has changed.
    pub(crate) fn show(&mut self, now: MatchTime) -> bool {
        let is_due = self.coming.is_some() || self.is_stale || self.changes_at.is_some_and(|time| time <= now);
        let newest = self.coming.as_ref().or(self.tree.as_ref().map(|tree| &tree.view));
        let Some(view) = newest.filter(|_| is_due && self.room.min_elem() > 0.0) else { return false };
        let scale = Scale::fit(view, self.room, self.pixels_per_point);
        let look = Look { scale, colors: self.players_colors.for_view(view) };
        let (background, units) = (view.background, (view.width, view.height));
        let size = vec2(scale.length(view.width), scale.length(view.height));
        let has_moved = self.place_sheet(scale, size);
        self.color_backdrop(look.colors, background.map(|color| look.colors.resolve(color)));

        let tree = self.tree.get_or_insert_with(|| Tree::new(self.sheet.clone(), look));
        let is_next = self.coming.is_some() && !mem::take(&mut self.is_first);
        let may_move = is_next && tree.look.scale == scale && (tree.view.width, tree.view.height) == units;
        let has_changed = tree.patch(self.coming.take(), look, &self.painter.assets) || has_moved;
        let mut budget = Budget::new(self.room * self.pixels_per_point);
        if has_changed || self.is_stale {
            tree.measure(&self.element, self.room);
            self.motions.follow(tree, may_move);
        }
        self.changes_at = tree.paint(&mut self.painter, &mut budget, self.is_stale, now);
        self.is_stale = false;
        let overrun = tree.overrun();
        self.show_notice(overrun);
        has_changed
    }

    /// Returns whether it has moved.
    fn place_sheet(&mut self, scale: Scale, size: Vec2) -> bool {
        let rect = Rect::from_min_size(scale.snap((self.room - size) / 2.0).to_pos2(), size);
        let has_moved = self.placed.replace((rect, scale)) != Some((rect, scale));
        if has_moved {
            dom::set_style(&self.sheet, &Css::default().place(rect).length("--unit", scale.points_per_unit).0);
        }
        has_moved
    }

    /// Gives the view's background and theme to all that the backdrop holds.
    fn color_backdrop(&mut self, colors: &'static Colors, background: Option<u32>) {
        if self.colored.replace((colors, background)) == Some((colors, background)) {
            return;
        }
        let mut css = Css::default();
        let variables = [
            ("--background", colors.background),
            ("--surface", colors.surface),
            ("--raised", colors.raised),
            ("--outline", colors.outline),
            ("--text", colors.text),
            ("--muted", colors.muted),
            ("--accent", colors.accent),
            ("--on-accent", colors.on_accent),
            ("--good", colors.good),
            ("--warning", colors.warning),
        ];
        for (name, color) in variables.into_iter().chain(background.map(|color| ("background-color", color))) {
            css.set(name, &hex(color));
        }
        dom::set_style(&self.backdrop, &css.0);
    }

    /// Names the limit along the top. It takes no room and no input from the view beneath.
    fn show_notice(&mut self, overrun: Option<Overrun>) {
        if let Some((_, notice)) = self.notice.take_if(|(shown, _)| Some(*shown) != overrun) {
            notice.remove();
        }
        if let (Some(overrun), None) = (overrun, &self.notice) {
            let notice = dom::append(&self.element, "p", "view-notice");
            notice.set_text_content(Some(&overrun.notice()));
            self.notice = Some((overrun, notice));
        }
    }
}
