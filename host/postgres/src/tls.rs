//! Whether TLS is used to the database, and with which certificates.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustls::crypto::CryptoProvider;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use rustls::version::{TLS12, TLS13};
use rustls::{ClientConfig, SupportedProtocolVersion};
use tokio_postgres::config::SslMode;
use tokio_postgres_rustls::MakeRustlsConnect;

use crate::certificates::{Check, Verifier, public_key};
use crate::parameters::{Parameters, is_exposed};

pub(crate) struct Tls {
    /// What is tried first, and what next if the server refuses that.
    pub(crate) modes: (SslMode, Option<SslMode>),
    check: Check,
    /// None stands for the system's.
    roots: Option<PathBuf>,
    /// The files of the host's own certificate and key.
    identity: Option<(PathBuf, PathBuf)>,
    versions: Vec<&'static SupportedProtocolVersion>,
    sends_name: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Disable,
    Allow,
    Prefer,
    Require,
    VerifyCa,
    VerifyFull,
}

const MODES: &[(&str, Mode)] = &[
    ("disable", Mode::Disable),
    ("allow", Mode::Allow),
    ("prefer", Mode::Prefer),
    ("require", Mode::Require),
    ("verify-ca", Mode::VerifyCa),
    ("verify-full", Mode::VerifyFull),
];

impl Tls {
    pub(crate) fn new(parameters: &Parameters) -> Result<Self, String> {
        let is_system = parameters.text("sslrootcert")? == Some("system");
        let roots = parameters.file("sslrootcert", ".postgresql/root.crt")?.filter(|_| !is_system);
        let mode = match parameters.choice("sslmode", MODES)? {
            Some(mode) => mode,
            None if is_system => Mode::VerifyFull,
            None if parameters.text("requiressl")? == Some("1") => Mode::Require,
            None => Mode::Prefer,
        };
        // Anyone can get a certificate that the system trusts, for a name of their own.
        if (is_system && mode != Mode::VerifyFull) || (roots.is_none() && mode == Mode::VerifyCa) {
            let cause = "the system's roots prove nothing without sslmode=verify-full; set that, or sslrootcert=FILE";
            return Err(cause.into());
        }
        let modes = match mode {
            Mode::Disable => (SslMode::Disable, None),
            Mode::Allow => (SslMode::Disable, Some(SslMode::Prefer)),
            Mode::Prefer => (SslMode::Prefer, Some(SslMode::Disable)),
            Mode::Require | Mode::VerifyCa | Mode::VerifyFull => (SslMode::Require, None),
        };
        let check = match mode {
            Mode::VerifyFull => Check::IssuerAndName,
            _ if mode != Mode::Disable && roots.is_some() => Check::Issuer,
            _ => Check::Nothing,
        };
        if check != Check::Nothing {
            let advice = "it cannot tell whether a certificate has been revoked";
            parameters.refuse("sslcrldir", advice)?;
            if let Some(list) = parameters.file("sslcrl", ".postgresql/root.crl")? {
                return Err(format!("Parlor does not support sslcrl ({}); {advice}", list.display()));
            }
        }
        let identity = if mode == Mode::Disable { None } else { identity(parameters)? };
        let sends_name = parameters.choice("sslsni", &[("0", false), ("1", true)])?.unwrap_or(true);
        let tls = Self { modes, check, roots, identity, versions: versions(parameters)?, sends_name };
        tls.connector().map(|_| tls)
    }

    pub(crate) fn checks_certificate(&self) -> bool {
        self.check != Check::Nothing
    }

    pub(crate) fn checks_name(&self) -> bool {
        self.check == Check::IssuerAndName
    }

