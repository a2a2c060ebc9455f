//! The players that the store knows: signing them in, holding their nicks, their devices, and kicking and banning them.

mod bans;
mod devices;
mod moderation;
mod players;

pub(crate) use self::bans::{Ban, Bans};
pub(crate) use self::devices::Devices;
pub(crate) use self::moderation::Moderation;
pub(crate) use self::players::{Connected, Players, Signer, bad_device_code, nick_taken};
