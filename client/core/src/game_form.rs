//! The dialog that shows a game up close: how to play it, or the form for a room's options.

use parlor_model::{FieldKind, Manifest, Options, RoomOption};
use parlor_protocol::{ClientMessage, RoomInfo};
use parlor_words::say;

use crate::{BotMatchChoice, HostState, Session, Settings, fields};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    HowToPlay,
    PlayBots,
    NewRoom,
    ChangeRoom,
}

#[derive(Clone, Debug, PartialEq)]
pub struct GameForm {
    pub purpose: Purpose,
    game: String,
    pub options: Options,
    pub private: bool,
    pub is_rated: bool,
    /// How many bots to play against, if not as many as last time.
    pub bots: Option<u8>,
    /// The room's secret options that are set, which nobody can read back.
    secrets: Vec<String>,
    /// Whether the room that is changed is played over days.
    has_days: bool,
}

impl GameForm {
    pub fn new(purpose: Purpose, game: &str) -> Self {
        let game = game.into();
        Self {
            purpose,
            game,
            options: Options::new(),
            private: false,
            is_rated: true,
            bots: None,
            secrets: Vec::new(),
            has_days: false,
        }
    }

    pub fn play_bots(last: BotMatchChoice) -> Self {
        Self { options: last.options, bots: Some(last.bots), ..Self::new(Purpose::PlayBots, &last.game) }
    }

    pub fn change(room: &RoomInfo) -> Self {
        Self {
            options: room.options.clone(),
            private: room.private,
            is_rated: !room.casual,
            secrets: room.secret_options.clone(),
            has_days: room.days_per_move.is_some(),
            ..Self::new(Purpose::ChangeRoom, &room.game)
        }
    }

    /// A room's game may have been removed, and its owner must still be able to pick another.
    pub fn manifest<'a>(&self, host: &'a HostState) -> Option<&'a Manifest> {
        let fallback = host.games.first().filter(|_| self.purpose == Purpose::ChangeRoom);
        Some(&host.game(&self.game).or(fallback)?.manifest)
    }

    /// Another game brings its own default options.
    pub fn pick(&mut self, game: &str) {
        if self.game != game {
            self.game = game.into();
            self.options.clear();
            self.secrets.clear();
        }
    }

    pub fn title(&self, manifest: &Manifest) -> String {
        match self.purpose {
            Purpose::HowToPlay => say!("form-how-to-play", game = manifest.title),
            Purpose::PlayBots => say!("form-level-and-rules", game = manifest.title),
            Purpose::NewRoom => say!("form-new-room", game = manifest.title),
            Purpose::ChangeRoom => say!("form-change-room").into(),
        }
    }

    /// What is added to an option's help.
    pub fn note(&self, option: &RoomOption) -> String {
        let notes = [
            (option.secret, say!("form-secret")),
            (self.secrets.contains(&option.field.key), say!("form-secret-again")),
            (option.unrates, say!("form-unrates")),
        ];
        notes.into_iter().filter_map(|(applies, note)| applies.then_some(note)).collect::<Vec<_>>().join(" ")
    }

    pub fn is_over_days(&self, manifest: &Manifest, settings: &Settings) -> bool {
        self.has_days || (self.offers_pace(manifest) && settings.days_per_move(manifest).is_some())
    }

    /// The options that are folded away, or else the others. A game that folds none, as no module of 1.0.0 can, has
    /// those folded that make a match unrated, since few people want them.
    ///
    /// Over days a game's clocks are off. No manifest says which options set them, so all that could are folded: the
    /// numbers that have a default.
    pub fn options_of(manifest: &Manifest, is_over_days: bool, folded: bool) -> impl Iterator<Item = &RoomOption> {
        let may_be_clock = |it: &RoomOption| matches!(it.field.kind, FieldKind::Integer { default: Some(_), .. });
        let keys = &manifest.folded_options;
        let is_folded = |it: &RoomOption| if keys.is_empty() { it.unrates } else { keys.contains(&it.field.key) };
        manifest
            .options
            .iter()
            .filter(move |option| (is_folded(option) || (is_over_days && may_be_clock(option))) == folded)
    }

    /// Whether the folded options are to be in view, because one of them differs from its default.
    pub fn sets_folded_option(&self, manifest: &Manifest, is_over_days: bool) -> bool {
        Self::options_of(manifest, is_over_days, true).any(|RoomOption { field, .. }| {
            let is_given = self.options.get(&field.key).is_some_and(|it| Some(it) != field.default_value().as_ref());
            is_given || self.secrets.contains(&field.key)
        })
    }

    /// The numbers of bots to choose from, with their names. It is empty if there is no choice.
    pub fn opponents(&self, manifest: &Manifest) -> Vec<(u8, String)> {
        let counts = BotMatchChoice::bot_counts(manifest);
        let is_offered = self.purpose == Purpose::PlayBots && counts.len() > 1;
        let name = |bots: u8| if bots == 0 { say!("form-no-bots").into() } else { say!("form-bots", count = bots) };
        counts.filter(|_| is_offered).map(|bots| (bots, name(bots))).collect()
    }

    pub fn offers_bot_level(&self, manifest: &Manifest) -> bool {
        matches!(self.purpose, Purpose::PlayBots | Purpose::NewRoom)
            && manifest.bot_levels.len() > 1
            && self.bots != Some(0)
    }

    /// Whether the room can be live or played over days. The choice is [`Settings::days_per_move`].
    pub fn offers_pace(&self, manifest: &Manifest) -> bool {
        self.purpose == Purpose::NewRoom && manifest.days_option.is_some()
    }

    /// Whether the room can be rated or casual.
    pub fn offers_rating(&self, manifest: &Manifest) -> bool {
        self.purpose != Purpose::PlayBots && manifest.has_ratings()
    }

    pub fn bot_match(&self, manifest: &Manifest, settings: &Settings) -> BotMatchChoice {
        let last = BotMatchChoice::remembered(manifest, settings);
        BotMatchChoice { options: self.options.clone(), bots: self.bots.unwrap_or(last.bots), ..last }
    }

    pub fn is_valid(&self, manifest: &Manifest) -> bool {
        fields::are_valid(manifest.options.iter().map(|option| &option.field), &self.options)
    }

    /// The words on the button that submits it.
    pub fn label(&self, manifest: &Manifest, settings: &Settings) -> &'static str {
        match self.purpose {
            Purpose::HowToPlay => say!("form-got-it"),
            Purpose::PlayBots => self.bot_match(manifest, settings).label(),
            Purpose::NewRoom => say!("form-make-room"),
            Purpose::ChangeRoom => say!("form-apply"),
        }
    }

    pub fn submit(&self, host: &mut HostState, session: &mut Session, settings: &mut Settings) {
        let Some(manifest) = self.manifest(host) else { return };
        let game = manifest.id.clone();
        let options = Some(self.options.clone());
        let casual = !self.is_rated;
        match self.purpose {
            Purpose::HowToPlay => {}
            Purpose::PlayBots => {
                let choice = self.bot_match(manifest, settings);
                choice.remember(manifest, settings);
                host.play_bots(session, choice);
            }
            Purpose::NewRoom => session.send(ClientMessage::CreateRoom {
                game,
                options,
                private: self.private,
                casual,
                days_per_move: settings.days_per_move(manifest),
            }),
            Purpose::ChangeRoom => session.send(ClientMessage::Configure {
                game: Some(game),
                options,
                private: Some(self.private),
                casual: Some(casual),
            }),
        }
    }
}
