//! The admin's own certificate, which is read again when its files change.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use parlor_model::saved_text;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::server::{ClientHello, ResolvesServerCert};
use rustls::sign::CertifiedKey;
use tokio::time::timeout;

use crate::config::Config;
use crate::live_config::LiveConfig;
use crate::tasks::{Tasks, offload};

pub(super) const BOTH: &str = "`tls_certificate` and `tls_key` go together; give both";
const CHECK_INTERVAL: Duration = Duration::from_secs(5);

#[derive(Debug)]
pub(super) struct Current(Mutex<Arc<CertifiedKey>>);

impl ResolvesServerCert for Current {
    fn resolve(&self, _: ClientHello<'_>) -> Option<Arc<CertifiedKey>> {
        Some(self.0.lock().clone())
    }
}

pub(super) fn start(config: &LiveConfig, tasks: &Tasks) -> Result<Arc<Current>, String> {
    let current = Arc::new(Current(Mutex::new(read(&config.now())?.into())));
    tasks.spawn(keep_reading(config.clone(), current.clone()));
    Ok(current)
}

async fn keep_reading(config: LiveConfig, current: Arc<Current>) {
    let mut changes = config.changes();
    let mut last_error = None;
    loop {
        _ = timeout(CHECK_INTERVAL, changes.changed()).await;
        match offload(&config, |config| read(&config.now())).await {
            Ok(new) => {
                last_error = None;
                let new = Arc::new(new);
                if std::mem::replace(&mut *current.0.lock(), new.clone()).cert != new.cert {
                    tracing::info!("serving the new certificate");
                }
            }
            Err(error) => {
                if last_error.replace(error.clone()).as_ref() != Some(&error) {
                    tracing::warn!(error, "keeping the certificate from before");
                }
            }
        }
    }
}

pub(crate) fn read(config: &Config) -> Result<CertifiedKey, String> {
    let (chain_file, key_file) = config.tls_certificate.as_ref().zip(config.tls_key.as_ref()).ok_or(BOTH)?;
    let chain: Result<Vec<_>, _> = CertificateDer::pem_slice_iter(text_of(chain_file)?.as_bytes()).collect();
    let chain = chain.ok().filter(|chain| !chain.is_empty());
    let chain = chain.ok_or_else(|| format!("{} holds no certificate in the PEM format", chain_file.display()))?;
    let key = PrivateKeyDer::from_pem_slice(text_of(key_file)?.as_bytes())
        .map_err(|_| format!("{} holds no unencrypted private key in the PEM format", key_file.display()))?;
    CertifiedKey::from_der(chain, key, &rustls::crypto::ring::default_provider()).map_err(|error| {
        format!("{} is not the key of the first certificate in {}: {error}", key_file.display(), chain_file.display())
    })
}

fn text_of(file: &Path) -> Result<String, String> {
    let bytes = std::fs::read(file).map_err(|error| format!("cannot read {}: {error}", file.display()))?;
    saved_text(&bytes).ok_or_else(|| format!("{} is not in the PEM format, which is text", file.display()))
}
