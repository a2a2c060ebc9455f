//! A screen whose failures say what it was doing.

use std::sync::Arc;

use parlor_model::views::View;
use parlor_model::{Conditions, MatchTime, Seat, StampedAction, Table};
use parlor_sandbox::{AssetKind, Screen, ScreenEvent, Surroundings};

use super::{Display, name};
use crate::failure::{Failure, Kind};
use crate::game::Game;

/// A client calls a screen at most once a frame.
const FRAME_MILLIS: u64 = 16;

/// A screen whose faults, and whose use of assets that do not exist, become failures.
pub(super) struct TrackedScreen {
    game: Arc<Game>,
    instance: Screen,
    viewer: Option<Seat>,
    /// As it was last told.
    surroundings: Surroundings,
    now: MatchTime,
    pub(super) due: Option<MatchTime>,
}

impl TrackedScreen {
    pub(super) fn open(
        game: &Arc<Game>,
        viewer: Option<Seat>,
        table: &Table,
        surroundings: &Surroundings,
    ) -> Result<Self, Failure> {
        let instance = game.module.screen(viewer, table, surroundings);
        let during = || format!("opening the screen of {}", name(viewer));
        let instance = instance.map_err(|fault| Failure::of(fault, Kind::Answer, during()))?;
        Ok(Self {
            game: Arc::clone(game),
            instance,
            viewer,
            surroundings: surroundings.clone(),
            now: MatchTime(0),
            due: None,
        })
    }

    pub(super) fn update(&mut self, now: MatchTime, events: &[ScreenEvent]) -> Result<Vec<StampedAction>, Failure> {
        let shown_at = self.now.max(now - FRAME_MILLIS);
        self.now = now;
        for event in events {
            if let ScreenEvent::Surroundings(surroundings) = event {
                self.surroundings = surroundings.clone();
            }
        }
        let during =
            || format!("the screen of {} at {} ms, given {:.300}", name(self.viewer), now.0, format!("{events:?}"));
        let reaction = self.instance.update(now, shown_at, events);
        let reaction = reaction.map_err(|fault| Failure::of(fault, Kind::Answer, during()))?;
        if let Some(sound) = reaction.sounds.iter().find(|sound| !self.game.has(AssetKind::Sound, &sound.asset)) {
            return Err(Failure::new(Kind::Asset, format!("there is no sound {:?}", sound.asset), during()));
        }
        self.due = reaction.wake_at.map(|asked| asked.max(now + FRAME_MILLIS));
        Ok(reaction.actions)
    }

    /// What tells it of another display, if this is one.
    pub(super) fn move_to(&self, display: Display) -> Option<ScreenEvent> {
        let conditions = display.apply(&self.surroundings.conditions);
        (conditions != self.surroundings.conditions)
            .then(|| ScreenEvent::Surroundings(Surroundings { conditions, ..self.surroundings.clone() }))
    }

    pub(super) fn draw(&mut self) -> Result<View, Failure> {
        let Conditions { ref language, touch, width, height, .. } = self.surroundings.conditions;
        let during = || {
            let (whose, touch) = (name(self.viewer), if touch { ", with touch" } else { "" });
            format!("drawing the view of {whose} at {} ms, for {width}x{height} in `{language}`{touch}", self.now.0)
        };
        let view = self.instance.draw(width / height).map_err(|fault| Failure::of(fault, Kind::View, during()))?.view;
        missing_image(&self.game, &view).map_or(Ok(view), |cause| Err(Failure::new(Kind::Asset, cause, during())))
    }
}

fn missing_image(game: &Game, view: &View) -> Option<String> {
    let missing = view.images().find(|image| !game.has(AssetKind::Image, &image.asset))?;
    Some(format!("there is no image {:?}", missing.asset))
}
