//! The module's exports and its one import, in the platform's own types.
//!
//! An answer that has no form in those types is an error that holds a `Fault`.

mod about;
mod referee;
mod viewer;
mod views;

use parlor_checks::body;
use parlor_model::views::View;
use parlor_model::{Body, Event, Fault, Manifest, MatchTime, News, Options, Seat, Seed, Setup, Step, Table};
use wasmtime::Result;
use wasmtime::component::{Component, Linker};

use self::generated::parlor::game::log::Level;
use self::generated::{Game, GamePre};
use self::views::Convert;
use crate::state::{State, Store, write_log};
use crate::{Asset, BotReaction, Frame, ScreenEvent, ScreenReaction, Surroundings};

pub(crate) mod generated {
    wasmtime::component::bindgen!({ path: "../../wit", world: "game" });
}

/// A component whose imports are resolved, so that an instance is quick to make.
pub(crate) type Linked = GamePre<State>;

/// The inner error is the module's own text.
type Declinable<T> = Result<std::result::Result<T, String>>;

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
    GamePre::new(linker.instantiate_pre(component)?)
}

impl Game {
    pub(crate) fn describe(&self, store: &mut Store) -> Result<Manifest> {
        self.parlor_game_about().call_describe(store).map(about::manifest)
    }

    pub(crate) fn assets(&self, store: &mut Store) -> Result<Vec<Asset>> {
        Ok(self.parlor_game_about().call_assets(store)?.into_iter().map(about::asset).collect())
    }

    pub(crate) fn cover(&self, store: &mut Store) -> Result<Option<View>> {
        self.parlor_game_about().call_cover(store).map(Convert::convert)
    }

    pub(crate) fn check_options(&self, store: &mut Store, options: &Options) -> Declinable<()> {
        self.parlor_game_referee().call_check_options(store, &json(options))
    }

    pub(crate) fn start(&self, store: &mut Store, setup: &Setup) -> Declinable<Step> {
        match self.parlor_game_referee().call_start(store, &referee::setup(setup))? {
            Ok(step) => Ok(Ok(referee::step(step)?)),
            Err(reason) => Ok(Err(reason)),
        }
    }

    pub(crate) fn handle(&self, store: &mut Store, now: MatchTime, event: &Event) -> Result<Step> {
        Ok(referee::step(self.parlor_game_referee().call_handle(store, now.0, &referee::event(event))?)?)
    }

    pub(crate) fn snapshot(&self, store: &mut Store) -> Result<Vec<u8>> {
        self.parlor_game_referee().call_snapshot(store)
    }

    pub(crate) fn restore(&self, store: &mut Store, snapshot: &[u8]) -> Declinable<Option<MatchTime>> {
        Ok(self.parlor_game_referee().call_restore(store, snapshot)?.map(|wake_at| wake_at.map(MatchTime)))
    }

    pub(crate) fn catch_up(&self, store: &mut Store, viewer: Option<Seat>, now: MatchTime) -> Result<Vec<Body>> {
        let messages = self.parlor_game_referee().call_catch_up(store, viewer.map(|seat| seat.0), now.0)?;
        Ok(messages.into_iter().map(|json| body("a message of the catch-up", &json)).collect::<Result<_, Fault>>()?)
    }

    pub(crate) fn open_screen(
        &self,
        store: &mut Store,
        seat: Option<Seat>,
        table: &Table,
        around: &Surroundings,
    ) -> Result<()> {
        let seat = seat.map(|seat| seat.0);
        self.parlor_game_screen().call_open(store, seat, &viewer::table(table), &viewer::surroundings(around))
    }

    pub(crate) fn update_screen(
        &self,
        store: &mut Store,
        now: MatchTime,
        shown_at: MatchTime,
        events: &[ScreenEvent],
    ) -> Result<ScreenReaction> {
        let events: Vec<_> = events.iter().map(viewer::screen_event).collect();
        Ok(viewer::screen_reaction(self.parlor_game_screen().call_update(store, now.0, shown_at.0, &events)?)?)
    }

    pub(crate) fn draw(&self, store: &mut Store, aspect: f32) -> Result<Frame> {
        let frame = self.parlor_game_screen().call_draw(store, aspect)?;
        Ok(Frame { view: frame.view.convert(), redraw_at: frame.redraw_at.map(MatchTime) })
    }

    pub(crate) fn open_bot(&self, store: &mut Store, seat: Seat, level: u8, seed: Seed, table: &Table) -> Result<()> {
        self.parlor_game_bot().call_open(store, seat.0, level, &seed.0.to_vec(), &viewer::table(table))
    }

    pub(crate) fn update_bot(&self, store: &mut Store, now: MatchTime, news: &[News]) -> Result<BotReaction> {
        let news: Vec<_> = news.iter().map(viewer::news).collect();
        let reaction = self.parlor_game_bot().call_update(store, now.0, &news)?;
        Ok(BotReaction { actions: viewer::actions(reaction.actions)?, wake_at: reaction.wake_at.map(MatchTime) })
    }
}

fn json(options: &Options) -> String {
    serde_json::to_string(options).expect("a JSON object can be written as JSON")
}
