//! The players that the store knows: signing them in, holding their nicks, their devices, and moderating them.

mod bans;
mod complaints;
mod devices;
mod erasing;
mod measures;
mod moderation;
mod naming;
mod players;
mod roles;
mod term;

pub(crate) use self::bans::{Ban, Bans};
pub(crate) use self::devices::Devices;
pub(crate) use self::measures::{Measures, Order, read_reason};
pub(crate) use self::moderation::Moderation;
pub(crate) use self::naming::{named_player, read_id, read_new_nick, write_id};
pub(crate) use self::players::{Connected, Players, Signer, bad_device_code, nick_taken};
pub(crate) use self::roles::{Roles, WideRange};
pub use self::term::describe_term;
pub(crate) use self::term::read_duration;
