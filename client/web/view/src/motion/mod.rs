//! Moves each keyed node from where it showed to where the new view has it.
//!
//! A view is laid out at once as it will end, and transforms make its nodes seem to be on their way. Boxes are read as
//! they were laid out, so no motion disturbs the measuring of another. All are read before any node sets out.

mod flight;
mod pose;

use emath::{Vec2, vec2};
use parlor_client_core::views::{children_on, widgets};
use parlor_model::limits;
use parlor_model::views::{Motion, Side, Widget};
use web_sys::HtmlElement;

use self::flight::Flight;
use self::pose::Pose;
use crate::dom;
use crate::tree::Tree;

/// The keyed nodes of the view on display and the nodes around them, each after its parent.
#[derive(Default)]
pub(crate) struct Motions(Vec<Placed>);

struct Placed {
    /// Its index in the view.
    node: usize,
    /// Its parent's index among these.
    parent: Option<usize>,
    element: HtmlElement,
    motion: Option<Motion>,
    side: Option<Side>,
    offset: Vec2,
    /// How far it is scrolled, if it is a scroll.
    scrolled: Option<f32>,
    rest: Pose,
    shown: Pose,
    flight: Option<Flight>,
}

impl Motions {
    /// Takes the elements as they now are. Unless they `may_move`, each is in its place at once.
    pub(crate) fn follow(&mut self, tree: &Tree, may_move: bool) {
        let mut old = std::mem::replace(self, Self::read(tree));
        old.catch_up();
        let may_move = may_move && !self.0.is_empty() && wants_motion();
        let mut moving = 0;
        for index in 0..self.0.len() {
            let placed = &self.0[index];
            let Some(motion) = &placed.motion else { continue };
            let before = old.find(&motion.key, index);
            let from = match before {
                Some(before) => self.start_of(index, &old, before),
                None => self.entrance(index, &old),
            };
            // It is left alone unless it has another place to go to, or its parent has moved from under it.
            let is_undisturbed = |before: &&mut Placed| {
                before.element == placed.element && before.rest.is_like(placed.rest) && before.shown.is_like(from)
            };
            let flight = match before.map(|before| &mut old.0[before]).filter(is_undisturbed) {
                Some(before) => before.flight.take(),
                None if may_move && moving < limits::VIEW_MOTIONS => placed.set_out(from, motion.delay, tree),
                None => None,
            };
            if flight.is_some() {
                moving += 1;
                (self.0[index].shown, self.0[index].flight) = (from, flight);
            }
        }
    }

    /// Sends a node that was dragged home from where it was let go, which is from the corner of the sheet.
    pub(crate) fn let_go(&mut self, node: usize, center: Vec2, delay: u32, tree: &Tree) -> Option<()> {
        self.catch_up();
        let index = self.0.iter().position(|placed| placed.node == node).filter(|_| wants_motion())?;
        let Placed { rest, parent, .. } = self.0[index];
        let center = self.inward(Pose { center, ..rest }, parent).center;
        self.0[index].flight = self.0[index].set_out(Pose { center, ..rest }, delay, tree);
        Some(())
    }

    fn read(tree: &Tree) -> Self {
        let nodes = &tree.view.nodes;
        let mut is_wanted = vec![false; nodes.len()];
        for (index, node) in nodes.iter().enumerate().rev() {
            is_wanted[index] = node.note().motion.is_some() || node.children.iter().any(|&it| is_wanted[it as usize]);
        }
        let mut parents = vec![None; nodes.len()];
        let mut all = Vec::<Placed>::new();
        for (index, node) in nodes.iter().enumerate().filter(|&(index, _)| is_wanted[index]) {
            node.children.iter().for_each(|&child| parents[child as usize] = Some(all.len()));
            let (element, note, parent) = (tree.parts[index].element.clone(), node.note(), parents[index]);
            let offset = tree.look.scale.snap(tree.look.scale.vector(node.style.offset));
            let corner = vec2(element.offset_left() as f32, element.offset_top() as f32) + offset;
            let size = dom::whole_size(&element).max(Vec2::splat(1.0));
            let rest = Pose {
                center: corner + (size - parent.map_or(Vec2::ZERO, |parent| all[parent].rest.size)) / 2.0,
                size,
                angle: note.angle,
                opacity: widgets::opacity(node),
                turn: if note.side == Some(Side::Back) { 1.0 } else { 0.0 },
            };
            let scrolled = matches!(node.widget, Widget::Scroll).then(|| element.scroll_top() as f32);
            let (motion, side) = (note.motion.clone(), note.side);
            all.push(Placed {
                node: index,
                parent,
                element,
                motion,
                side,
                offset,
                scrolled,
                rest,
                shown: rest,
                flight: None,
            });
        }
        Self(all)
    }

