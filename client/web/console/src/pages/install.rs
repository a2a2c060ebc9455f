//! Making a version active, from a file or from the store: the question, its dry run, and the report.

use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions};
use parlor_admin::Change;
use parlor_model::{ModuleHash, limits};
use sycamore::prelude::{create_node_ref, create_signal};
use sycamore::web::document;
use wasm_bindgen::JsCast;
use web_sys::{DragEvent, Event, File, FileList, HtmlInputElement};

use crate::client::{Call, Client, change, escaped};
use crate::parts::form::{Field, Filled, Form, is_waiting};
use crate::widgets::*;

const NEW_MATCHES_ONLY: Field =
    Field::switch("Only for new matches").help("Running matches then finish on the version that they have.");

pub(super) fn drop_zone() -> View {
    let field = create_node_ref();
    let element = move || field.get().unchecked_into::<HtmlInputElement>();
    let chosen = move |_| {
        offer(element().files());
        // The same file may be chosen again, after a new build.
        element().set_value("");
    };
    let input = tags::input().attr("type", "file").attr("accept", ".wasm").bool_attr("hidden", true);
    let choose = Button::new("Choose a file").icon(Icon::Plus).class("primary").does(move |_| element().click());
    let text = hint("Drop a game's .wasm file here, to install it or to swap it in while people play.");
    block("drop", (text, choose, input.r#ref(field).on(events::change, chosen)))
}

/// A file may be dropped anywhere. The browser would otherwise leave the console for it.
pub(super) fn take_drops() {
    let hear = |event: &Event| {
        let files = event.dyn_ref().and_then(DragEvent::data_transfer);
        let Some(files) = files.filter(|it| it.types().includes(&"Files".into(), 0)) else { return };
        event.prevent_default();
        let class = if event.type_() == "dragover" { "dragging" } else { "" };
        _ = document().document_element().map(|html| html.set_class_name(class));
        if event.type_() == "drop" {
            offer(files.files());
        }
    };
    for kind in ["dragover", "dragleave", "drop"] {
        EventListener::new_with_options(&document(), kind, EventListenerOptions::enable_prevent_default(), hear)
            .forget();
    }
}

fn offer(files: Option<FileList>) {
    let Some((file, count)) = files.and_then(|files| Some((files.get(0)?, files.length()))) else { return };
    change(move |client| match file.size() as usize {
        _ if client.status.is_none() => {}
        _ if count > 1 => client.notices.warn("Drop one file at a time"),
        size if size > limits::MODULE_BYTES => {
            client.notices.warn(format!("That file is larger than a game may be, {} MiB", limits::MODULE_BYTES >> 20));
        }
        _ => install(client, file),
    });
}

fn install(client: &mut Client, file: File) {
    let text =
        "The host checks the file first. Running matches move to it between two events, and nobody is disconnected.";
    let form = Form::new(format!("Install {}", file.name()), text, "Install").fields(&[NEW_MATCHES_ONLY]);
    ask(client, form, move |filled, dry_run| {
        let new_matches_only = filled.get(NEW_MATCHES_ONLY).is_some();
        Call::upload(format!("modules?new_matches_only={new_matches_only}&dry_run={dry_run}"), &file)
    });
}

pub(super) fn roll_back(client: &mut Client, verb: &'static str, game: &str, to: Option<ModuleHash>) {
    let version = if to.is_some() { "This stored version" } else { "The version that was active before" };
    let text = format!("{version} takes over, with the running matches that can move to it.");
    let path = format!("games/{}/rollback?{}", escaped(game), to.map_or_else(String::new, |to| format!("to={to}&")));
    ask(client, Form::new(format!("{verb} {game}"), text, verb), move |_, dry_run| {
        Call::new("POST", format!("{path}dry_run={dry_run}"))
    });
}

/// `call` is told whether it is for a dry run.
fn ask(client: &mut Client, form: Form, call: impl Fn(&Filled, bool) -> Call + 'static) {
    let call = Rc::new(call);
    let trial = call.clone();
    let dry_run = move |filled: Filled| {
        let (found, trial) = (create_signal(None), trial.clone());
        let button = Button::new("Dry run").disabled(flag(is_waiting)).does(move |client| {
            let show = move |_: &mut Client, change: Change| {
                // The dialog may have been closed meanwhile.
                if found.is_alive() {
                    sycamore::web::queue_microtask(move || found.set(Some(change)));
                }
            };
            client.submit(trial(&filled, true).then(show).keeping_dialog());
        });
        (View::from_dynamic(move || found.with(|found| found.as_ref().map(report))), button)
    };
    let done = |client: &mut Client, change: Change| {
        client.open(if change.unchanged { "No change" } else { "Done" }, move || {
            let close = Button::new("OK").class("primary").does(|client| client.dialog = None);
            (block("body", report(&change)), block("buttons", close)).into()
        });
    };
    form.open_with(client, Rc::new(move |filled| call(filled, false).then(done)), Rc::new(dry_run));
}

fn report(change: &Change) -> View {
    let name = format!("{} {} ({:.12})", change.game, change.version, change.hash.to_string());
    let summary = Vec::from_iter(change.summary(&name).into_iter().map(|line| View::from(tags::p().children(line))));
    let stayed = Vec::from_iter(change.why_stayed().into_iter().map(hint));
    tags::div().class("findings stack").attr("role", "status").children((summary, stayed)).into()
}
