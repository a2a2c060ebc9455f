//! The part of a game that a player sees and steers.

use std::ops::{Deref, DerefMut};

use crate::contract::bindings::exports::parlor::game1_0_0::screen as wit;
use crate::contract::bindings::exports::parlor::game1_1_0::staging;
use crate::contract::from_json;
use crate::view::{Input, View};
use crate::{Game, MatchTime, Pending, Seat, Table};

/// What one viewer sees and does. It runs on the player's machine, so it can show their own action at once.
///
/// A screen can be thrown away and opened again at any time, with the catch-up as its first messages. The
/// [crate's example](crate) has one.
pub trait Screen<G: Game> {
    /// A screen that has heard nothing yet.
    fn open(context: &ScreenContext<G>) -> Self;

    /// Takes a message from the referee. [`Table::pending`] is what the message does not account for.
    fn message(&mut self, message: G::Message, context: &mut ScreenContext<G>);

    /// Takes the player's input, in the order made. It happened between [`ScreenContext::shown_at`] and
    /// [`Table::now`]. A spectator's input arrives too, but their actions go nowhere.
    fn input(&mut self, input: Input<'_>, context: &mut ScreenContext<G>);

    /// One of the viewer's actions was refused. It is no longer pending.
    fn refused(&mut self, _action: Pending<G::Action>, _reason: &str, _context: &mut ScreenContext<G>) {}

    /// Moves on to the present. It is called after each batch of messages and input, before every
    /// [`view`](Self::view), and at [`wake_at`](Self::wake_at).
    fn advance(&mut self, _context: &mut ScreenContext<G>) {}

    /// When [`advance`](Self::advance) must run even if the window is hidden. Ask for the present to slice long work.
    fn wake_at(&self, _context: &ScreenContext<G>) -> Option<MatchTime> {
        None
    }

    /// What to show now.
    fn view(&self, context: &ScreenContext<G>) -> Frame;
}

/// A view, and when it next changes by itself. A [`View`] converts into a still one, which costs no CPU.
///
/// ```
/// # use parlor_sdk::{Frame, MatchTime, view::{View, text}};
/// let clock = |now: MatchTime| {
///     let seconds = now.0 / 1_000;
///     Frame::until(View::new(80.0, 40.0, text(seconds.to_string())), Some(MatchTime((seconds + 1) * 1_000)))
/// };
/// assert_eq!(clock(MatchTime(2_300)).redraw_at(), Some(MatchTime(3_000)));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Frame {
    view: View,
    redraw_at: Option<MatchTime>,
    idle_controls: Vec<String>,
}

impl Frame {
    /// A view that is drawn again on every frame.
    pub fn animated(view: View) -> Self {
        Self::until(view, Some(MatchTime::ZERO))
    }

    /// A view that stays right until the given time, or until something happens.
    pub fn until(view: View, redraw_at: Option<MatchTime>) -> Self {
        Self { view, redraw_at, idle_controls: Vec::new() }
    }

    /// Says which of the manifest's controls do nothing now. The on-screen pad leaves them out.
    pub fn idle_controls<'a>(self, ids: impl IntoIterator<Item = &'a str>) -> Self {
        Self { idle_controls: ids.into_iter().map(String::from).collect(), ..self }
    }

    /// The view.
    pub fn view(&self) -> &View {
        &self.view
    }

    /// When the view next changes by itself.
    pub fn redraw_at(&self) -> Option<MatchTime> {
        self.redraw_at
    }

    pub(crate) fn into_wit(self) -> (wit::Frame, staging::Notes) {
        let (view, nodes) = self.view.into_wit();
        let frame = wit::Frame { view, redraw_at: self.redraw_at.map(|time| time.0) };
        (frame, staging::Notes { nodes, idle_controls: self.idle_controls })
    }
}

impl From<View> for Frame {
    fn from(view: View) -> Self {
        Self::until(view, None)
    }
}

/// Who sits in a seat.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Player {
    /// The name that they chose.
    pub nick: String,
    /// Whether the host plays this seat.
    pub bot: bool,
    /// Whether they are connected.
    pub presence: Presence,
}

/// Whether a player is connected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Presence {
    /// Connected.
    Here,
    /// Disconnected, with their seat held.
    Away,
    /// Gone for good.
    Left,
}

/// What can change around a screen without the referee's doing.
struct Surroundings<G: Game> {
    players: Vec<Player>,
    settings: G::Settings,
    bindings: Vec<wit::KeyNames>,
}

impl<G: Game> From<wit::Surroundings> for Surroundings<G> {
    fn from(surroundings: wit::Surroundings) -> Self {
        let players = surroundings.players.into_iter().map(|player| Player {
            nick: player.nick,
            bot: player.bot,
            presence: match player.presence {
                wit::Presence::Here => Presence::Here,
                wit::Presence::Away => Presence::Away,
                wit::Presence::Left => Presence::Left,
            },
        });
        Self {
            players: players.collect(),
            settings: from_json("the player's settings", &surroundings.settings),
            bindings: surroundings.bindings,
        }
    }
}

/// A screen's view of the platform: the [`Table`], the people, the player's settings, and sound.
pub struct ScreenContext<G: Game> {
    table: Table<G>,
    viewer: Option<Seat>,
    surroundings: Surroundings<G>,
    conditions: staging::Conditions,
    /// The manifest's, for the player's language.
    translations: Vec<(String, String)>,
    pub(crate) shown_at: MatchTime,
    pub(crate) aspect: f32,
    sounds: Vec<wit::Sound>,
    attention: bool,
}

