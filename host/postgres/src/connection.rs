//! One connection, whose calls block. It runs on the caller's thread, so a commit passes through no other.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::TryStreamExt;
use futures_util::future::try_join_all;
use parking_lot::Mutex;
use parlor_store::sql::{Failure, Result};
use tokio::runtime::{Builder, Runtime};
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};
use tokio::time::{sleep, timeout};
use tokio_postgres::{Client, Error, Row, Statement};

use crate::errors::{failure, no_answer};
use crate::settings::Settings;
use crate::values::Wire;
use crate::{connect, stalls};

/// After this much silence, and again after each as much, the server is asked whether it is still at work on a call.
const PROBE_AFTER: Duration = Duration::from_secs(2);
/// A call is given up after this much silence even if the server is at work, as it is while its disk hangs.
const CALL_TIMEOUT: Duration = Duration::from_secs(60);

/// The server's side of the timeouts: a host that is paused or cut off keeps neither its locks nor its sessions. A
/// commit must be on disk, whatever the default.
const SESSION: &str = "SET search_path = parlor; SET jit = off; SET default_transaction_isolation = 'read committed';
    SET idle_in_transaction_session_timeout = '2s'; SET lock_timeout = '5s'; SET statement_timeout = '60s';
    SET tcp_user_timeout = '5s';
    SELECT set_config('idle_session_timeout', '60s', false) WHERE current_setting('idle_session_timeout', true) <> '';
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'";
/// The server may be about to end a session that has been idle for this long.
const LONGEST_IDLE: Duration = Duration::from_secs(50);

/// Saying it again changes nothing.
pub(crate) const LISTEN: &str = "LISTEN parlor";

