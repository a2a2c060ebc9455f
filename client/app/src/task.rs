//! Work on another thread, which wakes the window when it is done.

use std::sync::mpsc;
use std::thread;

use egui::Context;
use parlor_connection::catch_panic;

/// Its error is in words for the player. A panic becomes one too, so that nobody waits for ever.
pub(crate) struct Task<T>(mpsc::Receiver<Result<T, String>>);

impl<T: Send + 'static> Task<T> {
    pub(crate) fn spawn(context: &Context, work: impl FnOnce() -> Result<T, String> + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        let context = context.clone();
        thread::spawn(move || {
            if sender.send(catch_panic(work).unwrap_or_else(|bug| Err(bug.to_string()))).is_ok() {
                context.request_repaint();
            }
        });
        Self(receiver)
    }

    /// None if it failed.
    pub(crate) fn wait(self) -> Option<T> {
        self.0.recv().ok()?.ok()
    }
}

/// Takes the result out of a slot for at most one task.
pub(crate) fn finished<T>(slot: &mut Option<Task<T>>) -> Option<Result<T, String>> {
    slot.as_ref()?.0.try_recv().ok().inspect(|_| *slot = None)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_wakes_the_window_and_is_the_result() {
        let context = Context::default();
        let (wake, woken) = mpsc::channel();
        context.set_request_repaint_callback(move |_| wake.send(()).unwrap_or(()));
        let mut slot = Some(Task::<()>::spawn(&context, || panic!("planted")));
        woken.recv().unwrap();
        assert_eq!(finished(&mut slot), Some(Err("Parlor has run into a bug of its own (planted)".into())));
        assert!(slot.is_none());
    }
}
