//! Tasks that end with the host, and ways to keep slow work off the network threads.

use std::future::pending;

use tokio::runtime::{Handle, RuntimeFlavor};
use tokio::task::AbortHandle;
use tokio_util::sync::CancellationToken;

#[derive(Clone)]
pub(crate) struct Tasks {
    runtime: Handle,
    stopping: CancellationToken,
}

impl Tasks {
    pub(crate) fn new() -> Self {
        Self { runtime: Handle::current(), stopping: CancellationToken::new() }
    }

    /// Runs a task until it ends or the host stops.
    pub(crate) fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        self.runtime.spawn(self.stopping.child_token().run_until_cancelled_owned(task));
    }

    /// Runs a task that the caller must end itself.
    pub(crate) fn spawn_abortable(&self, task: impl Future<Output = ()> + Send + 'static) -> AbortHandle {
        self.runtime.spawn(task).abort_handle()
    }

    pub(crate) fn stop(&self) {
        self.stopping.cancel();
    }

    pub(crate) fn is_stopping(&self) -> bool {
        self.stopping.is_cancelled()
    }

    pub(crate) fn stopped(&self) -> impl Future<Output = ()> + use<> {
        // Each poll locks its token, so no two tasks share one.
        self.stopping.child_token().cancelled_owned()
    }
}

/// Does slow work on another thread, with a clone of `with`.
pub(crate) async fn offload<W: Clone + Send + 'static, T: Send + 'static>(
    with: &W,
    work: impl FnOnce(&W) -> T + Send + 'static,
) -> T {
    let with = with.clone();
    let span = tracing::Span::current();
    match tokio::task::spawn_blocking(move || span.in_scope(|| work(&with))).await {
        Ok(result) => result,
        Err(error) if error.is_panic() => std::panic::resume_unwind(error.into_panic()),
        // The runtime is shutting down, and drops this task next.
        Err(_) => pending().await,
    }
}

/// Does slow work in place, after handing this thread's other tasks to another.
pub(crate) fn blocking<T>(work: impl FnOnce() -> T) -> T {
    let can_hand_over =
        Handle::try_current().is_ok_and(|runtime| runtime.runtime_flavor() == RuntimeFlavor::MultiThread);
    if can_hand_over { tokio::task::block_in_place(work) } else { work() }
}