pub(crate) type Request = (String, Vec<Wire<'static>>);

pub(crate) struct Connection {
    client: Client,
    settings: Arc<Settings>,
    /// The id of the server's process.
    backend: i32,
    statements: RefCell<HashMap<String, Statement>>,
    notices: UnboundedReceiver<String>,
    last_traffic: Arc<Mutex<Instant>>,
    last_answer: Cell<Instant>,
    call_timeout: Duration,
    /// A call failed, so what state it is in is unknown.
    is_spoilt: Cell<bool>,
    /// The link failed, and those of other connections probably have too.
    is_cut: Cell<bool>,
    runtime: Background,
}

/// Unlike a bare runtime, it may be dropped on any thread.
pub(crate) struct Background(Option<Runtime>);

impl Background {
    pub(crate) fn new() -> Result<Self> {
        Ok(Self(Some(Builder::new_current_thread().enable_all().build()?)))
    }

    pub(crate) fn block_on<T>(&self, future: impl Future<Output = T>) -> T {
        self.0.as_ref().expect("it is there until the drop").block_on(future)
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        self.0.take().into_iter().for_each(Runtime::shutdown_background);
    }
}

impl Connection {
    pub(crate) fn open(settings: &Arc<Settings>) -> Result<Self> {
        let runtime = Background::new()?;
        let (hear, notices) = unbounded_channel();
        let last_traffic = Arc::new(Mutex::new(Instant::now()));
        let traffic = last_traffic.clone();
        let client = runtime.block_on(connect::connect(settings, move |notice| {
            *traffic.lock() = Instant::now();
            notice.into_iter().for_each(|notice| _ = hear.send(notice.to_owned()));
        }))?;
        let set_up = format!("{SESSION}; {}", stalls::MARK_SESSION);
        let setting_up = async { connect::backend_after(&client, &set_up).await.map_err(failure) };
        let backend = runtime.block_on(connect::in_time(settings, setting_up))?;
        Ok(Self {
            client,
            settings: settings.clone(),
            backend,
            statements: RefCell::default(),
            notices,
            last_traffic,
            last_answer: Cell::new(Instant::now()),
            call_timeout: CALL_TIMEOUT,
            is_spoilt: Cell::new(false),
            is_cut: Cell::new(false),
            runtime,
        })
    }

    /// Connects for work that grows with the database. A call lasts as long as the server is at work on it.
    pub(crate) fn open_for_long_work(settings: &Arc<Settings>) -> Result<Self> {
        let connection = Self { call_timeout: Duration::MAX, ..Self::open(settings)? };
        connection.batch("SET statement_timeout = 0; SET lock_timeout = 0").map(|()| connection)
    }

    /// Whether the server has not closed it, as far as can be told without asking.
    pub(crate) fn is_open(&self) -> bool {
        // The first turn looks at the socket, and the second lets the connection read what is there.
        self.runtime.block_on(async { (tokio::task::yield_now().await, tokio::task::yield_now().await) });
        !self.client.is_closed() && self.last_answer.get().elapsed() < LONGEST_IDLE
    }

    pub(crate) fn is_spoilt(&self) -> bool {
        self.is_spoilt.get()
    }

    pub(crate) fn is_cut(&self) -> bool {
        self.is_cut.get()
    }

    fn ask<T>(&self, exchange: impl Future<Output = Result<T, Error>>) -> Result<T> {
        let answer = self.runtime.block_on(async {
            tokio::select! {
                biased;
                answer = exchange => answer.map_err(failure),
                () = self.gone_dark() => {
                    self.is_cut.set(true);
                    Err(no_answer())
                }
            }
        });
        self.last_answer.set(Instant::now());
        answer.inspect_err(|_| self.is_spoilt.set(true))
    }

    /// Resolves when no answer is to be expected any more.
    async fn gone_dark(&self) {
        loop {
            sleep(PROBE_AFTER).await;
            let heard = *self.last_traffic.lock();
            if heard.elapsed() < PROBE_AFTER / 2 {
                continue;
            }
            // Boxed, so that a call that is answered in time does not carry its size.
            let is_working = Box::pin(stalls::is_working(&self.settings, self.backend)).await.unwrap_or(false);
            if heard == *self.last_traffic.lock() && (!is_working || heard.elapsed() > self.call_timeout) {
                return;
            }
        }
    }

    /// Statements without parameters.
    pub(crate) fn batch(&self, sql: &str) -> Result<()> {
        self.ask(self.client.batch_execute(sql))
    }

    /// Sends them all before it waits for any. Returns the rows of the last.
    pub(crate) fn exchange(&self, requests: &[Request]) -> Result<Vec<Row>> {
        let statements = requests.iter().map(|(sql, _)| self.prepare(sql)).collect::<Result<Vec<_>>>()?;
        // One with a value that cannot be encoded is never sent, so the server would commit the rest without it.
        let has_failed = &Cell::new(false);
        // Each is sent when it is first polled, and they are polled in order.
        let answers = statements.iter().zip(requests).map(async |(statement, (_, params))| {
            if has_failed.get() {
                return Ok(Vec::new());
            }
            let rows = self.client.query_raw(statement, params).await.inspect_err(|_| has_failed.set(true))?;
            rows.try_collect::<Vec<Row>>().await
        });
        Ok(self.ask(try_join_all(answers))?.pop().unwrap_or_default())
    }

    fn prepare(&self, sql: &str) -> Result<Statement> {
        if let Some(statement) = self.statements.borrow().get(sql) {
            return Ok(statement.clone());
        }
        let statement = self.ask(self.client.prepare(&sql.replace('?', "$")))?;
        self.statements.borrow_mut().insert(sql.into(), statement.clone());
        Ok(statement)
    }

    pub(crate) fn notices(&mut self, wait: Duration) -> Result<Vec<String>> {
        // On a link that has gone dark there would only seem to be no notices.
        if self.last_answer.get().elapsed() > PROBE_AFTER {
            self.batch(LISTEN)?;
        }
        let mut heard = Vec::new();
        let hearing = async { timeout(wait, self.notices.recv_many(&mut heard, usize::MAX)).await };
        match self.runtime.block_on(hearing) {
            Ok(0) => Err(Failure::Unreachable("it closed the connection".into())),
            _ => Ok(heard),
        }
    }
}
