//! A game's strongest bot, thinking inside the load generator.

use std::mem;

use parlor_model::{MatchTime, News, Seat, Seed, StampedAction, Table};
use parlor_protocol::{Error, HostMessage, decode_frame};
use parlor_sandbox::{Bot, Module};

use super::Player;

pub(super) struct LiveBot {
    bot: Bot,
    news: Vec<News>,
    wake_at: Option<MatchTime>,
}

impl LiveBot {
    pub(super) fn open(module: &Module, room: u32, seat: Seat) -> anyhow::Result<Box<dyn Player>> {
        let manifest = module.manifest();
        let mut seed = [seat.0; 32];
        seed[..4].copy_from_slice(&room.to_le_bytes());
        let table = Table { rewind: manifest.rewind, ..Table::default() };
        let bot = module.bot(seat, manifest.bot_levels.len() as u8 - 1, Seed(seed), &table)?;
        Ok(Box::new(Self { bot, news: Vec::new(), wake_at: None }))
    }
}

impl Player for LiveBot {
    fn hear(&mut self, frame: &str) {
        self.news.extend(decode_frame(frame).into_iter().flatten().filter_map(|message| match message {
            HostMessage::Game(game) => Some(News::Message { body: game.message, seq: game.seq, catch_up: false }),
            HostMessage::Ack { seq } => Some(News::Acknowledged(seq)),
            HostMessage::Error(Error { text, seq: Some(seq), .. }) => Some(News::Refused { seq, reason: text }),
            _ => None,
        }));
    }

    fn due(&self) -> Option<MatchTime> {
        if self.news.is_empty() { self.wake_at } else { Some(MatchTime(0)) }
    }

    fn act(&mut self, now: MatchTime) -> anyhow::Result<Vec<StampedAction>> {
        let reaction = self.bot.update(now, &mem::take(&mut self.news))?;
        self.wake_at = reaction.wake_at;
        Ok(reaction.actions)
    }
}
