//! The work of being one of several hosts on a shared store. A host with a store of its own does none of it.

mod follower;
mod lease;
mod replacements;
mod takeover;

pub(crate) use self::follower::{Follower, send_notices};
pub(crate) use self::lease::{Lease, watch_for_isolation};
pub(crate) use self::replacements::{end_replaced_sessions, watch_for_replacements};
pub(crate) use self::takeover::{hand_over, take_rooms_over};
