//! How friends reach the embedded host: by its open port, the router, a public address or the tunnel.

use std::net::SocketAddr;

use parlor_connection::Address;
use parlor_lan::{Forwarding, PortMapping, Reach, Schedule};
use parlor_server::Visitors;

use super::{OwnHost, Running};
use crate::notices::Notices;

/// An address to give out.
pub(crate) struct WayIn {
    pub(crate) address: Address,
    pub(crate) reach: Reach,
}

impl OwnHost {
    pub(crate) fn is_shared(&self) -> bool {
        self.open_port().is_some() || self.tunnel.address().is_some()
    }

    /// The port that others can reach without the tunnel.
    pub(crate) fn open_port(&self) -> Option<u16> {
        Some(self.running.as_ref()?.port.as_ref()?.address().port())
    }

    /// A public address may be that of a tunnel which the player runs.
    pub(crate) fn may_have_a_tunnel(&self) -> bool {
        self.tunnel.address().is_some() || self.public_address.is_some()
    }

    /// The addresses to give out, those that reach furthest first.
    pub(crate) fn ways_in(&self) -> Vec<WayIn> {
        let outside = self.outside_addresses().into_iter().map(|address| WayIn { address, reach: Reach::Internet });
        let port = self.running.as_ref().and_then(|running| running.port.as_ref());
        let own = port.into_iter().flat_map(|port| parlor_lan::addresses(port.address()));
        outside.chain(own.map(|own| WayIn { address: own.into(), reach: Reach::of(own.ip()) })).collect()
    }

    fn outside_addresses(&self) -> Vec<Address> {
        let forwarded = self.running.as_ref().and_then(Running::outside_address).map(Address::from);
        let mut all = Vec::from_iter(
            [self.tunnel.address().cloned(), self.public_address.clone(), forwarded].into_iter().flatten(),
        );
        all.dedup();
        all
    }

    /// Follows the tunnel, and tells the host how friends reach it.
    pub(crate) fn keep_ways_in(&mut self, public_address: Option<Address>, notices: &mut Notices) {
        self.public_address = public_address;
        let _in_runtime = self.runtime.enter();
        self.tunnel.advance(self.running.as_ref().map(|running| &*running.host), notices);
        let Some(running) = &self.running else { return };
        running.host.set_outside_urls(self.outside_addresses().iter().map(Address::socket_url).collect());
        running.port.iter().for_each(|port| port.set_visitors(visitors(self.public_address.is_some())));
    }

    pub(crate) fn is_at(&self, address: &Address) -> bool {
        let is_by_name = self.open_port().is_some_and(|port| address.to_string() == format!("localhost:{port}"));
        self.ways_in().iter().any(|way| way.address == *address || is_by_name && way.reach == Reach::ThisComputer)
    }

    pub(crate) fn forwarding(&self) -> Option<Forwarding> {
        self.running.as_ref()?.mapping.as_ref().map(PortMapping::state)
    }

    /// Has the router asked for as long as it is on.
    pub(crate) fn set_forwarding(&mut self, on: bool) {
        let (Some(port), Some(running)) = (self.open_port(), &mut self.running) else { return };
        let context = self.context.clone();
        let request =
            || PortMapping::request(parlor_lan::SSDP, port, Schedule::default(), move || context.request_repaint());
        running.mapping = running.mapping.take().filter(|_| on).or_else(|| on.then(request));
    }
}

impl Running {
    fn outside_address(&self) -> Option<SocketAddr> {
        if let Forwarding::Open(address) = self.mapping.as_ref()?.state() { Some(address) } else { None }
    }
}

/// The player's own tunnel may pass on bare bytes, by which a stranger could pose as a program on this computer.
pub(super) fn visitors(has_public_address: bool) -> Visitors {
    if has_public_address { Visitors::Unnamed } else { Visitors::Direct }
}
