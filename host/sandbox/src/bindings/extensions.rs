//! Converts what goes to and comes from the optional interfaces.

use parlor_checks::Sprite;
use parlor_model::views::{Cell, Gesture, Motion, Note, Notes, Side, StagingGesture, Traits};
use parlor_model::{
    BestScore, Conditions, Manifest, Pad, Results, ScoreTable, ScreenEvent, SeatResult, SeatStatus, Translation,
};

use super::generated::exports::parlor::game1_1_0::{extras, staging, standing};
use super::views::Convert;
use crate::{Asset, AssetKind};

pub(super) fn manifest(core: Manifest, extras: extras::Manifest) -> Manifest {
    let translation = |extras::Translation { language, texts }| Translation { language, texts };
    Manifest {
        never_rated: extras.never_rated,
        days_option: extras.days_option,
        folded_options: extras.folded_options,
        pad: extras.pad.map(|extras::Pad { left, right }| Pad { left, right }),
        translations: extras.translations.into_iter().map(translation).collect(),
        ..core
    }
}

pub(super) fn assets(images: extras::Images) -> impl Iterator<Item = Asset> {
    let drawings = images.drawings.into_iter().map(|extras::Drawing { name, width, height, svg }| Asset {
        name,
        kind: AssetKind::Drawing { width, height },
        bytes: svg.into_bytes(),
    });
    drawings.chain(images.sprites.into_iter().map(|extras::Sprite { name, sheet, x, y, width, height }| Asset {
        name,
        kind: AssetKind::Sprite(Sprite { sheet, x, y, width, height }),
        bytes: Vec::new(),
    }))
}

pub(super) fn status(standing::SeatStatus { awaiting, bots }: standing::SeatStatus) -> SeatStatus {
    SeatStatus { awaiting, bots }
}

/// There are none if they say nothing.
pub(super) fn results(results: standing::Results) -> Option<Box<Results>> {
    let seat = |standing::SeatResult { score, team, won }| SeatResult { score, team, won };
    let table = results.table.map(|table| ScoreTable {
        name: table.name,
        best: match table.best {
            standing::BestScore::MostPoints => BestScore::MostPoints,
            standing::BestScore::FewestPoints => BestScore::FewestPoints,
            standing::BestScore::ShortestTime => BestScore::ShortestTime,
        },
    });
    let results = Results { seats: results.seats.into_iter().map(seat).collect(), reason: results.reason, table };
    (results != Results::default()).then(|| results.into())
}

pub(super) fn conditions(conditions: &Conditions) -> staging::Conditions {
    let Conditions { language, touch, rated, width, height } = conditions.clone();
    staging::Conditions { language, touch, rated, width, height }
}

/// The input among these events that the core has no case for.
pub(super) fn input(events: &[ScreenEvent]) -> Vec<staging::Input> {
    let mut found = Vec::new();
    for (index, event) in events.iter().enumerate() {
        if let ScreenEvent::Input(input) = event
            && let Gesture::Staging(staged) = &input.gesture
        {
            let after = (index - found.len()) as u32;
            found.push(staging::Input { after, id: input.id.clone(), gesture: gesture(staged) });
        }
    }
    found
}

fn gesture(gesture: &StagingGesture) -> staging::Gesture {
    let cell = |cell: &Option<Cell>| cell.map(Convert::convert);
    match gesture {
        StagingGesture::PickedUp(at) => staging::Gesture::PickedUp(cell(at)),
        StagingGesture::DragCancelled => staging::Gesture::DragCancelled,
        StagingGesture::CellDropped { from, target, to } => {
            staging::Gesture::CellDropped(staging::CellDrop { from: cell(from), target: target.clone(), to: cell(to) })
        }
        StagingGesture::Hovered(at) => staging::Gesture::Hovered(cell(at)),
        StagingGesture::Unhovered => staging::Gesture::Unhovered,
    }
}

pub(super) fn notes(notes: staging::Notes) -> Notes {
    Notes { nodes: notes.nodes.into_iter().map(|it| (it.node, note(it))).collect(), idle_controls: notes.idle_controls }
}

fn note(note: staging::Note) -> Note {
    let has = |one| note.traits.contains(one);
    Note {
        traits: Traits {
            modal: has(staging::Traits::MODAL),
            follows_end: has(staging::Traits::FOLLOWS_END),
            hover: has(staging::Traits::HOVER),
            cells: has(staging::Traits::CELLS),
        },
        motion: note.motion.map(|staging::Motion { key, millis, delay, from }| Motion { key, millis, delay, from }),
        angle: note.angle,
        side: note.side.map(|side| if side == staging::Side::Front { Side::Front } else { Side::Back }),
        counts_down_to: note.counts_down_to,
        copies: note.copies,
    }
}
