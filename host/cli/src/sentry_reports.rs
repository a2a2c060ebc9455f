//! Panics, and everything that the host logs as an error, go to Sentry.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::sync::Arc;
use std::sync::mpsc::{self, SyncSender};
use std::time::{Duration, Instant};

use anyhow::Context;
use parking_lot::Mutex;
use sentry::types::Dsn;
use sentry::{ClientOptions, Envelope};
use tracing::field::Field;
use tracing_subscriber::layer;

/// One kind of failure of one module is reported this often at most.
const REPEAT_INTERVAL: Duration = Duration::from_secs(60);
const SEND_TIMEOUT: Duration = Duration::from_secs(10);

pub(crate) fn start(dsn: &str) -> anyhow::Result<(Reports, sentry::ClientInitGuard)> {
    let parsed: Dsn = dsn.trim().parse().context("the Sentry DSN is not valid")?;
    let options = ClientOptions::new()
        .dsn(dsn.trim())
        .release(concat!("parlor-host@", env!("CARGO_PKG_VERSION")))
        .shutdown_timeout(Duration::from_millis(300))
        .transport(Arc::new(HttpTransport::start(&parsed)?));
    Ok((Reports::default(), sentry::init(options)))
}

#[derive(Default)]
pub(crate) struct Reports {
    recent: Mutex<BTreeMap<Vec<String>, Instant>>,
}

impl<S: tracing::Subscriber> layer::Layer<S> for Reports {
    fn on_event(&self, event: &tracing::Event<'_>, _: layer::Context<'_, S>) {
        // A module's own log is its author's word, and the failure that follows it quotes it.
        if !event.metadata().target().starts_with("parlor") {
            return;
        }
        let mut fields = BTreeMap::new();
        event.record(&mut |field: &Field, value: &dyn Debug| {
            fields.insert(field.name().to_owned(), format!("{value:?}").trim_matches('"').to_owned());
        });
        let message = fields.remove("message").unwrap_or_default();
        let kind = vec![message.clone(), fields.get("module").cloned().unwrap_or_default()];
        let mut recent = self.recent.lock();
        recent.retain(|_, at| at.elapsed() < REPEAT_INTERVAL);
        if recent.contains_key(&kind) {
            return;
        }
        recent.insert(kind.clone(), Instant::now());
        let (tags, extra): (BTreeMap<_, _>, _) =
            fields.into_iter().partition(|(name, _)| ["game", "module", "room"].contains(&&**name));
        sentry::capture_event(sentry::protocol::Event {
            message: Some(message),
            fingerprint: kind.into_iter().map(Into::into).collect::<Vec<_>>().into(),
            tags,
            extra: extra.into_iter().map(|(name, value)| (name, value.into())).collect(),
            ..Default::default()
        });
    }
}

enum Job {
    Send(Box<Envelope>),
    Flush(SyncSender<()>),
}

/// Sentry's own transports bring a second TLS stack. This one uses the HTTP client that the program has.
struct HttpTransport(SyncSender<Job>);

impl HttpTransport {
    fn start(dsn: &Dsn) -> std::io::Result<Self> {
        let url = dsn.envelope_api_url().to_string();
        let auth = dsn.to_auth(Some("parlor-host")).to_string();
        let (sender, jobs) = mpsc::sync_channel(32);
        let post = move |envelope: Box<Envelope>| -> anyhow::Result<()> {
            let mut body = Vec::new();
            envelope.to_writer(&mut body)?;
            // The proxy may want TLS even if Sentry does not.
            let request = parlor_connection::http_agent(true).post(&url).header("X-Sentry-Auth", &auth);
            let request =
                request.config().proxy(ureq::Proxy::try_from_env()).timeout_global(Some(SEND_TIMEOUT)).build();
            let status = request.send(body)?.status();
            status.is_success().then_some(()).with_context(|| format!("it answered {status}"))
        };
        std::thread::Builder::new().name("sentry".into()).spawn(move || {
            for job in jobs {
                match job {
                    Job::Send(envelope) => {
                        _ = post(envelope).inspect_err(|error| tracing::warn!(%error, "cannot report to Sentry"))
                    }
                    Job::Flush(done) => _ = done.send(()),
                }
            }
        })?;
        Ok(Self(sender))
    }
}

impl sentry::Transport for HttpTransport {
    /// While Sentry is slow, reports are dropped rather than matches delayed. The log has them all.
    fn send_envelope(&self, envelope: Envelope) {
        _ = self.0.try_send(Job::Send(Box::new(envelope)));
    }

    fn flush(&self, timeout: Duration) -> bool {
        let (done, confirmation) = mpsc::sync_channel(1);
        self.0.try_send(Job::Flush(done)).is_ok() && confirmation.recv_timeout(timeout).is_ok()
    }
}
