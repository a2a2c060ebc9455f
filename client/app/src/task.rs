use std::sync::mpsc;
use std::thread;

use egui::Context;

/// Work on another thread, which wakes the window when it is done.
pub(crate) struct Task<T>(mpsc::Receiver<T>);

impl<T: Send + 'static> Task<T> {
    pub(crate) fn spawn(context: &Context, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        let context = context.clone();
        thread::spawn(move || {
            if sender.send(work()).is_ok() {
                context.request_repaint();
            }
        });
        Self(receiver)
    }

    /// Gives the result once.
    pub(crate) fn take(&self) -> Option<T> {
        self.0.try_recv().ok()
    }

    pub(crate) fn wait(self) -> Option<T> {
        self.0.recv().ok()
    }
}

/// Takes the result out of a slot for at most one task.
pub(crate) fn finished<T: Send + 'static>(slot: &mut Option<Task<T>>) -> Option<T> {
    slot.as_ref()?.take().inspect(|_| *slot = None)
}
