//! A game's screen, as an instance in a worker.

use std::cell::RefCell;
use std::rc::Rc;

use parlor_checks::{AnswerSize, Lag};
use parlor_client_core::{ScreenAnswer, ScreenCall, ScreenRuntime};
use parlor_model::{Fault, limits};
use serde_json::Value;
use wasm_bindgen::JsValue;

use crate::worker::{Budget, Reply, Worker};
use crate::workers::Workers;
use crate::{Wake, answers, requests};

const CALL: Budget = Budget {
    millis: limits::CALL_MILLIS,
    limit: Some("CALL_MILLIS"),
    answer: AnswerSize { bytes: AnswerSize::REACTION.bytes + AnswerSize::VIEW.bytes, ..AnswerSize::VIEW },
};

pub(crate) struct Screen {
    workers: Rc<Workers>,
    /// It is taken at the first call. By then the screen that this one replaces has given its own back.
    worker: Option<Rc<Worker>>,
    /// The arguments of `open`, until the first call has taken them along.
    open: Value,
    reply: Rc<RefCell<Option<Reply>>>,
    wake: Wake,
    lag: Lag,
}

impl Screen {
    pub(crate) fn new(workers: Rc<Workers>, open: Value, wake: Wake) -> Self {
        Self { workers, worker: None, open, reply: Rc::default(), wake, lag: Lag::default() }
    }
}

impl ScreenRuntime for Screen {
    fn call(&mut self, call: ScreenCall) {
        let (slot, wake) = (Rc::downgrade(&self.reply), self.wake.clone());
        let done = move |reply| {
            if let Some(slot) = slot.upgrade() {
                slot.replace(Some(reply));
                wake();
            }
        };
        let worker = self.worker.get_or_insert_with(|| self.workers.take());
        if let Err(fault) = worker.ask(&requests::call(self.open.take(), &call).into(), CALL, Box::new(done)) {
            self.reply.replace(Some(Err(fault)));
        }
    }

    fn answer(&mut self) -> Option<Result<ScreenAnswer, Fault>> {
        let answer = self.reply.take()?.and_then(|reply| answers::screen(&reply, &mut self.lag));
        if !matches!(answer, Ok(ScreenAnswer { frame: None | Some(Ok(_)), .. })) {
            // There is no telling what state it is in, so the next screen gets a new one.
            self.worker = None;
        }
        Some(answer)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        if let Some(worker) = self.worker.take().filter(|worker| worker.tell(&JsValue::NULL).is_ok()) {
            self.workers.give_back(worker);
        }
    }
}
