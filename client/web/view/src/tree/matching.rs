//! Decides which node of the last view each node of the next one takes its elements from.

use std::collections::BTreeMap;
use std::iter;

use parlor_model::views::{Node, Widget};

use super::part::Kind;

/// What a node is known by wherever it is: its motion's key, a control's id, or a scrolling area's number.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Key<'a> {
    Motion(&'a str),
    Control(&'a str),
    Scroll(usize),
}

/// How many of its old siblings a node looks at for one of its kind. It keeps a long list from taking quadratic time.
const LOOK_AHEAD: usize = 8;

/// Whether each node can keep the elements at its own index, as in most frames.
pub(super) fn has_same_shape(old: &[Node], new: &[Node]) -> bool {
    let is_same = |(old, new): (&Node, &Node)| {
        old.children == new.children && Kind::of(old) == Kind::of(new) && name(old) == name(new)
    };
    old.len() == new.len() && old.iter().zip(new).all(is_same)
}

/// By new node, the old one of the same kind whose place it takes. No old node is named twice.
pub(super) fn origins(old: &[Node], new: &[Node], focused: Option<usize>) -> Vec<Option<usize>> {
    let (old_keys, new_keys) = (keys(old), keys(new));
    let mut origins = vec![None; new.len()];
    let mut is_taken = vec![false; old.len()];
    let mut take = |origins: &mut [Option<usize>], index: usize, origin: usize| {
        let fits = origins[index].is_none()
            && !is_taken[origin]
            && old_keys[origin] == new_keys[index]
            && Kind::of(&old[origin]) == Kind::of(&new[index]);
        if fits {
            (origins[index], is_taken[origin]) = (Some(origin), true);
        }
        fits
    };

    let mut keyed = BTreeMap::new();
    for (origin, key) in old_keys.iter().enumerate() {
        keyed.extend(key.as_ref().map(|key| (key, origin)));
    }
    for (index, key) in new_keys.iter().enumerate() {
        if let Some(&origin) = key.as_ref().and_then(|key| keyed.get(key)) {
            take(&mut origins, index, origin);
        }
    }
    // A field that stays in its parents keeps a phone's keyboard open, and a word that is being composed.
    if let Some((origin, index)) = focused.zip(origins.iter().position(|&origin| origin == focused)) {
        for (index, origin) in ancestors(new, index).zip(ancestors(old, origin)) {
            take(&mut origins, index, origin);
        }
    }
    if !old.is_empty() {
        take(&mut origins, 0, 0);
    }
    for (index, node) in new.iter().enumerate() {
        let Some(origin) = origins[index] else { continue };
        let siblings = old[origin].children.iter().map(|&child| child as usize);
        let siblings: Vec<_> = siblings.filter(|&child| old_keys[child].is_none()).collect();
        let mut rest = &siblings[..];
        for child in node.children.iter().map(|&child| child as usize) {
            let is_its = |&sibling: &usize| origins[child] == Some(sibling) || take(&mut origins, child, sibling);
            if let Some(place) = rest.iter().take(LOOK_AHEAD).position(is_its) {
                rest = &rest[place + 1..];
            }
        }
    }
    origins
}

fn name(node: &Node) -> Option<Key<'_>> {
    let key = node.note().motion.as_ref().map(|motion| Key::Motion(&motion.key));
    key.or(node.control.as_ref().map(|control| Key::Control(&control.id)))
}

fn keys(nodes: &[Node]) -> Vec<Option<Key<'_>>> {
    let mut scrolls = 0..;
    let mut number = |node: &Node| if matches!(node.widget, Widget::Scroll) { scrolls.next() } else { None };
    nodes.iter().map(|node| name(node).or_else(|| number(node).map(Key::Scroll))).collect()
}

/// From the node itself up to the root.
fn ancestors(nodes: &[Node], index: usize) -> impl Iterator<Item = usize> {
    iter::successors(Some(index), |&index| nodes[..index].iter().rposition(|it| it.children.contains(&(index as u32))))
}