impl<G: Game> ScreenContext<G> {
    pub(crate) fn new(viewer: Option<Seat>, table: Table<G>, surroundings: wit::Surroundings) -> Self {
        Self {
            table,
            viewer,
            surroundings: surroundings.into(),
            conditions: staging::Conditions {
                language: String::new(),
                touch: false,
                rated: false,
                width: 0.0,
                height: 0.0,
            },
            translations: Vec::new(),
            shown_at: MatchTime::ZERO,
            aspect: 4.0 / 3.0,
            sounds: Vec::new(),
            attention: false,
        }
    }

    /// The viewer's seat, or `None` for a spectator.
    pub fn viewer(&self) -> Option<Seat> {
        self.viewer
    }

    /// The time of the view that the player was looking at. Stamp a reflex with it, and what they saw is judged.
    pub fn shown_at(&self) -> MatchTime {
        self.shown_at
    }

    /// The width over the height of the area that the view is scaled into.
    pub fn aspect(&self) -> f32 {
        self.aspect
    }

    /// The width and the height of that area in CSS pixels, which tell a phone from a monitor. Both are 0 until the
    /// screen is on display.
    pub fn area(&self) -> (f32, f32) {
        (self.conditions.width, self.conditions.height)
    }

    /// Whether the player uses a finger, and so has no hover and needs larger controls.
    pub fn uses_touch(&self) -> bool {
        self.conditions.touch
    }

    /// Whether the match changes ratings, so that help such as hints should be off.
    pub fn is_rated(&self) -> bool {
        self.conditions.rated
    }

    /// The player's language, as a tag such as `en` or `pt-BR`.
    pub fn language(&self) -> &str {
        &self.conditions.language
    }

    /// What the manifest's [`translation`](crate::Manifest::translation) into that language has for a text, or else
    /// the text itself.
    pub fn translate<'a>(&'a self, text: &'a str) -> &'a str {
        self.translations.iter().find(|(original, _)| original == text).map_or(text, |(_, translated)| translated)
    }

    /// Like [`translate`](Self::translate), where a text of the translation may have one `{}` that stands for anything.
    pub(crate) fn translate_line(&self, line: &str) -> String {
        let fitting = self.translations.iter().filter_map(|(original, translated)| match original.split_once("{}") {
            Some((start, end)) => {
                let value = line.strip_prefix(start)?.strip_suffix(end)?;
                Some((value.len(), translated.replace("{}", self.translate(value))))
            }
            None => (original == line).then(|| (0, translated.clone())),
        });
        fitting.min_by_key(|(left_open, _)| *left_open).map_or_else(|| line.into(), |(_, translated)| translated)
    }

    /// The players, by seat.
    pub fn players(&self) -> &[Player] {
        &self.surroundings.players
    }

    /// The nick of a seat's player, or nothing for a seat that the screen has not been told of.
    pub fn nick(&self, seat: Seat) -> &str {
        self.players().get(seat.index()).map_or("", |player| &player.nick)
    }

    /// A [`nick`](Self::nick) for a small space: this many characters at most, with an ellipsis if it was longer.
    pub fn short_nick(&self, seat: Seat, chars: usize) -> String {
        let nick = self.nick(seat);
        if nick.chars().count() <= chars {
            nick.into()
        } else {
            nick.chars().take(chars.saturating_sub(1)).chain(['…']).collect()
        }
    }

    /// The player's settings. They can change during a match.
    pub fn settings(&self) -> &G::Settings {
        &self.surroundings.settings
    }

    /// The names of the keys that the player has bound to a control, for hints.
    pub fn keys(&self, control: &str) -> &[String] {
        let binding = self.surroundings.bindings.iter().find(|binding| binding.control == control);
        binding.map_or(&[], |binding| &binding.keys)
    }

    /// [`Table::act_at`], in a form that lets the arguments borrow the context:
    /// `context.act_at(context.shown_at(), action)`.
    pub fn act_at(&mut self, at: MatchTime, action: G::Action) {
        self.table.act_at(at, action);
    }

    /// Plays a sound asset, unless the screen is catching up.
    pub fn play(&mut self, asset: &str) {
        self.play_at_volume(asset, 1.0);
    }

    /// Like [`play`](Self::play), at a volume from 0 to 1.
    pub fn play_at_volume(&mut self, asset: &str, volume: f32) {
        if !self.catching_up() {
            self.sounds.push(wit::Sound { asset: asset.into(), volume });
        }
    }

    /// Tells a player who is in another window that it is their move.
    pub fn request_attention(&mut self) {
        self.attention = true;
    }

    pub(crate) fn set_conditions(&mut self, conditions: staging::Conditions) {
        if conditions.language != self.conditions.language {
            self.translations = G::manifest().into_translation(&conditions.language);
        }
        self.conditions = conditions;
    }

    pub(crate) fn set_surroundings(&mut self, surroundings: wit::Surroundings) {
        self.surroundings = surroundings.into();
    }

    pub(crate) fn take_reaction(&mut self, wake_at: Option<MatchTime>) -> wit::Reaction {
        wit::Reaction {
            actions: self.table.take_actions(),
            sounds: std::mem::take(&mut self.sounds),
            wake_at: wake_at.map(|time| time.0),
            attention: std::mem::take(&mut self.attention),
        }
    }
}

impl<G: Game> Deref for ScreenContext<G> {
    type Target = Table<G>;

    fn deref(&self) -> &Table<G> {
        &self.table
    }
}

impl<G: Game> DerefMut for ScreenContext<G> {
    fn deref_mut(&mut self) -> &mut Table<G> {
        &mut self.table
    }
}