    /// Learns how far each node has come, and each scroll. So scrolling is no difference between two views.
    fn catch_up(&mut self) {
        for placed in &mut self.0 {
            let way = placed.flight.as_ref().and_then(|flight| Some((flight.from, flight.progress()?)));
            placed.shown = way.map_or(placed.rest, |(from, share)| from.towards(placed.rest, share));
            placed.flight.take_if(|_| way.is_none());
            placed.scrolled = placed.scrolled.map(|_| placed.element.scroll_top() as f32);
        }
    }

    /// Most keys are where they were, so it looks there first.
    fn find(&self, key: &str, likely: usize) -> Option<usize> {
        let has_key = |placed: &Placed| placed.motion.as_ref().is_some_and(|motion| motion.key == key);
        if self.0.get(likely).is_some_and(has_key) { Some(likely) } else { self.0.iter().position(has_key) }
    }

    /// The pose in which a node covers `source`, which is one of `others`.
    fn start_of(&self, index: usize, others: &Self, source: usize) -> Pose {
        let (placed, source) = (&self.0[index], &others.0[source]);
        let pose = self.inward(others.outward(source.shown, source.parent), placed.parent);
        Pose { turn: if placed.side.and(source.side).is_some() { pose.turn } else { placed.rest.turn }, ..pose }
    }

    /// How a node with a new key begins.
    fn entrance(&self, index: usize, old: &Self) -> Pose {
        let Placed { motion, rest, .. } = &self.0[index];
        let key = motion.as_ref().and_then(|motion| motion.from.as_ref());
        let source = key.and_then(|key| [old, self].into_iter().find_map(|all| Some((all, all.find(key, 0)?))));
        match source {
            Some((others, source)) => Pose { opacity: rest.opacity, ..self.start_of(index, others, source) },
            None => Pose { opacity: 0.0, ..*rest },
        }
    }

    /// From within a parent to the sheet.
    fn outward(&self, pose: Pose, parent: Option<usize>) -> Pose {
        let Some(it) = parent.map(|parent| &self.0[parent]) else { return pose };
        let center = pose.center - vec2(0.0, it.scrolled.unwrap_or(0.0));
        self.outward(Pose { center, ..pose }.out_of(it.shown, it.shown.size / it.rest.size), it.parent)
    }

    /// From the sheet to within a parent.
    fn inward(&self, pose: Pose, parent: Option<usize>) -> Pose {
        let Some(it) = parent.map(|parent| &self.0[parent]) else { return pose };
        let pose = self.inward(pose, it.parent).inside(it.shown, it.shown.size / it.rest.size);
        Pose { center: pose.center + vec2(0.0, it.scrolled.unwrap_or(0.0)), ..pose }
    }
}

impl Placed {
    fn set_out(&self, from: Pose, delay: u32, tree: &Tree) -> Option<Flight> {
        let millis = self.motion.as_ref().filter(|_| !from.is_like(self.rest))?.millis;
        let mut flight = Flight::start(&self.element, from, self.rest, self.offset, [millis, delay])?;
        let node = &tree.view.nodes[self.node];
        let up = children_on(node, self.side);
        for child in &node.children {
            flight.flip(&tree.parts[*child as usize].element, up.contains(child));
        }
        Some(flight)
    }
}

fn wants_motion() -> bool {
    !dom::media_matches("(prefers-reduced-motion: reduce)")
}
