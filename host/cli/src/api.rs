//! Calls of a running host's admin API.

use std::io::Read;

use anyhow::{Context, anyhow, bail};
use parlor_connection::Address;
use parlor_model::printable;
use parlor_server::Config;
use parlor_server::admin::{TOKEN_FILE, read_token};
use serde::Serialize;
use serde::de::DeserializeOwned;
use ureq::http::{Method, Request, header};

use crate::arguments::Connection;

const TOKEN_VARIABLE: &str = "PARLOR_ADMIN_TOKEN";

pub(crate) struct Api {
    server: Address,
    token: String,
}

impl Api {
    /// A data folder that is named wins over the environment, which wins over the default folder.
    pub(crate) fn new(connection: &Connection) -> anyhow::Result<Self> {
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

    pub(crate) fn get<T: DeserializeOwned>(&self, path: &str) -> anyhow::Result<T> {
        self.call(Method::GET, path, &[])
    }

    pub(crate) fn post<T: DeserializeOwned>(&self, path: &str, body: &impl Serialize) -> anyhow::Result<T> {
        self.call(Method::POST, path, &serde_json::to_vec(body)?)
    }

    pub(crate) fn call<T: DeserializeOwned>(&self, method: Method, path: &str, body: &[u8]) -> anyhow::Result<T> {
        let answer = serde_json::from_reader(std::io::BufReader::new(self.open(method, path, body)?));
        answer.with_context(|| format!("{} does not answer as a Parlor host does", self.server))
    }

    pub(crate) fn open(&self, method: Method, path: &str, body: &[u8]) -> anyhow::Result<impl Read + use<>> {
        let kind = if body.starts_with(b"{") { "application/json" } else { "application/octet-stream" };
        let request = Request::builder().method(method).uri(self.server.http_url(&format!("/admin{path}")));
        let request =
            request.header(header::AUTHORIZATION, format!("Bearer {}", self.token)).header(header::CONTENT_TYPE, kind);
        let agent = parlor_connection::http_agent(self.server.is_secure());
        // Compiling a module, moving its matches and copying a database take as long as they take.
        let request =
            agent.configure_request(request.body(body)?).timeout_recv_response(None).timeout_recv_body(None).build();
        let response =
            agent.run(request).map_err(|error| anyhow!("cannot reach the host at {}: {error}", self.server))?;
        let (status, mut reader) = (response.status(), response.into_body().into_reader());
        if !status.is_success() {
            let mut reason = String::new();
            _ = reader.by_ref().take(4096).read_to_string(&mut reason);
            let is_ours = !reason.trim().is_empty() && !reason.trim_start().starts_with('<');
            bail!(if is_ours { printable(reason.trim()) } else { format!("{} answered {status}", self.server) });
        }
        Ok(reader)
    }
}

/// For a part of a path or a query.
pub(crate) fn escaped(text: &str) -> String {
    percent_encoding::utf8_percent_encode(text, percent_encoding::NON_ALPHANUMERIC).to_string()
}
