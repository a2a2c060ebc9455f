//! Files from a host, over HTTP. These calls block.

use std::io::Read;
use std::sync::LazyLock;
use std::time::Duration;

use parlor_client_core::replay::ReplayLink;
use parlor_client_core::{DownloadError, Fetch};
use parlor_model::MatchId;
use parlor_protocol::{HOST_ID_HEADER, Token};
use ureq::http::HeaderMap;
use ureq::tls::{Certificate, RootCerts, TlsConfig};

use crate::Address;

const ANSWER_TIME: Duration = Duration::from_secs(30);
/// Enough for the largest module at a megabit a second.
const TRANSFER_TIME: Duration = Duration::from_secs(600);
const REASON_BYTES: u64 = 300;

/// The file of a finished match. In a game that does not reveal, the token gets its own seat's messages.
pub fn fetch_replay(address: &Address, id: MatchId, token: Option<&Token>) -> Result<Vec<u8>, DownloadError> {
    let link = ReplayLink { address: address.clone(), id, key: None };
    fetch_linked_replay(link, token).map(|(file, _)| file)
}

/// Also returns the link to pass on, which has the key if the match is private.
pub fn fetch_linked_replay(link: ReplayLink, token: Option<&Token>) -> Result<(Vec<u8>, ReplayLink), DownloadError> {
    let (headers, file) = download(Fetch::replay(&link, token), |_, _| {})?;
    let key = headers.get(ReplayLink::KEY_HEADER).and_then(|key| key.to_str().ok()).map(String::from);
    Ok((file, ReplayLink { key, ..link }))
}

/// Of the tokens that were given at this address, the one of the host that is there now, if that is closed.
pub fn token_for_closed_host(address: &Address, mut known: Vec<Token>) -> Option<Token> {
    known.first()?;
    let answer = http_agent(address.is_secure()).head(address.http_url("/replays/none")).call().ok()?;
    let host_id = answer.headers().get(HOST_ID_HEADER)?;
    known.extract_if(.., |token| token.host_id() == host_id).next()
}

/// Makes ring the process's cryptography for TLS, unless the program has chosen already.
#[expect(deprecated, reason = "ring lacks post-quantum key exchange, but builds without CMake or NASM")]
pub(crate) fn use_ring() {
    rustls::crypto::ring::default_provider().install_default().ok();
}

/// `progress` gets the bytes so far, and the total if the host names one.
pub(crate) fn download(
    fetch: Fetch,
    mut progress: impl FnMut(u64, Option<u64>),
) -> Result<(HeaderMap, Vec<u8>), DownloadError> {
    let Fetch { url, token, most_bytes } = fetch;
    let mut request = http_agent(url.starts_with("https:")).get(url);
    if let Some(Token(token)) = token {
        request = request.header("Authorization", format!("Bearer {token}"));
    }
    let (head, body) = request.call().map_err(transfer)?.into_parts();
    let total = body.content_length();
    let mut bytes = Vec::new();
    if !head.status.is_success() {
        body.into_reader().take(REASON_BYTES).read_to_end(&mut bytes).map_err(transfer)?;
        let phrase = head.status.canonical_reason().unwrap_or_default();
        return Err(DownloadError::refused(head.status.as_u16(), phrase, &bytes));
    }
    let mut reader = body.into_reader();
    loop {
        if total.unwrap_or(0).max(bytes.len() as u64) > most_bytes {
            return Err(DownloadError::TooLarge(most_bytes));
        }
        progress(bytes.len() as u64, total);
        if reader.by_ref().take(64 * 1024).read_to_end(&mut bytes).map_err(transfer)? == 0 {
            return Ok((head.headers, bytes));
        }
    }
}

fn transfer(error: impl ToString) -> DownloadError {
    DownloadError::Transfer(error.to_string())
}

/// It goes the way that the WebSocket does: directly, to this host alone, and trusting the system's roots.
pub fn http_agent(secure: bool) -> ureq::Agent {
    static ROOTS: LazyLock<RootCerts> = LazyLock::new(|| {
        let found = rustls_native_certs::load_native_certs().certs;
        RootCerts::new_with_certs(&found.iter().map(|root| Certificate::from_der(root).to_owned()).collect::<Vec<_>>())
    });
    let mut config = ureq::Agent::config_builder()
        .proxy(None)
        .max_redirects(0)
        .http_status_as_error(false)
        .timeout_connect(Some(ANSWER_TIME))
        .timeout_recv_response(Some(ANSWER_TIME))
        .timeout_recv_body(Some(TRANSFER_TIME));
    if secure {
        use_ring();
        config = config.tls_config(TlsConfig::builder().root_certs(ROOTS.clone()).build());
    }
    config.build().into()
}
