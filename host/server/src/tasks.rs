//! Tasks that end with the host, and ways to keep slow work off the network threads.

use std::future::pending;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::thread;

use tokio::runtime::{Handle, RuntimeFlavor};
use tokio::sync::oneshot;
use tokio::task::AbortHandle;
use tokio_util::sync::CancellationToken;

use crate::network_threads;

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
    let (sender, result) = oneshot::channel();
    tokio::task::spawn_blocking(move || {
        _ = sender.send(catch_unwind(AssertUnwindSafe(move || span.in_scope(|| work(&with)))));
        network_threads::call();
    });
    match result.await {
        Ok(result) => result.unwrap_or_else(|panic| resume_unwind(panic)),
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

/// Does work on a thread that any other may interrupt, and blocks meanwhile. A thread cannot take its priority back,
/// so each call has its own.
pub(crate) fn in_idle_time<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    idly_on(thread::Builder::new(), work)
}

/// If the system has no thread to give, the caller does the work. A panic here would end a room's task for good.
fn idly_on<T: Send>(builder: thread::Builder, work: impl FnOnce() -> T + Send) -> T {
    let (runtime, span, mut work) = (Handle::current(), tracing::Span::current(), Some(work));
    let idly = || {
        lower_priority();
        let _runtime = runtime.enter();
        work.take().map(|work| span.in_scope(work))
    };
    let done = thread::scope(|scope| {
        builder.spawn_scoped(scope, idly).ok()?.join().unwrap_or_else(|panic| resume_unwind(panic))
    });
    done.or_else(|| work.map(|work| work())).expect("work that was not done is still there")
}

/// Where the system refuses, the work is done all the same.
fn lower_priority() {
    // A waking thread takes its core at once only from one of this policy, however nice the other is.
    #[cfg(target_os = "linux")]
    {
        use thread_priority::{NormalThreadSchedulePolicy::Idle, ThreadPriority, ThreadSchedulePolicy::Normal};
        let thread = thread_priority::thread_native_id();
        _ = thread_priority::set_thread_priority_and_policy(thread, ThreadPriority::Min, Normal(Idle));
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use thread_priority::{NormalThreadSchedulePolicy, ThreadSchedulePolicy, thread_schedule_policy};

    use super::*;

    #[tokio::test]
    async fn idle_work_has_the_runtime_and_leaves_its_caller_as_it_was() {
        let before = thread_schedule_policy();
        let (policy, has_runtime) = in_idle_time(|| (thread_schedule_policy(), Handle::try_current().is_ok()));
        assert_eq!(policy, Ok(ThreadSchedulePolicy::Normal(NormalThreadSchedulePolicy::Idle)));
        assert!(has_runtime && thread_schedule_policy() == before);
    }

    #[tokio::test]
    async fn idle_work_is_done_by_its_caller_if_no_thread_can_be_had() {
        let impossible = thread::Builder::new().stack_size(usize::MAX / 2);
        assert_eq!(idly_on(impossible, || thread::current().id()), thread::current().id());
    }
}
