//! Reaching the server: each host and address in turn, with TLS or without as `sslmode` says, each try with a deadline.

use std::future::poll_fn;
use std::net::IpAddr;

use parlor_store::sql::{Failure, Result};
use tokio::net::lookup_host;
use tokio::time::timeout;
use tokio_postgres::config::{Host, SslMode};
use tokio_postgres::error::SqlState;
use tokio_postgres::{AsyncMessage, Client, Config, Error, SimpleQueryMessage};

use crate::errors::{failure, no_answer};
use crate::settings::{Server, Settings};

/// `on_traffic` is called whenever the socket has moved, with the payload if that brought a notification.
pub(crate) async fn connect(
    settings: &Settings,
    on_traffic: impl Fn(Option<&str>) + Clone + Send + Sync + 'static,
) -> Result<Client> {
    // What worked last comes first, or a server that has gone dark would cost every connection its timeout.
    let (first, last_address) = *settings.last_reached.lock();
    let mut failures = Vec::new();
    for (index, server) in settings.servers.iter().enumerate().cycle().skip(first).take(settings.servers.len()) {
        let mut addresses = in_time(settings, resolve(server)).await.unwrap_or_else(|failure| {
            failures.push(failure);
            Vec::new()
        });
        addresses.sort_by_key(|address| *address != last_address);
        for address in addresses {
            let mut config = server.config.clone();
            address.into_iter().for_each(|address| _ = config.hostaddr(address));
            match in_time(settings, negotiate(settings, config, on_traffic.clone())).await {
                Ok(client) => {
                    *settings.last_reached.lock() = (index, address);
                    return Ok(client);
                }
                Err(failure) => failures.push(failure),
            }
        }
    }
    // A server that has refused says more than one that is not there.
    let clearest = failures.into_iter().min_by_key(|failure| matches!(failure, Failure::Unreachable(_)));
    Err(clearest.unwrap_or_else(no_answer))
}

pub(crate) async fn in_time<T>(settings: &Settings, step: impl Future<Output = Result<T>>) -> Result<T> {
    timeout(settings.connect_timeout, step).await.map_err(|_| no_answer())?
}

/// A Unix socket has no address.
async fn resolve(server: &Server) -> Result<Vec<Option<IpAddr>>> {
    match (server.address, server.config.get_hosts()) {
        (None, [Host::Tcp(name)]) => {
            let found = lookup_host((name.as_str(), 0)).await;
            let found = found.map_err(|error| Failure::Unreachable(format!("cannot look {name} up: {error}")))?;
            Ok(found.map(|address| Some(address.ip())).collect())
        }
        (address, _) => Ok(vec![address]),
    }
}

async fn negotiate(
    settings: &Settings,
    mut config: Config,
    on_traffic: impl Fn(Option<&str>) + Send + Sync + 'static,
) -> Result<Client> {
    let is_tcp = matches!(config.get_hosts(), [Host::Tcp(_)]);
    let (mode, second_mode) = if is_tcp { settings.tls.modes } else { (SslMode::Disable, None) };
    let tls = settings.tls.connector().map_err(Failure::Other)?;
    let first = config.ssl_mode(mode).connect(tls.clone()).await;
    let (client, mut socket) = match (first, second_mode) {
        (Err(error), Some(mode)) if may_work_the_other_way(&error) => {
            // Either error may be the one that the admin needs.
            config.ssl_mode(mode).connect(tls).await.map_err(|second| match (failure(error), failure(second)) {
                (Failure::Other(first), Failure::Other(second)) if first != second => {
                    Failure::Other(format!("{first}; and then: {second}"))
                }
                (_, second) => second,
            })?
        }
        (first, _) => first.map_err(failure)?,
    };
    tokio::spawn(async move {
        while let Some(Ok(message)) = poll_fn(|context| {
            on_traffic(None);
            socket.poll_message(context)
        })
        .await
        {
            if let AsyncMessage::Notification(notice) = message {
                on_traffic(Some(notice.payload()));
            }
        }
    });
    Ok(client)
}

/// Unlike libpq, a wrong password or a failed handshake is never answered by going on in the clear. OpenSSL agrees on
/// TLS with servers that rustls cannot, so that would be in the clear where psql is not.
fn may_work_the_other_way(error: &Error) -> bool {
    error.code() == Some(&SqlState::INVALID_AUTHORIZATION_SPECIFICATION)
}

/// Refuses a pooler that lends a backend for less than a whole connection. It sets nothing on those that it is lent.
pub(crate) async fn require_sessions(settings: &Settings) -> Result<()> {
    let one = connect(settings, |_| {}).await?;
    let other = connect(settings, |_| {}).await?;
    let mut backends = Vec::new();
    // Such a pooler gives an idle backend to both, or else takes its backends in turn.
    for client in [&one, &one, &other, &one] {
        backends.push(in_time(settings, async { backend_after(client, "").await.map_err(failure) }).await?);
    }
    if backends[0] == backends[1] && backends[0] != backends[2] && backends[0] == backends[3] {
        return Ok(());
    }
    let cause = "it is behind a pooler in transaction or statement mode, and a host needs sessions of its own; connect \
                 directly, or set PgBouncer's pool_mode = session for this database";
    Err(Failure::Other(cause.into()))
}

/// Runs statements, and returns the id of the server's process that ran them.
pub(crate) async fn backend_after(client: &Client, statements: &str) -> Result<i32, Error> {
    let answers = client.simple_query(&format!("{statements}; SELECT pg_backend_pid()")).await?;
    let id = answers.iter().rev().find_map(|answer| match answer {
        SimpleQueryMessage::Row(row) => row.get(0)?.parse().ok(),
        _ => None,
    });
    Ok(id.unwrap_or_default())
}
