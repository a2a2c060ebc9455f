//! Converts what a module says about itself.

use parlor_model::{Choice, Control, Field, FieldKind, Manifest, RoomOption, StartRule};

use super::generated::exports::parlor::game1_0_0::about as wit;
use crate::{Asset, AssetKind};

pub(super) fn manifest(manifest: wit::Manifest) -> Manifest {
    Manifest {
        id: manifest.id,
        version: manifest.version,
        title: manifest.title,
        summary: manifest.summary,
        how_to_play: manifest.how_to_play,
        min_seats: manifest.min_seats,
        max_seats: manifest.max_seats,
        start: match manifest.start {
            wit::StartRule::WhenFull => StartRule::WhenFull,
            wit::StartRule::ByOwner => StartRule::ByOwner,
        },
        late_join: manifest.late_join,
        real_time: manifest.real_time,
        hold_seconds: manifest.hold,
        rewind: manifest.rewind,
        reveals: manifest.reveals,
        options: manifest.options.into_iter().map(option).collect(),
        settings: manifest.settings.into_iter().map(field).collect(),
        controls: manifest.controls.into_iter().map(control).collect(),
        bot_levels: manifest.bot_levels,
        ..Manifest::default()
    }
}

fn option(option: wit::RoomOption) -> RoomOption {
    RoomOption { field: field(option.field), secret: option.secret, unrates: option.unrates }
}

fn field(wit::Field { key, label, help, kind }: wit::Field) -> Field {
    let kind = match kind {
        wit::FieldKind::Toggle(default) => FieldKind::Toggle { default },
        wit::FieldKind::Integer(wit::IntegerField { min, max, default }) => FieldKind::Integer { min, max, default },
        wit::FieldKind::Choice(choices) => FieldKind::Choice { choices: choices.into_iter().map(choice).collect() },
        wit::FieldKind::Text => FieldKind::Text,
        wit::FieldKind::Words => FieldKind::Words,
    };
    Field { key, label, help, kind }
}

fn choice(wit::Choice { value, label }: wit::Choice) -> Choice {
    Choice { value, label }
}

fn control(wit::Control { id, label, keys }: wit::Control) -> Control {
    Control { id, label, keys }
}

pub(super) fn asset(wit::Asset { name, kind, bytes }: wit::Asset) -> Asset {
    let kind = match kind {
        wit::AssetKind::Image => AssetKind::Image,
        wit::AssetKind::Sound => AssetKind::Sound,
    };
    Asset { name, kind, bytes }
}
