//! What goes to and comes from screens and bots.

use parlor_checks as checks;
use parlor_model::{Fault, MatchTime, News, Presence, StampedAction, Table};

use super::generated::exports::parlor::game1_0_0::screen as wit;
use super::generated::parlor::game1_0_0::types;
use super::{json, views};
use crate::{KeyNames, Player, ScreenEvent, ScreenReaction, Surroundings};

pub(super) fn table(table: &Table) -> types::Table {
    let pending = |action: &StampedAction| types::StampedAction { at: action.at.0, body: action.body.as_str().into() };
    types::Table {
        options: json(&table.options),
        rewind: table.rewind,
        seq: table.seq,
        pending: table.pending.iter().map(pending).collect(),
    }
}

pub(super) fn news(news: &News) -> types::News {
    match *news {
        News::Message { ref body, seq, catch_up } => {
            types::News::Message(types::Message { body: body.as_str().into(), seq, catch_up })
        }
        News::Acknowledged(seq) => types::News::Acknowledged(seq),
        News::Refused { seq, ref reason } => types::News::Refused(types::Refusal { seq, reason: reason.clone() }),
    }
}

pub(super) fn surroundings(surroundings: &Surroundings) -> wit::Surroundings {
    let binding = |KeyNames { control, keys }| wit::KeyNames { control, keys };
    wit::Surroundings {
        players: surroundings.players.iter().map(player).collect(),
        settings: json(&surroundings.settings),
        bindings: surroundings.bindings.iter().cloned().map(binding).collect(),
    }
}

fn player(player: &Player) -> wit::Player {
    let presence = match player.presence {
        Presence::Here => wit::Presence::Here,
        Presence::Away => wit::Presence::Away,
        Presence::Left => wit::Presence::Left,
    };
    wit::Player { nick: player.nick.clone(), bot: player.bot, presence }
}

/// There is none for input that only `staging` has a case for.
pub(super) fn screen_event(event: &ScreenEvent) -> Option<wit::Event> {
    Some(match event {
        ScreenEvent::News(item) => wit::Event::News(news(item)),
        ScreenEvent::Input(input) => wit::Event::Input(views::input(input.clone())?),
        ScreenEvent::Surroundings(around) => wit::Event::Surroundings(surroundings(around)),
    })
}

pub(super) fn actions(actions: Vec<types::StampedAction>) -> Result<Vec<StampedAction>, Fault> {
    actions.iter().map(|action| checks::action(action.at, &action.body)).collect()
}

pub(super) fn screen_reaction(reaction: wit::Reaction) -> Result<ScreenReaction, Fault> {
    Ok(ScreenReaction {
        actions: actions(reaction.actions)?,
        sounds: reaction.sounds.into_iter().map(|sound| checks::sound(sound.asset, sound.volume)).collect(),
        wake_at: reaction.wake_at.map(MatchTime),
        attention: reaction.attention,
    })
}
