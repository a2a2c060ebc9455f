//! One connection, whose calls block. It runs on the caller's thread, so a commit passes through no other.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::error::Error as _;
use std::future::poll_fn;
use std::io;
use std::io::ErrorKind::{InvalidData, InvalidInput};
use std::time::Duration;

use futures_util::TryStreamExt;
use futures_util::future::try_join_all;
use parlor_store::sql::{Failure, Result};
use tokio::runtime::{Builder, Runtime};
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};
use tokio::time::timeout;
use tokio_postgres::error::SqlState;
use tokio_postgres::{AsyncMessage, Client, Error, Row, Statement};

use crate::settings::Settings;
use crate::values::Wire;

/// A server that takes longer than this to answer counts as gone.
const PATIENCE: Duration = Duration::from_secs(60);

/// A host that is paused in a transaction must not keep its locks. A commit must be on disk, whatever the default.
const SESSION: &str = "SET search_path = parlor; SET idle_in_transaction_session_timeout = '2s'; SET jit = off;
    SET tcp_user_timeout = '5s'; SET default_transaction_isolation = 'read committed';
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'";

/// Raised by `require_lease` in the schema.
const LEASE_LOST: &str = "PL001";

pub(crate) type Request = (String, Vec<Wire<'static>>);

pub(crate) struct Connection {
    client: Client,
    statements: RefCell<HashMap<String, Statement>>,
    notices: UnboundedReceiver<String>,
    /// A call failed, so what state it is in is unknown.
    is_spoilt: Cell<bool>,
    runtime: Background,
}

/// Unlike a bare runtime, it may be dropped on any thread.
struct Background(Option<Runtime>);

impl Background {
    fn block_on<T>(&self, future: impl Future<Output = T>) -> T {
        self.0.as_ref().expect("it is there until the drop").block_on(future)
    }

    fn patiently<T>(&self, exchange: impl Future<Output = Result<T, Error>>) -> Result<T> {
        let answer = self.block_on(async { timeout(PATIENCE, exchange).await });
        answer.map_err(|_| Failure::Unreachable("it does not answer".into()))?.map_err(|error| failure(&error))
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        self.0.take().into_iter().for_each(Runtime::shutdown_background);
    }
}

impl Connection {
    pub(crate) fn open(settings: &Settings) -> Result<Self> {
        let runtime = Background(Some(Builder::new_current_thread().enable_all().build()?));
        let (hear, notices) = unbounded_channel();
        let client = runtime.patiently(async {
            let (client, mut socket) = settings.config.connect(settings.tls.clone()).await?;
            tokio::spawn(async move {
                while let Some(Ok(message)) = poll_fn(|context| socket.poll_message(context)).await {
                    if let AsyncMessage::Notification(notice) = message {
                        _ = hear.send(notice.payload().to_owned());
                    }
                }
            });
            client.batch_execute(SESSION).await.map(|()| client)
        })?;
        Ok(Self { client, statements: RefCell::default(), notices, is_spoilt: Cell::new(false), runtime })
    }

    /// Whether the server has not closed it, as far as can be told without asking.
    pub(crate) fn is_open(&self) -> bool {
        // The first turn looks at the socket, and the second lets the connection read what is there.
        self.runtime.block_on(async { (tokio::task::yield_now().await, tokio::task::yield_now().await) });
        !self.client.is_closed()
    }

    pub(crate) fn is_spoilt(&self) -> bool {
        self.is_spoilt.get()
    }

    fn ask<T>(&self, exchange: impl Future<Output = Result<T, Error>>) -> Result<T> {
        self.runtime.patiently(exchange).inspect_err(|_| self.is_spoilt.set(true))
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

    pub(crate) fn notices(&mut self, patience: Duration) -> Result<Vec<String>> {
        let mut heard = Vec::new();
        let hearing = async { timeout(patience, self.notices.recv_many(&mut heard, usize::MAX)).await };
        match self.runtime.block_on(hearing) {
            Ok(0) => Err(Failure::Unreachable("it closed the connection".into())),
            _ => Ok(heard),
        }
    }
}

fn failure(error: &Error) -> Failure {
    let Some(refusal) = error.as_db_error() else {
        let cause = causes(error);
        // A certificate that is refused is invalid data. A standby is a denied permission, and may yet be promoted.
        let kind = error.source().and_then(|source| source.downcast_ref::<io::Error>()).map(io::Error::kind);
        let is_the_networks = kind.is_some_and(|kind| !matches!(kind, InvalidData | InvalidInput));
        let is_gone = error.is_closed() || is_the_networks;
        return if is_gone { Failure::Unreachable(cause) } else { Failure::Other(cause) };
    };
    let (code, cause) = (refusal.code(), refusal.message().to_owned());
    let passes = [SqlState::IDLE_IN_TRANSACTION_SESSION_TIMEOUT, SqlState::TOO_MANY_CONNECTIONS];
    match code.code() {
        LEASE_LOST => Failure::LeaseLost,
        _ if refusal.constraint() == Some("journal_needs_lease") => Failure::LeaseLost,
        _ if *code == SqlState::DISK_FULL => Failure::DiskFull,
        // The classes of a broken connection, of a transaction to be tried again, and of a server that starts or stops.
        text if ["08", "40", "57P"].iter().any(|class| text.starts_with(class)) || passes.contains(code) => {
            Failure::Unreachable(cause)
        }
        _ => Failure::Other(cause),
    }
}

pub(crate) fn causes(error: &Error) -> String {
    let chain = std::iter::successors(Some(error as &dyn std::error::Error), |&error| error.source());
    chain.map(ToString::to_string).collect::<Vec<_>>().join(": ")
}
