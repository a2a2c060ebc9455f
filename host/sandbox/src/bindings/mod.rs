//! The module's exports and its one import, in the platform's own types. A call of the core goes with those of the
//! extensions that add to it, so the rest of the sandbox sees one contract.
//!
//! An answer that has no form in those types is an error that holds a `Fault`.

mod about;
mod extensions;
mod linking;
mod referee;
mod viewer;
mod views;

use parlor_checks::body;
use parlor_model::views::{Notes, View};
use parlor_model::{
    Body, Conditions, Event, Fault, Manifest, MatchTime, News, Options, Outcome, Seat, SeatStatus, Seed, Setup, Step,
    Table, limits,
};
use wasmtime::Result;

use self::generated::exports::parlor::game1_1_0::pacing::Cost;
pub(crate) use self::linking::{Game, Linked, link};
use self::views::Convert;
use crate::state::Store;
use crate::{Asset, BotReaction, ScreenEvent, ScreenReaction, Surroundings};

mod generated {
    wasmtime::component::bindgen!({ path: ["../../wit", "../../wit/extensions"], world: "parlor:game/extended@1.1.0" });
}

/// The inner error is the module's own text.
type Declinable<T> = Result<std::result::Result<T, String>>;

impl Game {
    pub(crate) fn describe(&self, store: &mut Store) -> Result<Manifest> {
        let core = about::manifest(self.about.call_describe(&mut *store)?);
        let Some(extras) = &self.extras else { return Ok(core) };
        Ok(extensions::manifest(core, extras.call_describe(store)?))
    }

    pub(crate) fn assets(&self, store: &mut Store) -> Result<Vec<Asset>> {
        let files = self.about.call_assets(&mut *store)?.into_iter().map(about::asset);
        let images = self.extras.as_ref().map(|extras| extras.call_assets(store)).transpose()?;
        Ok(files.chain(images.into_iter().flat_map(extensions::assets)).collect())
    }

    pub(crate) fn cover(&self, store: &mut Store) -> Result<Option<View>> {
        self.about.call_cover(store).map(Convert::convert)
    }

    pub(crate) fn check_options(&self, store: &mut Store, options: &Options) -> Declinable<()> {
        self.referee.call_check_options(store, &json(options))
    }

    pub(crate) fn start(&self, store: &mut Store, setup: &Setup) -> Declinable<Step> {
        match self.referee.call_start(&mut *store, &referee::setup(setup))? {
            Ok(step) => self.with_standing(store, referee::step(step)?).map(Ok),
            Err(reason) => Ok(Err(reason)),
        }
    }

    pub(crate) fn handle(&self, store: &mut Store, now: MatchTime, event: &Event) -> Result<Step> {
        let step = self.referee.call_handle(&mut *store, now.0, &referee::event(event))?;
        self.with_standing(store, referee::step(step)?)
    }

    fn with_standing(&self, store: &mut Store, mut step: Step) -> Result<Step> {
        step.status = self.status(store)?;
        if let (Some(standing), Some(Outcome::Ranking(_))) = (&self.standing, &step.outcome) {
            step.results = extensions::results(standing.call_describe_results(store)?);
        }
        Ok(step)
    }

    pub(crate) fn status(&self, store: &mut Store) -> Result<SeatStatus> {
        let status = self.standing.as_ref().map(|standing| standing.call_status(store)).transpose()?;
        Ok(status.map(extensions::status).unwrap_or_default())
    }

    pub(crate) fn snapshot(&self, store: &mut Store) -> Result<Vec<u8>> {
        self.referee.call_snapshot(store)
    }

    pub(crate) fn restore(&self, store: &mut Store, snapshot: &[u8]) -> Declinable<Option<MatchTime>> {
        Ok(self.referee.call_restore(store, snapshot)?.map(|wake_at| wake_at.map(MatchTime)))
    }

    pub(crate) fn catch_up(&self, store: &mut Store, viewer: Option<Seat>, now: MatchTime) -> Result<Vec<Body>> {
        let messages = self.referee.call_catch_up(store, viewer.map(|seat| seat.0), now.0)?;
        Ok(messages.into_iter().map(|json| body("a message of the catch-up", &json)).collect::<Result<_, Fault>>()?)
    }

    pub(crate) fn open_screen(
        &self,
        store: &mut Store,
        seat: Option<Seat>,
        table: &Table,
        around: &Surroundings,
    ) -> Result<()> {
        self.set_conditions(store, &around.conditions)?;
        self.screen.call_open(store, seat.map(|seat| seat.0), &viewer::table(table), &viewer::surroundings(around))
    }

    fn set_conditions(&self, store: &mut Store, conditions: &Conditions) -> Result<()> {
        let Some(staging) = &self.staging else { return Ok(()) };
        staging.call_set_conditions(store, &extensions::conditions(conditions))
    }

    pub(crate) fn update_screen(
        &self,
        store: &mut Store,
        now: MatchTime,
        shown_at: MatchTime,
        events: &[ScreenEvent],
    ) -> Result<ScreenReaction> {
        if let Some(ScreenEvent::Surroundings(around)) =
            events.iter().rfind(|event| matches!(event, ScreenEvent::Surroundings(_)))
        {
            self.set_conditions(store, &around.conditions)?;
        }
        let input = extensions::input(events);
        if let Some(staging) = self.staging.as_ref().filter(|_| !input.is_empty()) {
            staging.call_add_input(&mut *store, &input)?;
        }
        let events: Vec<_> = events.iter().filter_map(viewer::screen_event).collect();
        Ok(viewer::screen_reaction(self.screen.call_update(store, now.0, shown_at.0, &events)?)?)
    }

    /// Returns the view, when it next changes, and its notes.
    pub(crate) fn draw(&self, store: &mut Store, aspect: f32) -> Result<(View, Option<MatchTime>, Notes)> {
        let frame = self.screen.call_draw(&mut *store, aspect)?;
        let notes = self.staging.as_ref().map(|staging| staging.call_annotate(store)).transpose()?;
        Ok((frame.view.convert(), frame.redraw_at.map(MatchTime), notes.map(extensions::notes).unwrap_or_default()))
    }

    pub(crate) fn open_bot(&self, store: &mut Store, seat: Seat, level: u8, seed: Seed, table: &Table) -> Result<()> {
        self.bot.call_open(store, seat.0, level, &seed.0.to_vec(), &viewer::table(table))
    }

    /// `last_fuel` is what the update before this one used.
    pub(crate) fn update_bot(
        &self,
        store: &mut Store,
        now: MatchTime,
        news: &[News],
        last_fuel: Option<u64>,
    ) -> Result<BotReaction> {
        if let (Some(pacing), Some(used)) = (&self.pacing, last_fuel) {
            pacing.call_spent(&mut *store, Cost { used, limit: limits::CALL_FUEL })?;
        }
        let news: Vec<_> = news.iter().map(viewer::news).collect();
        let reaction = self.bot.call_update(store, now.0, &news)?;
        Ok(BotReaction { actions: viewer::actions(reaction.actions)?, wake_at: reaction.wake_at.map(MatchTime) })
    }
}

fn json(options: &Options) -> String {
    serde_json::to_string(options).expect("a JSON object can be written as JSON")
}
