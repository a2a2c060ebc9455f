//! A worker that has one module compiled: its requests in order, and the watchdog over them.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::{Rc, Weak};

use js_sys::{Array, ArrayBuffer, Date, Uint8Array};
use parlor_checks::{AnswerSize, invalid};
use parlor_model::{Fault, FaultKind, limits};
use wasm_bindgen::closure::Closure;
use wasm_bindgen::{JsCast, JsValue};

use crate::frame::Frame;
use crate::{answers, describe};

/// How often the watchdog looks at a request that has no reply yet.
const TICK_MILLIS: i32 = 250;
/// The most that one tick counts for. A longer gap means that the page was frozen or asleep, and the worker with it.
const LONGEST_TICK_MILLIS: f64 = 1000.0;

/// A module as the host has transpiled it. It is kept outside our own memory, which never shrinks.
pub(crate) struct Program {
    pub(crate) script: Uint8Array,
    pub(crate) cores: Array,
}

/// What a request may take.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    pub(crate) millis: u64,
    /// The name of the limit on the time, or none if the module is not to blame for it.
    pub(crate) limit: Option<&'static str>,
    pub(crate) answer: AnswerSize,
}

pub(crate) type Reply = Result<Vec<u8>, Fault>;

struct Request {
    budget: Budget,
    done: Box<dyn FnOnce(Reply)>,
}

pub(crate) struct Worker {
    /// After a fault the frame is gone.
    frame: RefCell<Result<Frame, Fault>>,
    waiting: RefCell<VecDeque<Request>>,
    /// How long the first of those has run, and when that was last counted.
    spent_millis: Cell<f64>,
    counted_at: Cell<f64>,
    tick: Closure<dyn Fn()>,
    timer: Cell<Option<i32>>,
}

impl Budget {
    /// To load the frame and compile the module.
    pub(crate) const START: Self =
        Self { millis: limits::LOADING_MILLIS * 2, limit: None, answer: AnswerSize::of(&[]) };

    fn overrun(self) -> Fault {
        let Self { millis, limit, .. } = self;
        match limit {
            Some(name) => {
                Fault::new(FaultKind::Fuel, format!("one call took more than the {millis} ms that {name} allows"))
            }
            None => Fault::new(FaultKind::Shortage, "the browser did not start the game"),
        }
    }
}

impl Worker {
    /// Requests may follow at once. They fail if the start does.
    pub(crate) fn start(program: &Program) -> Rc<Self> {
        let worker = Rc::new_cyclic(|worker: &Weak<Self>| {
            let (hearing, ticking) = (worker.clone(), worker.clone());
            let hear = Rc::new(move |message| _ = hearing.upgrade().map(|worker| worker.hear(&message)));
            Self {
                frame: RefCell::new(Frame::open(program.script.clone().into(), hear).map_err(refused)),
                waiting: RefCell::default(),
                spent_millis: Cell::default(),
                counted_at: Cell::default(),
                tick: Closure::new(move || _ = ticking.upgrade().map(|worker| worker.watch())),
                timer: Cell::default(),
            }
        });
        let starting = Rc::downgrade(&worker);
        let started = move |reply: Reply| {
            if let (Err(fault), Some(worker)) = (reply.and_then(|bytes| answers::start(&bytes)), starting.upgrade()) {
                worker.stop(&fault);
            }
        };
        if let Err(fault) = worker.ask(&program.cores, Budget::START, Box::new(started)) {
            worker.stop(&fault);
        }
        worker
    }

    /// Unless this fails, `done` is called later, and only while the worker is kept.
    pub(crate) fn ask(&self, message: &JsValue, budget: Budget, done: Box<dyn FnOnce(Reply)>) -> Result<(), Fault> {
        self.tell(message)?;
        if self.waiting.borrow().is_empty() {
            self.restart_clock();
        }
        self.waiting.borrow_mut().push_back(Request { budget, done });
        if let (None, Some(window)) = (self.timer.get(), web_sys::window()) {
            let tick = self.tick.as_ref().unchecked_ref();
            self.timer.set(window.set_interval_with_callback_and_timeout_and_arguments_0(tick, TICK_MILLIS).ok());
        }
        Ok(())
    }

    /// Sends a message that gets no reply.
    pub(crate) fn tell(&self, message: &JsValue) -> Result<(), Fault> {
        self.frame.borrow().as_ref().map_err(Fault::clone)?.send(message).map_err(refused)
    }

    /// Whether another screen can have it: it has not failed, and has no call of the module's, which may never end.
    pub(crate) fn is_sound(&self) -> bool {
        self.frame.borrow().is_ok() && self.waiting.borrow().iter().all(|request| request.budget.limit.is_none())
    }

    /// Removes the frame, and fails all that waits.
    pub(crate) fn stop(&self, fault: &Fault) {
        if self.frame.borrow().is_ok() {
            drop(self.frame.replace(Err(fault.clone())));
        }
        self.waiting.take().into_iter().for_each(|request| (request.done)(Err(fault.clone())));
    }

    /// Anything but the reply to a request is the end of the worker, so it cannot flood the page.
    fn hear(&self, message: &JsValue) {
        let Some(buffer) = message.dyn_ref::<ArrayBuffer>() else {
            let text = message.dyn_ref::<js_sys::JsString>().map(|text| text.slice(0, 1000).into());
            return self.stop(&invalid(text.unwrap_or_else(|| String::from("it sent something that is no answer"))));
        };
        let Some(most) = self.waiting.borrow().front().map(|request| request.budget.answer) else {
            return self.stop(&invalid("it sent an answer that nobody asked for"));
        };
        if buffer.byte_length() as usize > most.bytes {
            return self.stop(&most.fault());
        }
        let request = self.waiting.borrow_mut().pop_front();
        self.restart_clock();
        if let Some(request) = request {
            (request.done)(Ok(Uint8Array::new(buffer).to_vec()));
        }
    }

    fn restart_clock(&self) {
        self.spent_millis.set(0.0);
        self.counted_at.set(Date::now());
    }

    fn watch(&self) {
        let Some(budget) = self.waiting.borrow().front().map(|request| request.budget) else { return self.rest() };
        let now = Date::now();
        let tick = (now - self.counted_at.replace(now)).clamp(0.0, LONGEST_TICK_MILLIS);
        self.spent_millis.set(self.spent_millis.get() + tick);
        if self.spent_millis.get() > budget.millis as f64 {
            self.stop(&budget.overrun());
        }
    }

    /// A still screen runs no timer.
    fn rest(&self) {
        if let (Some(timer), Some(window)) = (self.timer.take(), web_sys::window()) {
            window.clear_interval_with_handle(timer);
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.rest();
    }
}

fn refused(error: JsValue) -> Fault {
    Fault::new(FaultKind::Shortage, describe(&error))
}
