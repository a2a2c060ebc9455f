//! The players that the store knows: signing them in, holding their nicks, and kicking and banning them.

mod bans;
mod moderation;
mod players;

pub(crate) use self::bans::{Ban, Bans};
pub(crate) use self::moderation::Moderation;
pub(crate) use self::players::{Connected, Players, nick_taken};
