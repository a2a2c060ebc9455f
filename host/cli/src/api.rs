//! Calls of a running host's admin API.

use std::io::{BufReader, Read};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, bail, ensure};
use parlor_connection::{Address, http_agent};
use parlor_model::printable;
use parlor_server::Config;
use parlor_server::admin::{DAMAGE_HEADER, TOKEN_FILE, read_token};
use serde::Serialize;
use serde::de::DeserializeOwned;
use ureq::Body;
use ureq::http::{Method, Request, Response, header};

use crate::arguments::Connection;

const TOKEN_VARIABLE: &str = "PARLOR_ADMIN_TOKEN";

/// It bounds a request that the host has little to do for.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(60);
/// Compiling a module, moving its matches and copying a database can take long, on a host that still shows life.
const LONG_REQUEST_TIMEOUT: Duration = Duration::from_secs(6 * 3600);
/// A host whose `/healthz` gives no answer at all for this long is frozen or gone.
const SILENCE_TIMEOUT: Duration = Duration::from_secs(15);
const PROBE_INTERVAL: Duration = Duration::from_secs(1);

pub(crate) struct Api {
    server: Address,
    token: String,
}

impl Api {
    /// A data folder that is named wins over the environment, which wins over the default folder.
    pub(crate) fn new(connection: &Connection) -> anyhow::Result<Self> {
        let server = &connection.server;
        ensure!(
            server.is_secure() || server.is_loopback() || connection.allow_plain_http,
            "the admin token would travel in the clear to {server}. Use https://, or run this on the host's machine or \
             through an SSH tunnel. On a network that you trust, add --allow-plain-http"
        );
        let given = std::env::var(TOKEN_VARIABLE).ok().filter(|token| !token.trim().is_empty());
        let path = connection.data.clone().unwrap_or(Config::default().data).join(TOKEN_FILE);
        let token = match (read_token(&path), given) {
            (Ok(token), _) if connection.data.is_some() => token,
            (_, Some(token)) | (Ok(token), None) => token,
            (Err(error), None) => bail!(
                "cannot read the admin token from {}: {error}. Name the host's folder with --data, or set {TOKEN_VARIABLE}",
                path.display()
            ),
        };
        Ok(Self { server: connection.server.clone(), token: token.trim().into() })
    }

    pub(crate) fn get<T: Answer>(&self, path: &str) -> anyhow::Result<T> {
        self.exchange(Method::GET, path, Vec::new(), REQUEST_TIMEOUT, self.json())
    }

    pub(crate) fn post<T: Answer>(&self, path: &str, body: &impl Serialize) -> anyhow::Result<T> {
        self.exchange(Method::POST, path, serde_json::to_vec(body)?, REQUEST_TIMEOUT, self.json())
    }

    pub(crate) fn call<T: Answer>(&self, method: Method, path: &str, body: &[u8]) -> anyhow::Result<T> {
        self.exchange(method, path, body.into(), LONG_REQUEST_TIMEOUT, self.json())
    }

    /// Returns how many bytes it wrote, and what the host says is damaged in them.
    pub(crate) fn download_backup(&self, mut to: std::fs::File) -> anyhow::Result<(u64, Option<String>)> {
        self.exchange(Method::GET, "/backup", Vec::new(), LONG_REQUEST_TIMEOUT, move |mut answer| {
            let damaged = answer.headers().get(DAMAGE_HEADER).and_then(|names| names.to_str().ok()).map(printable);
            Ok((std::io::copy(&mut answer.body_mut().as_reader(), &mut to)?, damaged))
        })
    }

    fn json<T: Answer>(&self) -> impl FnOnce(Response<Body>) -> anyhow::Result<T> + Send + use<T> {
        let complaint = format!("{} does not answer as a Parlor host does", self.server);
        |answer| serde_json::from_reader(BufReader::new(answer.into_body().into_reader())).context(complaint)
    }

