//! Checks a screen's notes, and puts them on the nodes of its view.

use parlor_model::views::{Motion, Node, Note, Notes, View, Widget};
use parlor_model::{Fault, Frame, MatchTime, limits};

use crate::text::first_repeat;
use crate::{Limit, Usage, excerpt, invalid};

/// Makes a frame of what a screen has drawn, if all of it passes.
pub fn frame(mut view: View, redraw_at: Option<MatchTime>, notes: Notes, usage: &Usage) -> Result<Frame, Fault> {
    let Notes { nodes: notes, idle_controls } = notes;
    usage.check(Limit::ViewNodes, notes.len().max(idle_controls.len()))?;
    let motions = || notes.iter().filter_map(|(_, note)| note.motion.as_ref());
    let keys = motions().flat_map(|motion| motion.from.iter().chain([&motion.key]));
    let texts = keys.chain(notes.iter().flat_map(|(_, note)| &note.copies)).chain(&idle_controls);
    usage.check(Limit::ViewText, texts.map(String::len).sum())?;
    if let Some(key) = first_repeat(motions().map(|motion| &motion.key)) {
        return Err(invalid(format!("two nodes of the view have the key \"{}\"", excerpt(key))));
    }
    for (index, note) in notes {
        let flawed = |flaw| invalid(format!("node {index} of the view {flaw}"));
        let node = view.nodes.get_mut(index as usize).ok_or_else(|| flawed("has a note, but does not exist"))?;
        check(node, &note).map_err(flawed)?;
        node.note = Some(Box::new(note));
    }
    crate::view(&view, usage).map(|()| Frame { view, redraw_at, idle_controls })
}

fn check(node: &Node, note: &Note) -> Result<(), &'static str> {
    let is_slow = |motion: &Motion| motion.millis.max(motion.delay) > limits::MOTION_MILLIS;
    let flaws = [
        (node.note.is_some(), "has two notes"),
        (!note.angle.is_finite(), "has an angle that is no number"),
        (note.motion.as_ref().is_some_and(is_slow), "moves or waits for longer than MOTION_MILLIS allows"),
        (note.side.is_some() && node.children.is_empty(), "has sides, but no child to be its back"),
        (note.counts_down_to.is_some() && !matches!(node.widget, Widget::Text(_)), "counts down, but is no text"),
        (note.traits.follows_end && !matches!(node.widget, Widget::Scroll), "follows its end, but is no scroll"),
        (note.traits.cells && !matches!(node.widget, Widget::Grid(_)), "goes by cell, but is no grid"),
        ((note.traits.hover || note.copies.is_some()) && node.control.is_none(), "hovers or copies, but has no id"),
    ];
    flaws.into_iter().find(|(is_flawed, _)| *is_flawed).map_or(Ok(()), |(_, flaw)| Err(flaw))
}

#[cfg(test)]
mod tests {
    use parlor_model::views::{Side, Traits};

    use super::*;

    fn annotated(nodes: Vec<(u32, Note)>) -> Result<Frame, String> {
        let tree = vec![Node { children: vec![1], ..Node::new(Widget::Row) }, Node::new(Widget::Row)];
        let view = View { width: 9.0, height: 9.0, background: None, nodes: tree };
        frame(view, None, Notes { nodes, ..Notes::default() }, &Usage::default()).map_err(|fault| fault.cause)
    }

    #[test]
    fn each_flaw_is_named() {
        let moving = |key: &str, millis| Note {
            motion: Some(Motion { key: key.into(), millis, delay: 0, from: None }),
            ..Note::default()
        };
        let with = |traits| Note { traits, ..Note::default() };
        let frame = annotated(vec![(1, moving("card", 200))]).unwrap();
        assert_eq!(frame.view.nodes[1].note(), &moving("card", 200));
        for (notes, cause) in [
            (vec![(2, Note::default())], "does not exist"),
            (vec![(1, Note::default()), (1, Note::default())], "two notes"),
            (vec![(0, moving("card", 1)), (1, moving("card", 1))], "have the key \"card\""),
            (vec![(0, moving("card", limits::MOTION_MILLIS + 1))], "MOTION_MILLIS"),
            (vec![(0, moving(&"x".repeat(limits::VIEW_TEXT_BYTES + 1), 1))], "VIEW_TEXT_BYTES"),
            (vec![(0, Note { angle: f32::NAN, ..Note::default() })], "no number"),
            (vec![(1, Note { side: Some(Side::Back), ..Note::default() })], "no child"),
            (vec![(0, Note { counts_down_to: Some(1), ..Note::default() })], "is no text"),
            (vec![(0, Note { copies: Some("x".into()), ..Note::default() })], "has no id"),
            (vec![(0, with(Traits { follows_end: true, ..Traits::default() }))], "is no scroll"),
            (vec![(0, with(Traits { cells: true, ..Traits::default() }))], "is no grid"),
        ] {
            let error = annotated(notes).unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
    }
}
