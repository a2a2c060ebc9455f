//! Showing a client that this is the host of its token, before the token comes to a new address.

use std::net::SocketAddr;
use std::sync::Arc;

use parlor_protocol::{Challenge, Error, ErrorCode, HostMessage};
use tokio::sync::watch;

use crate::people::Players;

pub(crate) struct Prover {
    pub(crate) players: Arc<Players>,
    pub(crate) public_url: Option<String>,
    /// The sockets' URLs that a router or a tunnel leads to this host.
    pub(crate) outside_urls: watch::Receiver<Vec<String>>,
}

impl Prover {
    /// `local` is this host's end of the client's socket.
    pub(crate) async fn prove(&self, challenge: Challenge, local: Option<SocketAddr>) -> Result<HostMessage, Error> {
        let unknown = || ErrorCode::UnknownToken.because("this host has not made that token");
        let start = challenge.start_of_hash().ok_or_else(unknown)?;
        let hash = self.players.token_hash_starting(start).await?.ok_or_else(unknown)?;
        let mut proofs = self.own_urls(local).map(|url| challenge.proof(&hash.0, &url));
        Ok(HostMessage::Proof { proof: proofs.next().ok_or_else(unknown)?, others: proofs.collect() })
    }

    /// None of them comes from the client, or a stranger could pass a challenge on and have its own address proved.
    fn own_urls(&self, local: Option<SocketAddr>) -> impl Iterator<Item = String> {
        let outside = self.outside_urls.borrow().clone();
        let url =
            |socket: SocketAddr| format!("ws://{}/ws", SocketAddr::new(socket.ip().to_canonical(), socket.port()));
        self.public_url.clone().into_iter().chain(local.map(url)).chain(outside)
    }
}
