//! One request to a push service, and what its answer means (RFC 8030).

use std::sync::Arc;
use std::time::{Duration, UNIX_EPOCH};

use ureq::config::Config;
use ureq::http::{Request, Uri};
use ureq::tls::{Certificate, RootCerts, TlsConfig};
use ureq::unversioned::resolver::{DefaultResolver, ResolvedSocketAddrs, Resolver};
use ureq::unversioned::transport::{DefaultConnector, NextTimeout};
use ureq::{Agent, Error};

use super::guard::Guard;

/// For the whole request, from looking the name up to the end of the answer's head.
pub(super) const TIMEOUT: Duration = Duration::from_secs(10);
/// An answer's body is never read.
const HEAD_BYTES: usize = 16 * 1024;

const FIRST_WAIT_SECONDS: u64 = 15;
const LONGEST_WAIT_SECONDS: u64 = 3600;
const LONGEST_ASKED_WAIT_SECONDS: u64 = 24 * 3600;
/// They take more than a day.
const ATTEMPTS: u32 = 40;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Sent,
    /// The subscription is gone.
    Expired,
    /// It is to be tried again after so many seconds.
    Retry(u64),
    /// Trying again would not help. The text never holds the endpoint's path, which is a secret.
    Failed(String),
    /// The endpoint leads to no address that the guard admits.
    Blocked,
}

pub(super) struct Delivery(Agent);

impl Delivery {
    /// Without a `root`, it trusts Mozilla's.
    #[expect(deprecated, reason = "ring lacks post-quantum key exchange, but builds without CMake or NASM")]
    pub(super) fn new(guard: Guard, root: Option<&[u8]>) -> Self {
        let roots = root.map(|root| RootCerts::new_with_certs(&[Certificate::from_der(root).to_owned()]));
        let tls = TlsConfig::builder()
            .root_certs(roots.unwrap_or(RootCerts::WebPki))
            .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
        let config = Agent::config_builder()
            .https_only(true)
            .proxy(None)
            .max_redirects(0)
            .http_status_as_error(false)
            .timeout_global(Some(TIMEOUT))
            .max_response_header_size(HEAD_BYTES)
            .input_buffer_size(2 * HEAD_BYTES)
            .output_buffer_size(HEAD_BYTES)
            .user_agent("Parlor")
            .tls_config(tls.build());
        Self(Agent::with_parts(config.build(), DefaultConnector::new(), guard))
    }

    /// It blocks. `attempts` counts the earlier ones, and `date` is in seconds since 1970.
    pub(super) fn send(&self, request: Request<Vec<u8>>, attempts: u32, date: u64) -> Outcome {
        match self.0.run(request) {
            Ok(answer) => {
                let retry_after = answer.headers().get("retry-after").and_then(|value| value.to_str().ok());
                Outcome::of(answer.status().as_u16(), retry_after, attempts, date)
            }
            Err(Error::Other(error)) if error.is::<Blocked>() => Outcome::Blocked,
            Err(Error::BadUri(_)) => Outcome::Failed("its endpoint is no URL".into()),
            Err(error) => Outcome::again(error.to_string(), 0, attempts),
        }
    }
}

impl Outcome {
    fn of(status: u16, retry_after: Option<&str>, attempts: u32, date: u64) -> Self {
        let until = |text: &str| httpdate::parse_http_date(text).ok()?.duration_since(UNIX_EPOCH).ok();
        let asked = retry_after
            .map(str::trim)
            .and_then(|text| text.parse().ok().or_else(|| Some(until(text)?.as_secs().saturating_sub(date))));
        let cause = format!("the push service answered {status}");
        match status {
            200..300 => Self::Sent,
            404 | 410 => Self::Expired,
            408 | 429 | 500..600 => Self::again(cause, asked.unwrap_or(0), attempts),
            // 413 is here too. A message is far below the size that a service must take, so none would fit.
            _ => Self::Failed(cause),
        }
    }

    fn again(cause: String, asked: u64, attempts: u32) -> Self {
        if attempts + 1 >= ATTEMPTS {
            return Self::Failed(cause);
        }
        tracing::debug!(cause, "a push will be tried again");
        let backoff = (FIRST_WAIT_SECONDS << attempts).min(LONGEST_WAIT_SECONDS);
        Self::Retry(backoff.max(asked.min(LONGEST_ASKED_WAIT_SECONDS)))
    }
}

#[derive(Debug, thiserror::Error)]
#[error("the endpoint has no public address")]
struct Blocked;

/// ureq connects only to what this returns, so a name cannot lead one way when it is checked and another when it is used.
impl Resolver for Guard {
    fn resolve(&self, uri: &Uri, config: &Config, timeout: NextTimeout) -> Result<ResolvedSocketAddrs, Error> {
        let found = DefaultResolver::default().resolve(uri, config, timeout)?;
        let mut admitted = self.empty();
        found.iter().filter(|&&address| self.admits(address)).for_each(|&address| admitted.push(address));
        if admitted.is_empty() { Err(Error::Other(Box::new(Blocked))) } else { Ok(admitted) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wait_doubles_up_to_an_hour_or_is_what_the_service_asks_for() {
        let waits = [0, 1, 2, 8, 38].map(|attempts| Outcome::of(503, None, attempts, 0));
        assert_eq!(waits, [15, 30, 60, 3600, 3600].map(Outcome::Retry));
        assert_eq!(Outcome::of(503, None, 39, 0), Outcome::Failed("the push service answered 503".into()));
        for (asked, wait) in [
            (" 120", 120),
            ("0", 15),
            ("-1", 15),
            ("soon", 15),
            ("99999999999", 86_400),
            ("Thu, 01 Jan 1970 00:20:00 GMT", 200),
            ("Thu, 01 Jan 1970 00:00:01 GMT", 15),
        ] {
            assert_eq!(Outcome::of(429, Some(asked), 0, 1000), Outcome::Retry(wait), "{asked}");
        }
    }
}
