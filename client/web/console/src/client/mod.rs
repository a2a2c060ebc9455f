//! All of the console's state, and what changes it.

mod api;
#[expect(dead_code, reason = "nothing here happens many times a second")]
#[path = "../../../shared/cell.rs"]
mod cell;
#[path = "../../../shared/focus.rs"]
mod focus;
mod lists;
mod token;

use std::mem;
use std::rc::Rc;

use gloo_events::EventListener;
use parlor_admin::Status;
use parlor_client_core::words::sentence;
use parlor_client_core::{Address, Notices, Severity};
use sycamore::web::{View, document, window};
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_time::Instant;

pub(crate) use self::api::{Call, escaped};
pub(crate) use self::cell::{change, read};
pub(crate) use self::lists::{Lists, PAGE};
use crate::route::Route;

const TICK_MILLIS: i32 = 2000;
const TICKS_PER_REFRESH: u32 = 5;
/// The host reads every room for the lists of rooms and games. Past so many, only the admin refreshes those.
const MANY_ROOMS: u64 = 5000;

#[derive(Default)]
pub(crate) struct Client {
    pub(crate) route: Route,
    /// It is there once the host has taken the token.
    pub(crate) status: Option<Status>,
    /// Why the figures have stopped coming, or why signing in failed.
    pub(crate) outage: Option<String>,
    /// Whether the admin has yet to agree that the token may travel in the clear.
    pub(crate) must_warn: bool,
    pub(crate) lists: Lists,
    pub(crate) dialog: Option<Dialog>,
    pub(crate) notices: Notices,
    pub(crate) is_backing_up: bool,
    token: Option<String>,
    /// It counts sign-outs, so that no answer from before one is taken.
    session: u32,
    is_polling: bool,
    ticks: u32,
    has_changed: bool,
}

#[derive(Clone)]
pub(crate) struct Dialog {
    pub(crate) title: String,
    pub(crate) content: Rc<dyn Fn() -> View>,
    /// Its form has been sent, and not answered.
    pub(crate) is_waiting: bool,
    pub(crate) fault: String,
}

impl PartialEq for Dialog {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.content, &other.content)
    }
}

pub(crate) fn start() {
    let must_warn = !root().parse().is_ok_and(|host: Address| host.is_secure() || host.is_loopback());
    cell::install(Client { must_warn, route: route(), ..Client::default() });
    if let Some(token) = token::recall() {
        change(|client| client.sign_in(token));
    }
    EventListener::new(&window(), "hashchange", |_| change(Client::arrive)).forget();
    EventListener::new(&document(), "visibilitychange", |_| change(Client::tick)).forget();
    let tick = Closure::<dyn Fn()>::new(|| change(Client::tick)).into_js_value();
    _ = window().set_interval_with_callback_and_timeout_and_arguments_0(tick.unchecked_ref(), TICK_MILLIS);
}

/// The host's root, with a slash at its end.
pub(crate) fn root() -> String {
    web_sys::Url::new_with_base(".", &window().location().href().unwrap_or_default())
        .map(|url| format!("{}{}", url.origin(), url.pathname()))
        .unwrap_or_default()
}

fn route() -> Route {
    Route::of_fragment(&window().location().hash().unwrap_or_default())
}

impl Client {
    pub(crate) fn is_signing_in(&self) -> bool {
        self.token.is_some() && self.status.is_none()
    }

    pub(crate) fn sign_in(&mut self, token: String) {
        // A header can hold nothing else.
        if token.is_empty() || !token.chars().all(|c| matches!(c, ' '..='~')) {
            self.outage = Some("That is no admin token. Paste all that the file holds, and nothing more.".into());
            return;
        }
        (self.token, self.outage, self.must_warn) = (Some(token), None, false);
        self.poll();
    }

    pub(crate) fn sign_out(&mut self, why: Option<String>) {
        token::forget();
        *self =
            Self { route: self.route, session: self.session + 1, outage: why, has_changed: true, ..Self::default() };
    }

    pub(crate) fn open(&mut self, title: impl Into<String>, content: impl Fn() -> View + 'static) {
        let content = Rc::new(content);
        self.dialog = Some(Dialog { title: title.into(), content, is_waiting: false, fault: String::new() });
    }

    /// Makes a change. The open dialog, if there is one, waits for it, and stays with the cause if it is refused.
    pub(crate) fn submit(&mut self, call: Call) {
        if let Some(dialog) = &mut self.dialog {
            if mem::replace(&mut dialog.is_waiting, true) {
                return;
            }
            dialog.fault.clear();
        }
        self.clear_news();
        let (asker, stays) = (self.dialog.clone(), call.keeps_dialog);
        self.send(call, move |client, result| {
            match (client.dialog.as_mut().filter(|open| Some(&**open) == asker.as_ref()), result) {
                (Some(dialog), Err(cause)) => (dialog.is_waiting, dialog.fault) = (false, sentence(cause)),
                (Some(dialog), Ok(())) if stays => dialog.is_waiting = false,
                (Some(_), Ok(())) => client.dialog = None,
                (None, Err(cause)) => client.notices.insist(cause),
                (None, Ok(())) => {}
            }
            client.refresh();
        });
    }

    fn arrive(&mut self) {
        (self.route, self.dialog) = (route(), None);
        self.lists.leave();
        self.clear_news();
        if let Some(token) = self.token.as_ref().filter(|_| self.status.is_some()) {
            token::keep(token);
            self.refresh();
        }
    }

    /// Once the admin goes on, what went well has been read.
    fn clear_news(&mut self) {
        for notice in self.notices.all().to_vec().iter().filter(|notice| notice.severity == Severity::Info) {
            self.notices.dismiss(&notice.text);
        }
    }

    fn tick(&mut self) {
        let Some(status) = self.status.as_ref().filter(|_| !document().hidden()) else { return };
        let has_many_rooms = status.history.last().is_some_and(|now| now.rooms > MANY_ROOMS);
        let is_costly = has_many_rooms && matches!(self.route, Route::Rooms | Route::Games);
        self.ticks += 1;
        if self.ticks.is_multiple_of(TICKS_PER_REFRESH) && !is_costly && self.lists.pending == 0 {
            self.refresh();
        }
        self.poll();
    }

    fn poll(&mut self) {
        if mem::replace(&mut self.is_polling, true) {
            return;
        }
        let call = Call::get("status").then(|client, status: Status| {
            let is_first = client.status.replace(status).is_none();
            if is_first {
                client.arrive();
            } else if client.outage.is_some() {
                client.refresh();
            }
        });
        self.send(call, |client, result| {
            (client.is_polling, client.outage) = (false, result.err().map(sentence));
            client.token.take_if(|_| client.status.is_none());
        });
    }

    /// Returns whether the page must look again.
    fn step(&mut self) -> bool {
        self.notices.age(Instant::now());
        mem::take(&mut self.has_changed)
    }
}
