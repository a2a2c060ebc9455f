//! Checking the database's certificate.
//!
//! The recipes in PostgreSQL's manual make certificates that the web's rules, and so rustls, refuse: of version 1, signed
//! by themselves, or with their name only as the common name. libpq accepts these, and so does this.

use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{WebPkiSupportedAlgorithms, verify_tls13_signature_with_raw_key};
use rustls::pki_types::{
    CertificateDer, ServerName, SignatureVerificationAlgorithm, SubjectPublicKeyInfoDer, UnixTime,
};
use rustls::server::ParsedCertificate;
use rustls::{CertificateError, DigitallySignedStruct, Error, OtherError, RootCertStore, SignatureScheme};
use x509_cert::der::oid::db::rfc4519::COMMON_NAME;
use x509_cert::der::{AnyRef, Decode, Encode};
use x509_cert::ext::pkix::name::GeneralName;
use x509_cert::ext::pkix::{BasicConstraints, NameConstraints, SubjectAltName};
use x509_cert::spki::AlgorithmIdentifierOwned;
use x509_cert::{Certificate, Version};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Check {
    Nothing,
    Issuer,
    IssuerAndName,
}

#[derive(Debug)]
pub(crate) struct Verifier {
    check: Check,
    /// Those that the admin has named. The system's roots vouch only by the web's rules.
    own_roots: Vec<CertificateDer<'static>>,
    roots: RootCertStore,
    algorithms: WebPkiSupportedAlgorithms,
}

impl Verifier {
    /// Without `own_roots`, it trusts the system's.
    pub(crate) fn new(
        check: Check,
        own_roots: Option<Vec<CertificateDer<'static>>>,
        algorithms: WebPkiSupportedAlgorithms,
    ) -> Self {
        let mut roots = RootCertStore::empty();
        if check != Check::Nothing {
            let system = || rustls_native_certs::load_native_certs().certs;
            roots.add_parsable_certificates(own_roots.clone().unwrap_or_else(system));
        }
        Self { check, own_roots: own_roots.unwrap_or_default(), roots, algorithms }
    }

