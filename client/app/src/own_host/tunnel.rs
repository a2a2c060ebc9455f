//! The tunnel to the embedded host. It has a port of its own on loopback, at which everyone is a stranger, so it needs
//! no port that the network can reach.

use std::net::{Ipv4Addr, TcpListener};

use egui::Context;
use parlor_connection::{Address, AddressError};
use parlor_lan::{Provider, Tunnel, TunnelProgram, TunnelState};
use parlor_server::{ExtraPort, Host, Visitors};
use parlor_words::say;

use crate::notices::Notices;

#[derive(Default)]
pub(crate) struct OwnTunnel {
    attempt: Option<Attempt>,
    /// Why the last one is gone.
    failure: Option<String>,
}

struct Attempt {
    provider: Provider,
    tunnel: Tunnel,
    /// As of the last advance, so that the window never calls a tunnel open before the host knows its link.
    state: TunnelState,
    address: Option<Address>,
    served: Option<ExtraPort>,
    /// It outlasts a restart of the host, and the tunnel too, so the tunnel never leads to another program.
    socket: TcpListener,
}

impl OwnTunnel {
    pub(crate) fn open(&mut self, context: &Context, program: TunnelProgram) {
        let bound = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).and_then(|socket| Ok((socket.local_addr()?, socket)));
        self.failure = bound.as_ref().err().map(|error| say!("tunnel-no-port", cause = error));
        let context = context.clone();
        self.attempt = bound.ok().map(|(local, socket)| Attempt {
            provider: program.provider,
            tunnel: Tunnel::open(program, local.port(), Tunnel::PATIENCE, move || context.request_repaint()),
            state: TunnelState::Opening,
            address: None,
            served: None,
            socket,
        });
    }

    pub(crate) fn close(&mut self) {
        *self = Self::default();
    }

    /// Call it within the host's runtime.
    pub(crate) fn advance(&mut self, host: Option<&Host>, notices: &mut Notices) {
        if let Some(Err(cause)) = self.attempt.as_mut().map(|attempt| attempt.advance(host)) {
            // Before that the player is waiting for it on the Host page, which shows the cause.
            if self.address().is_some() {
                notices.insist(say!("tunnel-closed"));
            }
            (self.attempt, self.failure) = (None, Some(cause));
        }
    }

    pub(crate) fn state(&self) -> Option<(Provider, TunnelState)> {
        self.attempt.as_ref().map(|attempt| (attempt.provider, attempt.state.clone()))
    }

    /// Where friends come in, while it is open.
    pub(crate) fn address(&self) -> Option<&Address> {
        self.attempt.as_ref()?.address.as_ref()
    }

    pub(crate) fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }
}

impl Attempt {
    fn advance(&mut self, host: Option<&Host>) -> Result<(), String> {
        self.state = self.tunnel.state();
        match &self.state {
            TunnelState::Failed(error) => return Err(error.to_string()),
            TunnelState::Open(link) if self.address.is_none() => {
                let unreadable =
                    |error: AddressError| say!("tunnel-bad-link", program = self.provider.program(), cause = error);
                self.address = Some(link.parse().map_err(unreadable)?);
            }
            TunnelState::Opening | TunnelState::AwaitingApproval(_) | TunnelState::Open(_) => {}
        }
        match host {
            None => self.served = None,
            Some(host) if self.served.is_none() => {
                let visitors = Visitors::NamedBy(self.provider.visitor_header());
                let served = self.socket.try_clone().and_then(|socket| host.serve_also(socket, visitors));
                self.served = Some(served.map_err(|error| say!("tunnel-not-served", cause = error))?);
            }
            Some(_) => {}
        }
        Ok(())
    }
}
