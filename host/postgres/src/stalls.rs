//! Telling a server that is slow from a link that has gone dark, and clearing up after the second.
//!
//! A backend whose client falls silent in the middle of a request keeps its locks, and none of the server's timeouts
//! runs. TCP does not notice either if a proxy keeps the socket open. So hosts end such backends themselves.

use parlor_store::sql::Result;
use tokio_postgres::types::Type;

use crate::connect;
use crate::errors::failure;
use crate::settings::Settings;

/// Each session of a host holds this lock, which sets it apart from an admin's or another program's.
pub(crate) const MARK_SESSION: &str = "SELECT pg_advisory_lock_shared(1349676146, 1)";

/// Ends the hosts' backends that have waited two seconds for the rest of a request, or for their answer to be taken
/// while they have rows locked.
pub(crate) const END_STALLED: &str = "
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND usename = session_user AND state = 'active' AND wait_event_type = 'Client'
        AND (wait_event = 'ClientRead' OR backend_xid IS NOT NULL)
        AND state_change < clock_timestamp() - interval '2 s'
        AND pid IN (SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND classid = 1349676146 AND objid = 1)";

/// Asks over a new connection whether a backend is at work, or has answered only just now.
pub(crate) async fn is_working(settings: &Settings, backend: i32) -> Result<bool> {
    let client = connect::connect(settings, |_| {}).await?;
    let sql = "SELECT FROM pg_stat_activity WHERE pid = $1
               AND (wait_event_type IS DISTINCT FROM 'Client' OR state_change > clock_timestamp() - interval '1 s')";
    connect::in_time(settings, async {
        // What the backend waits for may be a lock of one that has stalled.
        client.batch_execute(END_STALLED).await.map_err(failure)?;
        Ok(!client.query_typed(sql, &[(&backend, Type::INT4)]).await.map_err(failure)?.is_empty())
    })
    .await
}
