//! A player's buttons, and the lamps that count their perfect stacks.

use parlor_sdk::Seat;
use parlor_sdk::view::{Align, Color, Node, column, row, text};

use super::{Context, OVERLAP, STACK, palette};
use crate::protocol::Standings;
use crate::rules::{OVERLAP_POINTS, START, STREAK_TO_GROW};

pub(super) struct Panel<'a> {
    pub(super) seat: Seat,
    pub(super) standings: &'a Standings,
    pub(super) context: &'a Context,
}

impl Panel<'_> {
    /// Both buttons with their keys, and a sentence about each part.
    pub(super) fn explained(&self) -> Node {
        let overlap_hint = if self.standings.tower(self.seat.other()).is_finished() {
            "Your rival has finished, so there are no more overlaps.".into()
        } else if self.is_playing() && !self.standings.tower(self.seat).has_try() {
            "Stack to get another try.".into()
        } else {
            format!("+{OVERLAP_POINTS} while the rings share a column with your bar.")
        };
        let button = |control, label, color, is_lit| {
            let keys = self.context.keys(control).join(" or ");
            arcade_button(control, [(label, 24.0), (&keys, 13.0)], color, is_lit).height(72.0)
        };
        column([
            text("STACKER").size(40.0).bold().center().color(palette::TEXT).node(),
            hinted(
                button(STACK, "Stack", palette::NEAR, self.is_playing()),
                "Stop the bar over your tower. A click or tap anywhere does too.",
            ),
            hinted(button(OVERLAP, "Overlap", palette::FAR, self.can_overlap()), &overlap_hint),
            hinted(self.streak(26.0), "Three perfect stacks in a row win a lost block back."),
        ])
        .gap(22.0)
        .padding(14.0)
    }

    /// Without the button for Stack, since the rest of the picture is one.
    pub(super) fn short(&self) -> Node {
        let points = format!("+{OVERLAP_POINTS}");
        let overlap = arcade_button(OVERLAP, [("Overlap", 17.0), (&points, 13.0)], palette::FAR, self.can_overlap());
        column([self.streak(18.0), overlap.size(92.0, 60.0)]).gap(12.0)
    }

    fn is_playing(&self) -> bool {
        self.context.now() >= START && self.standings.bar(self.seat).is_some()
    }

    fn can_overlap(&self) -> bool {
        let rival_plays = self.standings.bar(self.seat.other()).is_some();
        self.is_playing() && rival_plays && self.standings.tower(self.seat).has_try()
    }

    fn streak(&self, side: f32) -> Node {
        let count = self.standings.tower(self.seat).streak;
        let lamps = (0..STREAK_TO_GROW).map(|index| {
            let lamp = row([]).size(side, side).radius(5.0).border(2.0, palette::MUTED);
            if index < count { lamp.fill(palette::TEXT) } else { lamp }
        });
        row(lamps).gap(8.0).centered().label(format!("{count} of {STREAK_TO_GROW} perfect stacks"))
    }
}

fn hinted(node: Node, hint: &str) -> Node {
    // With a fixed height, nothing moves when a hint changes.
    column([node, text(hint).size(14.0).center().color(palette::MUTED).node().height(38.0)]).gap(8.0)
}

/// It takes the pointer, since a click comes only with the release. An unlit one does too, or a press on it would go
/// through to the picture and stack.
fn arcade_button(control: &str, [label, detail]: [(&str, f32); 2], color: Color, is_lit: bool) -> Node {
    let (face, ink) = if is_lit { (color, palette::GLASS) } else { (palette::CASE_TOP, palette::TEXT) };
    let line = |(words, size): (&str, f32)| text(words).size(size).color(ink);
    let caption = column([line(label).bold().node(), line(detail).node()]).align(Align::Center);
    let button = row([caption]).centered().radius(18.0).fill(face).border(2.0, face.mix(Color::WHITE, 0.35));
    button.pointer(control, label.0)
}
