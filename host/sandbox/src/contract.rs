//! What an adapter for one version of the WIT provides, in the platform's own types.

use parlor_model::{Body, Event, Manifest, MatchTime, News, Options, Seat, Seed, Setup, Step, Table};
use wasmtime::Result;
use wasmtime::component::Component;

use crate::instance::Store;
use crate::views::View;
use crate::{Asset, BotReaction, Frame, ScreenEvent, ScreenReaction, Surroundings, v1};

pub(crate) const PACKAGE: &str = "parlor:game";

/// Oldest first.
pub(crate) static VERSIONS: &[Version] = &[v1::VERSION];

pub(crate) struct Version {
    pub(crate) number: &'static str,
    /// The interfaces that a module may import.
    pub(crate) imports: &'static [&'static str],
    /// The interfaces that a module must export.
    pub(crate) exports: &'static [&'static str],
    pub(crate) link: fn(&Component) -> Result<Box<dyn Linked>>,
}

pub(crate) fn versions() -> String {
    VERSIONS.iter().map(|version| version.number).collect::<Vec<_>>().join(", ")
}

/// A component whose imports are resolved, so that an instance is quick to make.
pub(crate) trait Linked: Send + Sync {
    fn instantiate(&self, store: &mut Store) -> Result<Box<dyn Exports>>;
}

/// The inner error is the module's own text.
pub(crate) type Declinable<T> = Result<std::result::Result<T, String>>;

/// The functions of one instance. An answer that has no form in the platform's types is an error that holds a `Fault`.
pub(crate) trait Exports: Send {
    fn describe(&self, store: &mut Store) -> Result<Manifest>;
    fn assets(&self, store: &mut Store) -> Result<Vec<Asset>>;
    fn cover(&self, store: &mut Store) -> Result<Option<View>>;

    fn check_options(&self, store: &mut Store, options: &Options) -> Declinable<()>;
    fn start(&self, store: &mut Store, setup: &Setup) -> Declinable<Step>;
    fn handle(&self, store: &mut Store, now: MatchTime, event: &Event) -> Result<Step>;
    fn snapshot(&self, store: &mut Store) -> Result<Vec<u8>>;
    fn restore(&self, store: &mut Store, snapshot: &[u8]) -> Declinable<Option<MatchTime>>;
    fn catch_up(&self, store: &mut Store, viewer: Option<Seat>, now: MatchTime) -> Result<Vec<Body>>;

    fn open_screen(&self, store: &mut Store, viewer: Option<Seat>, table: &Table, around: &Surroundings) -> Result<()>;
    fn update_screen(
        &self,
        store: &mut Store,
        now: MatchTime,
        shown_at: MatchTime,
        events: &[ScreenEvent],
    ) -> Result<ScreenReaction>;
    fn draw(&self, store: &mut Store, aspect: f32) -> Result<Frame>;

    fn open_bot(&self, store: &mut Store, seat: Seat, level: u8, seed: Seed, table: &Table) -> Result<()>;
    fn update_bot(&self, store: &mut Store, now: MatchTime, news: &[News]) -> Result<BotReaction>;
}