    /// It reads the files each time, so a certificate can be renewed under a running host.
    pub(crate) fn connector(&self) -> Result<MakeRustlsConnect, String> {
        #[expect(deprecated, reason = "ring lacks post-quantum key exchange, but builds without CMake or NASM")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let own_roots = self.roots.as_deref().filter(|_| self.checks_certificate());
        let own_roots = own_roots.map(|path| read_certificates("sslrootcert", path)).transpose()?;
        let verifier = Verifier::new(self.check, own_roots, provider.signature_verification_algorithms);
        let builder = ClientConfig::builder_with_provider(provider.clone()).with_protocol_versions(&self.versions);
        let builder = builder.map_err(|error| error.to_string())?.dangerous();
        let builder = builder.with_custom_certificate_verifier(Arc::new(verifier));
        let mut config = match &self.identity {
            Some((certificate, key)) => {
                let identity = SingleCertAndKey::from(read_identity(&provider, certificate, key)?);
                builder.with_client_cert_resolver(Arc::new(identity))
            }
            None => builder.with_no_client_auth(),
        };
        config.enable_sni = self.sends_name;
        // A server that is spoken to in TLS from the first byte insists on it.
        config.alpn_protocols = vec![b"postgresql".to_vec()];
        Ok(MakeRustlsConnect::new(config))
    }
}

fn identity(parameters: &Parameters) -> Result<Option<(PathBuf, PathBuf)>, String> {
    let is_wanted = parameters.choice("sslcertmode", &[("disable", false), ("allow", true)])?.unwrap_or(true);
    let Some(certificate) = parameters.file("sslcert", ".postgresql/postgresql.crt")?.filter(|_| is_wanted) else {
        return Ok(None);
    };
    let key = parameters.file("sslkey", ".postgresql/postgresql.key")?;
    let key = key.ok_or_else(|| format!("sslcert {} needs its key; give sslkey=FILE", certificate.display()))?;
    Ok(Some((certificate, key)))
}

fn versions(parameters: &Parameters) -> Result<Vec<&'static SupportedProtocolVersion>, String> {
    let minors = [("TLSv1", 0), ("TLSv1.1", 1), ("TLSv1.2", 2), ("TLSv1.3", 3)];
    let lowest = parameters.choice("ssl_min_protocol_version", &minors)?.unwrap_or(2);
    let highest = parameters.choice("ssl_max_protocol_version", &minors[2..])?.unwrap_or(3);
    if lowest > highest {
        return Err("ssl_min_protocol_version is above ssl_max_protocol_version".into());
    }
    let allowed = [(2, &TLS12), (3, &TLS13)].into_iter().filter(|(minor, _)| (lowest..=highest).contains(minor));
    Ok(allowed.map(|(_, version)| version).collect())
}

/// Reads a file that must hold at least one certificate.
fn read_certificates(keyword: &str, path: &Path) -> Result<Vec<CertificateDer<'static>>, String> {
    match CertificateDer::pem_file_iter(path).and_then(Iterator::collect::<Result<Vec<_>, _>>) {
        Ok(all) if all.is_empty() => Err(format!("{keyword} {}: it has no certificate in PEM", path.display())),
        read => read.map_err(|error| format!("{keyword} {}: {error}", path.display())),
    }
}

/// rustls's own way to do this refuses a version 1 certificate.
fn read_identity(provider: &CryptoProvider, certificate: &Path, key: &Path) -> Result<CertifiedKey, String> {
    let refusal = |cause: &dyn std::fmt::Display| format!("sslkey {}: {cause}", key.display());
    let chain = read_certificates("sslcert", certificate)?;
    if is_exposed(key) {
        return Err(refusal(&"other users can read it; run `chmod 600` on it"));
    }
    let secret = PrivateKeyDer::from_pem_file(key).map_err(|error| match error {
        rustls::pki_types::pem::Error::Io(error) => refusal(&error),
        _ => refusal(&"it has no key in PEM that is not encrypted; `openssl pkey` writes one"),
    })?;
    let signer = provider.key_provider.load_private_key(secret).map_err(|error| refusal(&error))?;
    if signer.public_key().zip(public_key(&chain[0]).ok()).is_some_and(|(own, certified)| own != certified) {
        return Err(refusal(&"it is not the key of sslcert"));
    }
    Ok(CertifiedKey::new(chain, signer))
}
