//! The bot of Fireflies.

use parlor_sdk::{Bot, BotSetup, MatchTime, Table};

use crate::rules::{END, HEIGHT, Meadow, NET_RADIUS, Point, WIDTH};
use crate::{Action, Fireflies, Message};

/// Milliseconds from one swing to the next.
const PAUSE: std::ops::Range<u64> = 800..1_500;
/// How far off its aim can be along each axis: enough to miss now and then.
const SLOPPINESS: f32 = NET_RADIUS * 1.05;

pub struct FirefliesBot {
    setup: BotSetup,
    meadow: Meadow,
    swings_at: MatchTime,
}

impl Bot<Fireflies> for FirefliesBot {
    fn open(setup: BotSetup, _table: &Table<Fireflies>) -> Self {
        Self { setup, meadow: Meadow::default(), swings_at: MatchTime::ZERO }
    }

    fn message(&mut self, message: Message, _table: &mut Table<Fireflies>) {
        match message {
            Message::Meadow(meadow) => self.meadow = meadow,
            Message::Swing(swing) => self.meadow.swing(swing),
            Message::Over { .. } => {}
        }
    }

    fn advance(&mut self, table: &mut Table<Fireflies>) {
        let (now, BotSetup { seat, random, .. }) = (table.now(), &mut self.setup);
        if now < self.swings_at {
            return;
        }
        self.swings_at = now + random.range(PAUSE);
        // Like a person, it needs a moment to notice one.
        let noticed = self.meadow.fireflies.iter().filter(|firefly| firefly.age(now).is_some_and(|age| age > 0.2));
        let places: Vec<Point> = noticed.map(|firefly| firefly.place(now)).collect();
        if let Some(target) = random.pick(&places).filter(|_| self.meadow.ready_at(*seat) <= now) {
            let mut aim = |at: f32, most| (at + SLOPPINESS * (2.0 * random.fraction() as f32 - 1.0)).clamp(0.0, most);
            table.act(Action::Swing(Point { x: aim(target.x, WIDTH), y: aim(target.y, HEIGHT) }));
        }
    }

    fn wake_at(&self, _table: &Table<Fireflies>) -> Option<MatchTime> {
        Some(self.swings_at).filter(|&time| time < END)
    }
}
