//! The small pages: announcements, the audit log and the backup.

use parlor_admin::{Announced, Announcement, AuditEntry};
use parlor_client_core::words::{Message, joined, sentence};
use sycamore::prelude::create_node_ref;
use wasm_bindgen::JsCast;
use web_sys::HtmlInputElement;

use crate::client::{Call, Client};
use crate::parts::count;
use crate::parts::form::on_submit;
use crate::parts::lists::{paged, section, title};
use crate::parts::{chat, time};
use crate::widgets::*;

pub(super) fn announcements() -> View {
    let field = create_node_ref();
    let input = text_box(String::new()).attr("aria-label", "Announcement").attr("placeholder", "Restarting at noon");
    let form = on_submit(move |client| {
        let field = field.get().unchecked_into::<HtmlInputElement>();
        client.submit(Call::post("announce", &Announcement { text: field.value() }).told(move |Announced { told }| {
            field.set_value("");
            format!("Told {}", count(told, "person", "people"))
        }));
    });
    let controls = (input.bool_attr("required", true).r#ref(field), Button::new("Announce").class("primary").submits());
    let help = hint("Everyone who is connected sees it at once, also in a match.");
    let form = form.class("composer").children(controls);
    (title("Announcements", ()), help, form, section("The lobby's chat", ()), chat::show(None)).into()
}

pub(super) fn audit() -> View {
    (title("Audit log", ()), paged(|lists| &lists.audit, deed, "Nothing has been done yet.")).into()
}

fn deed(AuditEntry { at, by, moderator, action, subject, detail, reason, .. }: AuditEntry) -> View {
    let action = sentence(action.replace('_', " "));
    let what = joined(&[action.trim_end_matches('.'), &subject.unwrap_or_default()]);
    let reason = reason.map_or_else(String::new, |reason| format!("Reason: {reason}"));
    let by = moderator.map_or(by, |nick| format!("moderator {nick}"));
    let about = two_lines(Message::new(what, joined(&[&detail.unwrap_or_default(), &reason])));
    row(about, hint(joined(&[&by, &time::date(at)])))
}

pub(super) fn backup() -> View {
    let is_busy = |client: &Client| client.is_backing_up;
    let label = text(move |client| Some(if is_busy(client) { "Making the copy…" } else { "Download a backup" }.into()));
    let button = Button::new(label).icon(Icon::Download).class("primary").disabled(flag(is_busy)).does(Client::back_up);
    let what = tags::p().children("One file holds every room, match, player and game. Matches go on while it is made.");
    let help = hint(
        "Keep it as private as the host itself. To go back to it, stop the host and run parlor-host restore. \
         With backup_every_hours in its config, the host also makes backups by itself.",
    );
    (title("Backup", ()), block("card stack", (what, help, button))).into()
}
