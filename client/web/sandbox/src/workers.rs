//! The workers of one module.

use std::cell::Cell;
use std::rc::Rc;

use crate::worker::{Program, Worker};

/// Each screen has a worker to itself, so that one that loops stops no other. One more is kept for the next.
pub(crate) struct Workers {
    program: Program,
    spare: Cell<Option<Rc<Worker>>>,
}

impl Workers {
    pub(crate) fn new(program: Program) -> Self {
        Self { spare: Cell::new(Some(Worker::start(&program))), program }
    }

    pub(crate) fn take(&self) -> Rc<Worker> {
        self.spare.take().filter(|worker| worker.is_sound()).unwrap_or_else(|| Worker::start(&self.program))
    }

    pub(crate) fn give_back(&self, worker: Rc<Worker>) {
        if worker.is_sound() {
            self.spare.set(Some(worker));
        }
    }
}
