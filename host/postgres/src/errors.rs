//! Which of the driver's errors will pass, and which an admin must mend.

use std::error::Error as _;
use std::io;
use std::io::ErrorKind::{InvalidData, InvalidInput};

use parlor_store::sql::Failure;
use tokio_postgres::Error;
use tokio_postgres::error::SqlState;

/// Raised by `require_lease` in the schema.
const LEASE_LOST: &str = "PL001";

const PASSING: &[SqlState] = &[
    SqlState::IDLE_IN_TRANSACTION_SESSION_TIMEOUT,
    SqlState::LOCK_NOT_AVAILABLE,
    SqlState::QUERY_CANCELED,
    SqlState::TOO_MANY_CONNECTIONS,
];

/// The classes of a broken connection, of a transaction to be tried again, and of a server that starts or stops.
const PASSING_CLASSES: &[&str] = &["08", "40", "57P"];

pub(crate) fn failure(error: Error) -> Failure {
    let Some(refusal) = error.as_db_error() else {
        if has_no_common_tls(&error) {
            let needs = "Parlor needs TLS 1.2 or later, and a key of type RSA, P-256, P-384 or Ed25519";
            return Failure::Other(format!("{}. {needs}; sslmode=disable connects without TLS", causes(&error)));
        }
        // A certificate that is refused is invalid data. A standby is a denied permission, and may yet be promoted.
        let is_the_networks = io_cause(&error).is_some_and(|cause| !matches!(cause.kind(), InvalidData | InvalidInput));
        let is_gone = error.is_closed() || is_the_networks;
        return if is_gone { Failure::Unreachable(causes(&error)) } else { Failure::Other(causes(&error)) };
    };
    let code = refusal.code();
    if code.code() == LEASE_LOST || refusal.constraint() == Some("journal_needs_lease") {
        Failure::LeaseLost
    } else if *code == SqlState::DISK_FULL {
        Failure::DiskFull
    } else if PASSING.contains(code) || PASSING_CLASSES.iter().any(|class| code.code().starts_with(class)) {
        Failure::Unreachable(refusal.message().into())
    } else {
        Failure::Other(refusal.message().into())
    }
}

pub(crate) fn no_answer() -> Failure {
    Failure::Unreachable("it does not answer".into())
}

fn has_no_common_tls(error: &Error) -> bool {
    use rustls::AlertDescription::{HandshakeFailure, ProtocolVersion};
    use rustls::Error::{AlertReceived, PeerIncompatible};
    let cause = io_cause(error).and_then(io::Error::get_ref).and_then(|cause| cause.downcast_ref());
    matches!(cause, Some(AlertReceived(HandshakeFailure | ProtocolVersion) | PeerIncompatible(_)))
}

fn io_cause(error: &Error) -> Option<&io::Error> {
    error.source()?.downcast_ref()
}

fn causes(error: &Error) -> String {
    let chain = std::iter::successors(Some(error as &dyn std::error::Error), |&error| error.source());
    chain.map(ToString::to_string).collect::<Vec<_>>().join(": ")
}
