//! A certificate from an authority such as Let's Encrypt, which checks the name on the host's own port (RFC 8737).

use std::sync::Arc;

use futures_util::StreamExt;
use rustls::{ClientConfig, RootCertStore};
use rustls_acme::caches::DirCache;
use rustls_acme::{AcmeConfig, EventOk, ResolvesServerCertAcme};

use crate::config::Config;
use crate::tasks::Tasks;

/// In the data folder. It holds the account's key and the certificate's.
const FOLDER: &str = "acme";

pub(super) fn start(domain: &str, config: &Config, tasks: &Tasks) -> Result<Arc<ResolvesServerCertAcme>, String> {
    let folder = config.data.join(FOLDER);
    parlor_store::create_private_folder(&folder)
        .map_err(|error| format!("cannot make {}: {error}", folder.display()))?;
    let mut roots = RootCertStore::empty();
    if roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs).0 == 0 {
        return Err("this system has no root certificates to check the authority with; install ca-certificates".into());
    }
    let client = ClientConfig::builder().with_root_certificates(roots).with_no_client_auth();
    let contact = config.acme_email.iter().map(|address| format!("mailto:{}", address.trim()));
    let mut orders = AcmeConfig::new_with_client_config([domain], client.into())
        .directory(&config.acme_directory)
        .contact(contact)
        .cache(DirCache::new(folder))
        .state();
    let certificates = orders.resolver();
    let domain = domain.to_owned();
    tasks.spawn(async move {
        while let Some(event) = orders.next().await {
            match event {
                Ok(EventOk::DeployedNewCert) => tracing::info!(domain, "serving a new certificate"),
                Ok(_) => {}
                Err(error) => tracing::error!(
                    domain,
                    error = parlor_model::printable(&error.to_string()),
                    "cannot get a certificate, and will try again; port 443 of that name must lead to this host"
                ),
            }
        }
    });
    Ok(certificates)
}
