//! What explains the table. It stands beside a full one. A compact one has a strip that opens it as a page.

use parlor_sdk::view::{Align, Color, Node, column, row, scroll, text};

use super::command::{Command, Target};
use super::layout::Part;
use super::scene::Scene;
use super::style::{FAINT, GOLD, INK, IVORY, PANEL, small, strong};
use super::{guide, result, status, waits};
use crate::knowledge::Phase;
use crate::rules::HAND;

/// What the strip says.
pub(super) struct Summary {
    pub(super) tiles: Vec<Node>,
    pub(super) title: String,
    pub(super) color: Color,
    pub(super) detail: String,
}

pub(super) fn panel(scene: Scene) -> Node {
    let Scene { known, screen, .. } = scene;
    let parts = match (&known.phase, known.hand().or(screen.draft.hand()), known.me) {
        (Phase::Over(ending), ..) => result::sidebar(scene, ending),
        _ if scene.shows_yaku() => guide::yaku_list(),
        (_, Some(hand), Some(me)) => waits::sidebar(scene, me, hand),
        _ => guide::sidebar(scene),
    };
    let practice = known.opening.practice.then(|| strong("Practice position, unrated", GOLD));
    // A compact status bar has room only for the dora itself.
    let dora = scene.layout.is_compact().then(|| scene.indicator("Dora", known.opening.dora_ind));
    // The scroll bar needs some of the padding, or it would cover the text.
    let list = scroll(practice.into_iter().chain(parts).chain(dora)).gap(14.0).padding_xy(12.0, 0.0);
    column([list.grow(1.0)]).padding_xy(4.0, scene.layout.pick(16.0, 8.0)).fill(PANEL).radius(10.0)
}

/// In place of a compact table. The clock runs on, so it stays in view.
pub(super) fn page(scene: Scene) -> Node {
    let yaku = scene.known.must_build().then(|| {
        let button = scene.button(Target::Command(Command::Yaku), Command::Yaku.label(), PANEL, IVORY);
        button.selected(scene.screen.shows_yaku)
    });
    let buttons =
        row(yaku).child(scene.button(Target::Command(Command::Sidebar), "Back to the table", GOLD, INK)).gap(4.0);
    scene.layout.arrange([Part::Right(status::bar(scene)), Part::Left(panel(scene).grow(1.0)), Part::Right(buttons)])
}

/// The sidebar in two lines, as the button that opens it. A full table has none.
pub(super) fn strip(scene: Scene) -> Option<Node> {
    let Scene { known, screen, layout, .. } = scene;
    if !layout.is_compact() {
        return None;
    }
    let plain = |title: String, detail: &str| Summary { tiles: Vec::new(), title, color: IVORY, detail: detail.into() };
    let Summary { tiles, title, color, detail } = match (&known.phase, known.hand().or(screen.draft.hand()), known.me) {
        (Phase::Over(_), ..) => plain("The two hands".into(), "What each waited for"),
        _ if screen.suggestion.is_some() => plain("Searching...".into(), ""),
        (_, Some(hand), Some(me)) => waits::summary(scene, me, hand),
        (_, None, Some(_)) => plain(format!("Your hand: {} of {HAND}", screen.draft.chosen().len()), "Rules and yaku"),
        (.., None) => plain("How it works".into(), "The rules in short"),
    };
    let label = format!("{title}. {detail}. More");
    let words = column([text(title).size(14.0).bold().color(color).node(), small(detail, FAINT)]);
    let parts = [row(tiles).gap(1.0), words.width(60.0).grow(1.0), text("›").size(26.0).color(GOLD).node()];
    let strip = row(parts).gap(6.0).align(Align::Center).padding_xy(6.0, 0.0).height(54.0);
    Some(strip.fill(PANEL).border(1.0, FAINT.alpha(0.4)).radius(8.0).clickable(Command::Sidebar.id(), label))
}