    fn check_issuer(&self, own: &CertificateDer<'_>, chain: &[CertificateDer<'_>], now: UnixTime) -> Result<(), Error> {
        if self.own_roots.contains(own) {
            return check_dates(&decode(own)?, now);
        }
        let Some(old) = decode(own).ok().filter(|own| own.tbs_certificate.version == Version::V1) else {
            return verify_server_cert_signed_by_trust_anchor(
                &own.try_into()?,
                &self.roots,
                chain,
                now,
                self.algorithms.all,
            );
        };
        check_dates(&old, now)?;
        let mut roots = self.own_roots.iter().filter_map(|root| decode(root).ok());
        if roots.any(|root| check_dates(&root, now).is_ok() && self.has_issued(&root, &old)) {
            return Ok(());
        }
        let cause = "it is of version 1, so its direct issuer must be in sslrootcert, and have no name constraints";
        Err(CertificateError::Other(OtherError(Arc::from(Box::<dyn std::error::Error + Send + Sync>::from(cause))))
            .into())
    }

    fn has_issued(&self, root: &Certificate, issued: &Certificate) -> bool {
        let is_authority = root.tbs_certificate.version == Version::V1
            || root.tbs_certificate.get::<BasicConstraints>().is_ok_and(|found| found.is_some_and(|(_, it)| it.ca));
        let fitting = self.algorithms.all.iter().filter(|it| is(&issued.signature_algorithm, &it.signature_alg_id()));
        let is_signed = |message: Vec<u8>| has_signed(root, fitting, &message, issued.signature.raw_bytes());
        is_authority
            && !constrains_names(root)
            && root.tbs_certificate.subject == issued.tbs_certificate.issuer
            && issued.tbs_certificate.to_der().is_ok_and(is_signed)
    }

    fn check_name(
        &self,
        own: &CertificateDer<'_>,
        chain: &[CertificateDer<'_>],
        name: &ServerName<'_>,
    ) -> Result<(), Error> {
        let parsed = ParsedCertificate::try_from(own).map_err(|_| CertificateError::NotValidForName.into());
        parsed.and_then(|parsed| verify_server_name(&parsed, name)).or_else(|refusal| {
            // Constraints are checked only against alternative names.
            let mut issuers = self.own_roots.iter().chain(chain);
            let is_free = issuers.all(|issuer| decode(issuer).is_ok_and(|issuer| !constrains_names(&issuer)));
            let fits = !self.own_roots.is_empty() && is_free && has_common_name(&decode(own)?, name);
            if fits { Ok(()) } else { Err(refusal) }
        })
    }
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        own: &CertificateDer<'_>,
        chain: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        _: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        if self.check != Check::Nothing {
            self.check_issuer(own, chain, now)?;
        }
        if self.check == Check::IssuerAndName {
            self.check_name(own, chain, name)?;
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        own: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let of_scheme = self.algorithms.mapping.iter().filter(|(scheme, _)| *scheme == signature.scheme);
        let is_signed = has_signed(&decode(own)?, of_scheme.flat_map(|(_, all)| *all), message, signature.signature());
        is_signed.then(HandshakeSignatureValid::assertion).ok_or(CertificateError::BadSignature.into())
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        own: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        verify_tls13_signature_with_raw_key(message, &public_key(own)?, signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}

fn decode(certificate: &CertificateDer<'_>) -> Result<Certificate, Error> {
    Certificate::from_der(certificate).map_err(|_| CertificateError::BadEncoding.into())
}

pub(crate) fn public_key(certificate: &CertificateDer<'_>) -> Result<SubjectPublicKeyInfoDer<'static>, Error> {
    let key = decode(certificate)?.tbs_certificate.subject_public_key_info.to_der();
    key.map(Into::into).map_err(|_| CertificateError::BadEncoding.into())
}

fn check_dates(certificate: &Certificate, now: UnixTime) -> Result<(), Error> {
    let validity = certificate.tbs_certificate.validity;
    if now.as_secs() < validity.not_before.to_unix_duration().as_secs() {
        Err(CertificateError::NotValidYet.into())
    } else if now.as_secs() > validity.not_after.to_unix_duration().as_secs() {
        Err(CertificateError::Expired.into())
    } else {
        Ok(())
    }
}

fn constrains_names(certificate: &Certificate) -> bool {
    !matches!(certificate.tbs_certificate.get::<NameConstraints>(), Ok(None))
}

/// rustls names an algorithm by the content of its identifier.
fn is(identifier: &AlgorithmIdentifierOwned, content: &[u8]) -> bool {
    identifier.to_der().is_ok_and(|der| AnyRef::from_der(&der).is_ok_and(|sequence| sequence.value() == content))
}

fn has_signed<'a>(
    signer: &Certificate,
    algorithms: impl Iterator<Item = &'a &'static dyn SignatureVerificationAlgorithm>,
    message: &[u8],
    signature: &[u8],
) -> bool {
    let key = &signer.tbs_certificate.subject_public_key_info;
    let mut fitting = algorithms.filter(|algorithm| is(&key.algorithm, &algorithm.public_key_alg_id()));
    fitting.any(|algorithm| algorithm.verify_signature(key.subject_public_key.raw_bytes(), message, signature).is_ok())
}

/// The common name counts only if there is no alternative name of the host's kind. `*` stands for one label.
fn has_common_name(certificate: &Certificate, host: &ServerName<'_>) -> bool {
    let Ok(alternatives) = certificate.tbs_certificate.get::<SubjectAltName>() else { return false };
    let is_address = matches!(host, ServerName::IpAddress(_));
    let is_overruled = alternatives.iter().flat_map(|(_, names)| &names.0).any(|name| match name {
        GeneralName::DnsName(_) => !is_address,
        GeneralName::IpAddress(_) => is_address,
        _ => false,
    });
    let mut parts = certificate.tbs_certificate.subject.0.iter().flat_map(|part| part.0.iter());
    let Some(name) = parts.find(|part| part.oid == COMMON_NAME).map(|part| part.value.value()) else { return false };
    let host = host.to_str();
    let wildcard = host.split_once('.').filter(|_| !is_address).map(|(_, parent)| format!("*.{parent}"));
    !is_overruled && wildcard.into_iter().chain([host.to_string()]).any(|it| it.as_bytes().eq_ignore_ascii_case(name))
}
