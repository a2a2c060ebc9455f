//! Showing a client that this is the host of its token, before the token comes to a new address.

use std::net::SocketAddr;

use parlor_protocol::{Challenge, Error, ErrorCode, HostMessage};

use super::Connection;
use crate::cluster::wait_in_line;
use crate::shared::store_failed;

impl Connection {
    pub(super) async fn prove(&self, challenge: Challenge) -> Result<(), Error> {
        let unknown = || ErrorCode::UnknownToken.because("this host has not made that token");
        let start = challenge.start_of_hash().ok_or_else(unknown)?;
        self.shared.require_store()?;
        let _place = wait_in_line(&self.shared).await?;
        let hash = self.shared.offload(move |shared| shared.store.token_hash_starting(&start)).await;
        let hash = hash.map_err(store_failed)?.ok_or_else(unknown)?;
        let mut proofs = self.own_urls().into_iter().map(|url| challenge.proof(&hash.0, &url));
        self.outbound.send(HostMessage::Proof { proof: proofs.next().ok_or_else(unknown)?, others: proofs.collect() });
        Ok(())
    }

    /// None of them comes from the client, or a stranger could pass a challenge on and have its own address proved.
    fn own_urls(&self) -> Vec<String> {
        let public = self.shared.peers.as_ref().map(|peers| &peers.url).or(self.shared.config.public_url.as_ref());
        let direct = [self.local, *self.shared.forwarded_from.borrow()].into_iter().flatten();
        let url =
            |socket: SocketAddr| format!("ws://{}/ws", SocketAddr::new(socket.ip().to_canonical(), socket.port()));
        public.cloned().into_iter().chain(direct.map(url)).collect()
    }
}
