//! Further ports of a running host, by which a program that embeds one lets others in.

use std::io;
use std::net::SocketAddr;

use tokio::net::TcpListener;
use tokio::sync::watch;

use super::Host;
use crate::http::{self, LimitedListener};
use crate::visitors::Visitors;

/// Dropping it closes the port to newcomers. `local_only` does not hold there.
pub struct ExtraPort {
    address: SocketAddr,
    visitors: watch::Sender<Visitors>,
}

impl Host {
    /// Serves this socket too. Call it within the host's runtime.
    pub fn serve_also(&self, socket: std::net::TcpListener, visitors: Visitors) -> io::Result<ExtraPort> {
        let address = socket.local_addr()?;
        socket.set_nonblocking(true)?;
        let (visitors, mut changes) = watch::channel(visitors);
        let listener = LimitedListener::new(
            TcpListener::from_std(socket)?,
            &self.config.now(),
            &self.rates.widths,
            Some(changes.clone()),
        );
        let host_stopped = self.tasks.stopped();
        let stopped = async move {
            tokio::select! {
                () = host_stopped => {}
                () = async { while changes.changed().await.is_ok() {} } => {}
            }
        };
        tokio::spawn(http::serve(self.router.clone(), listener, stopped));
        Ok(ExtraPort { address, visitors })
    }
}

impl ExtraPort {
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// It holds for the sockets that open from now on.
    pub fn set_visitors(&self, visitors: Visitors) {
        self.visitors.send_if_modified(|current| std::mem::replace(current, visitors) != visitors);
    }
}
