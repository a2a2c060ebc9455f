//! A match between a game's strongest bots, on simulated time, to learn their moves.

use std::mem;
use std::sync::Arc;

use parlor_model::{Event, MatchTime, News, Options, Rules, Seat, Seed, Setup, Step, Table};
use parlor_sandbox::{Bot, Module};

use super::script::Moves;

struct Seated {
    seat: Seat,
    bot: Bot,
    news: Vec<News>,
    seq: u64,
    wake_at: Option<MatchTime>,
}

/// Plays to the end, or until there are `most` moves.
pub(super) fn play(module: &Arc<Module>, options: &Options, seats: u8, most: usize) -> anyhow::Result<Moves> {
    let manifest = module.manifest();
    let (options, rewind) = (manifest.complete_options(options)?, manifest.rewind);
    let table = Table { options: options.clone(), rewind, ..Table::default() };
    let seated = Seat::all(seats.into()).map(|seat| {
        let bot = module.bot(seat, manifest.bot_levels.len() as u8 - 1, Seed([seat.0; 32]), &table)?;
        Ok(Seated { seat, bot, news: Vec::new(), seq: 0, wake_at: None })
    });
    let mut seated = seated.collect::<anyhow::Result<Vec<_>>>()?;
    let (mut referee, mut now, mut moves) = (module.referee()?, MatchTime(0), Vec::new());
    let mut step = referee.start(&Setup { seats, options, seed: Seed([0; 32]), rewind })?;
    tell(&mut seated, &step);
    while step.outcome.is_none() && moves.len() < most {
        let due = |one: &Seated| if one.news.is_empty() { one.wake_at } else { Some(now) };
        let next_bot = seated.iter().filter_map(|one| Some((due(one)?, one.seat))).min_by_key(|(at, _)| *at);
        match (next_bot.filter(|(at, _)| step.wake_at.is_none_or(|wake| *at < wake)), step.wake_at) {
            (Some((at, seat)), _) => {
                now = now.max(at);
                let one = &mut seated[seat.index()];
                let reaction = one.bot.update(now, &mem::take(&mut one.news))?;
                one.wake_at = reaction.wake_at.map(|at| at.max(now + 1));
                for action in reaction.actions {
                    step = referee.handle(now, &Event::Action { seat, at: action.at, body: action.body.clone() })?;
                    anyhow::ensure!(step.refusal.is_none(), "a bot's move was refused: {:?}", step.refusal);
                    seated[seat.index()].seq += 1;
                    tell(&mut seated, &step);
                    let one = &mut seated[seat.index()];
                    one.news.push(News::Acknowledged(one.seq));
                    moves.push((seat, action.body));
                }
            }
            (None, Some(at)) => {
                now = now.max(at);
                step = referee.handle(now, &Event::Wake)?;
                tell(&mut seated, &step);
            }
            (None, None) => anyhow::bail!("a match of {} between bots came to a standstill", manifest.id),
        }
    }
    Ok(moves.into())
}

fn tell(seated: &mut [Seated], step: &Step) {
    for one in seated {
        let heard = step.messages.iter().filter(|(audience, _)| audience.includes(Some(one.seat)));
        one.news.extend(heard.map(|(_, body)| News::Message { body: body.clone(), seq: one.seq, catch_up: false }));
    }
}
