//! Decodes and checks what a worker replies. `worker/answers.js` writes it, by position.

use std::time::Duration;

use parlor_checks::{self as checks, AnswerSize, Asset, Lag, Limit, Usage, invalid, one_line};
use parlor_client_core::ScreenAnswer;
use parlor_model::views::{Notes, View};
use parlor_model::{Fault, FaultKind, MatchTime, ScreenReaction, limits};
use serde::Deserialize;

/// How a call into the module went.
#[derive(Deserialize)]
enum Outcome<'a, T> {
    /// With the milliseconds that it took.
    Answered(T, u32),
    Failed(Failure, &'a str),
}

#[derive(Deserialize)]
enum Failure {
    Trap,
    Stack,
    Memory,
    TooLarge,
    Invalid,
    Shortage,
}

/// The actions, the sounds, the wake-up and the attention.
type Reaction<'a> = (Vec<(u64, &'a str)>, Vec<(String, f32)>, Option<MatchTime>, bool);
type Drawn = (View, Option<MatchTime>, Notes);

impl<T> Outcome<'_, T> {
    fn take(self, size: AnswerSize, lag: &mut Lag) -> Result<T, Fault> {
        match self {
            Self::Answered(answer, millis) => lag.add(Duration::from_millis(millis.into())).map(|()| answer),
            Self::Failed(failure, cause) => Err(explain(&failure, one_line(cause), size)),
        }
    }
}

fn explain(failure: &Failure, cause: String, size: AnswerSize) -> Fault {
    match failure {
        Failure::Trap => Fault::new(FaultKind::Trap, cause),
        Failure::Stack => {
            Fault::new(FaultKind::Trap, "a stack overflow, past the browser's stack. Recurse less deeply")
        }
        Failure::Memory => Fault::new(
            FaultKind::Memory,
            format!("it asked for more than the {} bytes that MEMORY_BYTES allows", limits::MEMORY_BYTES),
        ),
        Failure::TooLarge => size.fault(),
        Failure::Invalid => Fault::new(FaultKind::Invalid, cause),
        Failure::Shortage => Fault::new(FaultKind::Shortage, cause),
    }
}

pub(crate) fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, Fault> {
    postcard::from_bytes(bytes).map_err(|_| invalid("its answer cannot be read"))
}

pub(crate) fn start(reply: &[u8]) -> Result<(), Fault> {
    decode::<Outcome<()>>(reply)?.take(AnswerSize::of(&[]), &mut Lag::default())
}

pub(crate) fn assets(reply: &[u8]) -> Result<Vec<Asset>, Fault> {
    // Decoded, millions of empty ones would take ten times the reply's size.
    if let Ok(Outcome::Answered(count, _)) = decode::<Outcome<usize>>(reply) {
        Usage::default().check(Limit::Assets, count)?;
    }
    let assets = decode::<Outcome<Vec<Asset>>>(reply)?.take(AnswerSize::ASSETS, &mut Lag::default())?;
    checks::assets(&assets, &Usage::default()).map(|()| assets)
}

pub(crate) fn screen(reply: &[u8], lag: &mut Lag) -> Result<ScreenAnswer, Fault> {
    let usage = Usage::default();
    let (update, draw): (Outcome<Reaction>, Option<Outcome<Drawn>>) = decode(reply)?;
    let (actions, sounds, wake_at, attention) = update.take(AnswerSize::REACTION, lag)?;
    let reaction = ScreenReaction {
        actions: actions.into_iter().map(|(at, body)| checks::action(at, body)).collect::<Result<_, _>>()?,
        sounds: sounds.into_iter().map(|(asset, volume)| checks::sound(asset, volume)).collect(),
        wake_at,
        attention,
    };
    checks::reaction(&reaction, &usage)?;
    let frame = draw.map(|draw| {
        let (view, redraw_at, notes) = draw.take(AnswerSize::VIEW, lag)?;
        checks::frame(view, redraw_at, notes, &usage)
    });
    Ok(ScreenAnswer { reaction, frame })
}
