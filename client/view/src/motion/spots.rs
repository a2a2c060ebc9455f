//! Finds where the keyed nodes of a view are, so that two views can be compared.

use egui::{IdMap, Pos2, Vec2};
use parlor_client_core::views::widgets::opacity;
use parlor_model::views::{Motion, Node};

use super::Pose;
use crate::affine::Affine;
use crate::gestures::Scrolled;
use crate::layout::Layout;
use crate::scene::Scene;

/// What the nodes around a node do to it.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    transform: Affine,
    angle: f32,
    stretch: Vec2,
    opacity: f32,
}

/// A keyed node.
#[derive(Clone, Copy)]
pub(super) struct Spot<'a> {
    pub node: &'a Node,
    pub motion: &'a Motion,
    /// Before its frame.
    pub pose: Pose,
    /// As it is on display, with the motion of the nodes around it.
    pub frame: Frame,
    /// The key and the size of the nearest keyed node around it, which carries it along.
    pub carrier: Option<(&'a str, Vec2)>,
    /// Its pose on that, once all is at rest.
    pub carried: Pose,
    /// Whether it is the outermost keyed node of the control that was looked for.
    pub is_sought: bool,
}

#[derive(Clone, Copy)]
struct Around<'a> {
    corner: Pos2,
    shown: Frame,
    carrier: Option<(&'a str, Vec2)>,
    /// These go only as far up as the carrier.
    resting: Frame,
    opacity: f32,
    is_sought: bool,
}

/// A view that has been laid out, and how far its scrolling areas have been scrolled.
#[derive(Clone, Copy)]
pub(crate) struct Placed<'a> {
    scene: &'a Scene,
    layout: &'a Layout,
    scrolled: &'a IdMap<Scrolled>,
}

impl Frame {
    const PLAIN: Self = Self { transform: Affine::IDENTITY, angle: 0.0, stretch: Vec2::ONE, opacity: 1.0 };

    /// The frame of a node's children. It leaves a flip out, which could not be undone when edge on.
    fn inside(self, pose: Pose, lag: Pose) -> Self {
        let transform = self.transform * Pose { flip: 0.0, ..pose }.transform(Pose { flip: 0.0, ..lag });
        let (angle, stretch) = (self.angle + pose.angle + lag.angle, self.stretch * pose.stretch(lag));
        Self { transform, angle, stretch, ..self }
    }

    /// A pose in this frame, as one in the other that looks the same.
    pub(super) fn convert(self, pose: Pose, other: Self) -> Option<Pose> {
        Some(Pose {
            center: (other.transform.inverse()? * self.transform * pose.center.to_pos2()).to_vec2(),
            size: pose.size * self.stretch / other.stretch,
            angle: pose.angle + self.angle - other.angle,
            flip: pose.flip,
            opacity: if other.opacity > 0.0 { pose.opacity * self.opacity / other.opacity } else { pose.opacity },
        })
    }

    /// A way across the display, as one in this frame.
    pub(super) fn way(self, way: Vec2) -> Vec2 {
        self.transform.inverse().map_or(way, |inverse| inverse.vector(way))
    }
}

impl<'a> Placed<'a> {
    pub(crate) fn of(scene: &'a Scene, scrolled: &'a IdMap<Scrolled>) -> Option<Self> {
        Some(Self { scene, layout: scene.layout.as_ref()?, scrolled })
    }

    /// Calls `meet` with each keyed node, outer ones first. It returns by how much the node lags behind its pose.
    pub(super) fn visit(self, sought: Option<&str>, meet: &mut dyn FnMut(Spot<'a>) -> Pose) {
        let (shown, resting) = (Frame::PLAIN, Frame::PLAIN);
        let around = Around { corner: Pos2::ZERO, shown, carrier: None, resting, opacity: 1.0, is_sought: false };
        self.node(0, around, sought, meet);
    }

    fn node(self, index: usize, around: Around<'a>, sought: Option<&str>, meet: &mut dyn FnMut(Spot<'a>) -> Pose) {
        let node = &self.scene.view.nodes[index];
        let offset = around.corner.to_vec2() + self.layout.scale.vector(node.style.offset);
        let rect = self.layout.boxes[index].translate(offset);
        let pose = Pose::at_rest(node, rect, around.opacity * opacity(node));
        let is_sought = around.is_sought || node.control.as_ref().is_some_and(|it| Some(it.id.as_str()) == sought);
        let scrolled = self.scene.scrolls.get(&index).and_then(|id| self.scrolled.get(id));
        let corner = rect.min - Vec2::Y * scrolled.map_or(0.0, |scrolled| scrolled.offset);

        let inside = if let Some(motion) = &node.note().motion {
            let carried = around.resting.convert(pose, Frame::PLAIN).unwrap_or(pose);
            let lag =
                meet(Spot { node, motion, pose, frame: around.shown, carrier: around.carrier, carried, is_sought });
            let opacity = around.shown.opacity * (pose.opacity + lag.opacity).clamp(0.0, 1.0);
            let shown = Frame { opacity, ..around.shown.inside(pose, lag) };
            let resting = Frame { transform: Affine::shifting(-pose.center), ..Frame::PLAIN };
            Around { corner, shown, carrier: Some((&motion.key, pose.size)), resting, opacity: 1.0, is_sought: false }
        } else {
            let [shown, resting] = [around.shown, around.resting].map(|frame| frame.inside(pose, Pose::default()));
            Around { corner, shown, resting, opacity: pose.opacity, is_sought, ..around }
        };
        for &child in &node.children {
            self.node(child as usize, inside, sought, meet);
        }
    }
}
