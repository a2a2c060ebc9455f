//! Gives a component its one import, and finds its exports: the core's, and each extension that it has.

use wasmtime::Result;
use wasmtime::component::{Component, InstancePre, Linker};

use super::generated::exports::parlor::game1_0_0::{about, bot, referee, screen};
use super::generated::exports::parlor::game1_1_0::{extras, pacing, staging, standing};
use super::generated::parlor::game1_0_0::log::Level;
use crate::state::{State, Store, write_log};

/// A component whose imports are resolved, so that an instance is quick to make.
pub(crate) struct Linked {
    component: InstancePre<State>,
    about: about::GuestIndices,
    referee: referee::GuestIndices,
    screen: screen::GuestIndices,
    bot: bot::GuestIndices,
    extras: Option<extras::GuestIndices>,
    standing: Option<standing::GuestIndices>,
    staging: Option<staging::GuestIndices>,
    pacing: Option<pacing::GuestIndices>,
}

/// The exports of one instance.
pub(crate) struct Game {
    pub(super) about: about::Guest,
    pub(super) referee: referee::Guest,
    pub(super) screen: screen::Guest,
    pub(super) bot: bot::Guest,
    pub(super) extras: Option<extras::Guest>,
    pub(super) standing: Option<standing::Guest>,
    pub(super) staging: Option<staging::Guest>,
    pub(super) pacing: Option<pacing::Guest>,
}

pub(crate) fn link(component: &Component) -> Result<Linked> {
    let mut linker = Linker::new(component.engine());
    // It is linked by hand, because the generated trait has no access to the fuel.
    linker.instance("parlor:game/log@1.0.0")?.func_wrap("write", |store, (level, text): (Level, String)| {
        let level = match level {
            Level::Debug => tracing::Level::DEBUG,
            Level::Info => tracing::Level::INFO,
            Level::Warn => tracing::Level::WARN,
            Level::Error => tracing::Level::ERROR,
        };
        write_log(store, level, &text)
    })?;
    let has = |name| component.get_export_index(None, format!("parlor:game/{name}@1.1.0").as_str()).is_some();
    let component = linker.instantiate_pre(component)?;
    Ok(Linked {
        about: about::GuestIndices::new(&component)?,
        referee: referee::GuestIndices::new(&component)?,
        screen: screen::GuestIndices::new(&component)?,
        bot: bot::GuestIndices::new(&component)?,
        extras: has("extras").then(|| extras::GuestIndices::new(&component)).transpose()?,
        standing: has("standing").then(|| standing::GuestIndices::new(&component)).transpose()?,
        staging: has("staging").then(|| staging::GuestIndices::new(&component)).transpose()?,
        pacing: has("pacing").then(|| pacing::GuestIndices::new(&component)).transpose()?,
        component,
    })
}

impl Linked {
    pub(crate) fn instantiate(&self, store: &mut Store) -> Result<Game> {
        let instance = self.component.instantiate(&mut *store)?;
        Ok(Game {
            about: self.about.load(&mut *store, &instance)?,
            referee: self.referee.load(&mut *store, &instance)?,
            screen: self.screen.load(&mut *store, &instance)?,
            bot: self.bot.load(&mut *store, &instance)?,
            extras: self.extras.as_ref().map(|it| it.load(&mut *store, &instance)).transpose()?,
            standing: self.standing.as_ref().map(|it| it.load(&mut *store, &instance)).transpose()?,
            staging: self.staging.as_ref().map(|it| it.load(&mut *store, &instance)).transpose()?,
            pacing: self.pacing.as_ref().map(|it| it.load(&mut *store, &instance)).transpose()?,
        })
    }
}
