//! How friends find and reach a host that runs on a player's computer.

mod addresses;
mod discovery;
mod networks;
mod router;
mod tunnel;

pub use self::addresses::{Reach, addresses};
pub use self::discovery::{Announcement, DiscoveryError, Nearby, NearbyHost};
pub use self::networks::{NetworkWatch, are_among};
pub use self::router::{Forwarding, PortMapping, RouterError, SSDP, Schedule};
pub use self::tunnel::{Provider, Tunnel, TunnelError, TunnelProgram, TunnelState};
