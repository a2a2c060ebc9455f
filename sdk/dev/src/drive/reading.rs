//! What a test reads of its match.

use anyhow::Result;
use parlor_client_core::views::Clocks;
use parlor_model::views::{Node, Shape, View, Widget};
use parlor_model::{Event, Seat};
use serde::Deserialize;
use serde_json::{Value, json};

use super::command::presence;
use crate::playout::Playout;

/// A viewer is a seat, or none for a spectator.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Reading {
    Status,
    Snapshot,
    Limits,
    Messages(Option<Seat>),
    CatchUp(Option<Seat>),
    View(Option<Seat>),
}

impl Reading {
    /// Messages are given as their text, which a harness parses as a screen would.
    pub(super) fn read(self, playout: &mut Playout) -> Result<Value> {
        if let Self::Messages(Some(seat)) | Self::CatchUp(Some(seat)) | Self::View(Some(seat)) = self {
            presence(playout, seat)?;
        }
        let now = playout.now;
        Ok(match self {
            Self::Status => {
                let progress = &playout.referee.engine.progress;
                json!({
                    "now": now,
                    "seats": progress.seats.len(),
                    "awaiting": progress.awaiting(),
                    "outcome": progress.outcome,
                    "results": progress.results,
                })
            }
            Self::Snapshot => json!(String::from_utf8_lossy(&playout.referee.engine.referee.snapshot()?)),
            Self::Limits => playout.game.limits_as_json(),
            Self::Messages(viewer) => json!(messages(playout, viewer)),
            Self::CatchUp(viewer) => {
                json!(Vec::from_iter(playout.referee.catch_up(viewer, now)?.iter().map(|body| body.as_str())))
            }
            Self::View(viewer) => {
                // Only a person's own screen has what they have chosen or typed so far.
                let own = viewer.map(|seat| playout.touch(seat, Vec::new())).transpose()?.flatten();
                let mut view = own.map_or_else(|| playout.watcher(viewer).view(now, None), Ok)?;
                Clocks::set(&mut view, now);
                describe(&view)
            }
        })
    }
}

fn messages(playout: &Playout, viewer: Option<Seat>) -> Vec<&str> {
    let joined = playout.history.iter().position(|it| viewer.is_some_and(|seat| it.event == Event::Joined(seat)));
    let first = joined.is_none().then_some(&playout.first_step);
    let steps = first.into_iter().chain(playout.history[joined.unwrap_or(0)..].iter().map(|handled| &handled.step));
    let sent = steps.flat_map(|step| &step.messages).filter(|(audience, _)| audience.includes(viewer));
    sent.map(|(_, body)| body.as_str()).collect()
}

fn describe(view: &View) -> Value {
    let (mut texts, mut controls, mut shapes) = (Vec::new(), Vec::new(), Vec::new());
    let mut unread = vec![0];
    while let Some(node) = unread.pop().and_then(|index: u32| view.nodes.get(index as usize)) {
        unread.extend(node.children.iter().rev());
        texts.extend(texts_of(node).into_iter().filter(|text| !text.is_empty()));
        controls.extend(
            node.control
                .iter()
                .map(|it| json!({ "id": it.id, "label": node.label, "enabled": it.enabled, "selected": it.selected })),
        );
        if let Widget::Canvas(own) = &node.widget {
            shapes.extend(own);
        }
    }
    json!({ "width": view.width, "height": view.height, "texts": texts, "controls": controls, "shapes": shapes })
}

fn texts_of(node: &Node) -> Vec<&String> {
    let mut texts = match &node.widget {
        Widget::Text(text) => vec![&text.content],
        Widget::TextInput(field) => vec![&field.value],
        Widget::Button | Widget::Toggle(_) if node.children.is_empty() => node.label.iter().collect(),
        Widget::Canvas(shapes) => shapes
            .iter()
            .filter_map(|it| if let Shape::Text(it) = it { Some(&it.text.content) } else { None })
            .collect(),
        _ => Vec::new(),
    };
    for grid in node.grids() {
        let looks = grid.cells.iter().filter_map(|&look| grid.looks.get(usize::from(look)));
        texts.extend(looks.filter_map(|look| Some(&look.text.as_ref()?.content)));
    }
    texts
}
