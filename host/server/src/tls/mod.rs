//! HTTPS on the host's own port, with the admin's certificate or one from an authority.

#![expect(deprecated, reason = "ring lacks post-quantum key exchange, but builds without CMake or NASM")]

mod acme;
mod files;

use std::io;
use std::sync::Arc;

use rustls::ServerConfig;
use rustls::server::ResolvesServerCert;
use tokio::net::TcpStream;
use tokio_rustls::TlsAcceptor;

pub(crate) use self::files::read as read_certificate;
use crate::config::Config;
use crate::live_config::LiveConfig;
use crate::tasks::Tasks;
use crate::transport::Transport;

/// The first byte of a TLS handshake. No HTTP request begins with it.
const HANDSHAKE: u8 = 22;

#[derive(Clone)]
pub(crate) struct Tls(TlsAcceptor);

impl Tls {
    /// None if the config asks for no TLS. Otherwise a task keeps the certificate fresh.
    pub(crate) fn start(live: &LiveConfig, tasks: &Tasks) -> Result<Option<Self>, String> {
        let mut protocols = vec![b"http/1.1".to_vec()];
        let Config { acme_domain, tls_certificate, tls_key, .. } = &*live.now();
        let certificates: Arc<dyn ResolvesServerCert> = match (acme_domain, tls_certificate, tls_key) {
            (None, None, None) => return Ok(None),
            (None, Some(_), Some(_)) => files::start(live, tasks)?,
            (Some(domain), None, None) => {
                protocols.push(rustls_acme::acme::ACME_TLS_ALPN_NAME.to_vec());
                acme::start(domain, &live.now(), tasks)?
            }
            (None, ..) => return Err(files::BOTH.into()),
            (Some(_), ..) => return Err("give either `acme_domain`, or `tls_certificate` with `tls_key`".into()),
        };
        let mut config = ServerConfig::builder().with_no_client_auth().with_cert_resolver(certificates);
        config.alpn_protocols = protocols;
        Ok(Some(Self(Arc::new(config).into())))
    }

    /// The port takes plain HTTP too: from the admin's commands and a proxy, and to send the rest to HTTPS.
    pub(crate) async fn accept(self, stream: TcpStream) -> io::Result<Transport> {
        let mut first = [0];
        stream.peek(&mut first).await?;
        if first != [HANDSHAKE] {
            return Ok(Transport::Left(stream));
        }
        Ok(Transport::Right(Box::new(self.0.accept(stream).await?)))
    }
}