    /// Makes the request on a thread of its own, while this one watches that the host is alive.
    fn exchange<T: Send + 'static>(
        &self,
        method: Method,
        path: &str,
        body: Vec<u8>,
        timeout: Duration,
        read: impl FnOnce(Response<Body>) -> anyhow::Result<T> + Send + 'static,
    ) -> anyhow::Result<T> {
        let kind = if body.starts_with(b"{") { "application/json" } else { "application/octet-stream" };
        let request = Request::builder().method(method).uri(self.server.http_url(&format!("/admin{path}")));
        let request =
            request.header(header::AUTHORIZATION, format!("Bearer {}", self.token)).header(header::CONTENT_TYPE, kind);
        let request = request.body(body)?;
        let server = self.server.clone();
        let (sender, answer) = mpsc::channel();
        std::thread::spawn(move || _ = sender.send(open(&server, request).and_then(read)));

        let started = Instant::now();
        let mut last_sign_of_life = started;
        loop {
            match answer.recv_timeout(PROBE_INTERVAL) {
                Err(RecvTimeoutError::Timeout) => {}
                answer => return answer?,
            }
            ensure!(
                started.elapsed() < timeout && last_sign_of_life.elapsed() < SILENCE_TIMEOUT,
                "the host at {} does not answer. It may still carry the command out, so check before you repeat it",
                self.server
            );
            if self.is_alive(SILENCE_TIMEOUT.saturating_sub(last_sign_of_life.elapsed())) {
                last_sign_of_life = Instant::now();
            }
        }
    }

    fn is_alive(&self, timeout: Duration) -> bool {
        let probe = http_agent(self.server.is_secure()).get(self.server.http_url("/healthz"));
        probe.config().timeout_global(Some(timeout)).build().call().is_ok()
    }
}

pub(crate) trait Answer: DeserializeOwned + Send + 'static {}

impl<T: DeserializeOwned + Send + 'static> Answer for T {}

/// Returns an answer that is no refusal.
fn open(server: &Address, request: Request<Vec<u8>>) -> anyhow::Result<Response<Body>> {
    let agent = http_agent(server.is_secure());
    let request = agent.configure_request(request).timeout_recv_response(None).timeout_recv_body(None).build();
    let response = agent.run(request).map_err(|error| anyhow!("cannot reach the host at {server}: {error}"))?;
    let status = response.status();
    if !status.is_success() {
        let mut reason = String::new();
        _ = response.into_body().into_reader().take(4096).read_to_string(&mut reason);
        let is_ours = !reason.trim().is_empty() && !reason.trim_start().starts_with('<');
        bail!(if is_ours { printable(reason.trim()) } else { format!("{server} answered {status}") });
    }
    Ok(response)
}

/// Escapes a part of a path or a query.
pub(crate) fn escaped(text: &str) -> String {
    percent_encoding::utf8_percent_encode(text, percent_encoding::NON_ALPHANUMERIC).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_token_goes_in_the_clear_only_to_this_machine_or_when_the_admin_says_so() {
        let data = tempfile::tempdir().unwrap();
        std::fs::write(data.path().join(TOKEN_FILE), "secret").unwrap();
        let refusal = |server: &str, allow_plain_http| {
            let data = Some(data.path().into());
            Api::new(&Connection { server: server.parse().unwrap(), data, allow_plain_http }).err()
        };
        for server in ["127.0.0.2", "LocalHost:80", "[::1]:1", "::ffff:127.0.0.1", "0.0.0.0:7420", "https://a.test"] {
            assert!(refusal(server, false).is_none(), "{server}");
        }
        for server in ["192.0.2.1", "http://a.test", "ws://localhost.a.test", "127.0.0.1.a.test", "[2001:db8::1]:1"] {
            assert!(refusal(server, false).unwrap().to_string().contains("in the clear"), "{server}");
            assert!(refusal(server, true).is_none(), "{server}");
        }
    }
}
