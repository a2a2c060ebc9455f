//! The lines that players have reported, each among those around it.

use parlor_admin::{CloseReport, Report};
use parlor_client_core::words::{Message, joined};

use crate::client::Call;
use crate::parts::form::{Field, Form};
use crate::parts::lists::{paged, title};
use crate::parts::{acts, chat, time};
use crate::widgets::*;

const NOTE: Field = Field::optional("Note", "").help("It goes into the audit log.");

pub(super) fn show() -> View {
    (title("Reports", ()), paged(|lists| &lists.reports, report, "No report is open.")).into()
}

fn report(Report { id, at, reporter, reason, room, line, lines, author }: Report) -> View {
    let place = room.map_or_else(|| "In the lobby".into(), |code| format!("In room {code}"));
    let reported = lines.iter().find(|it| it.id == line).cloned();
    let renamed = author.as_ref().filter(|&now| reported.as_ref().is_some_and(|line| line.nick != *now));
    let renamed = renamed.map_or_else(String::new, |now| format!("its author is now {now}"));
    let title = reason.map_or_else(|| format!("{reporter} reports a line"), |reason| format!("{reporter}: {reason}"));
    let about = two_lines(Message::new(title, joined(&[&place, &time::date(at), &renamed])));
    let context = Vec::from_iter(lines.iter().map(|it| {
        let mark = (it.id == line).then(|| View::from(tags::span().class("unseen").children("Reported:")));
        block(if it.id == line { "said reported" } else { "said" }, (mark, chat::words(it)))
    }));
    let delete =
        reported.map(|line| Button::new("Delete the line").does(move |client| chat::delete(client, room, &line)));
    let measures = author
        .map(|nick| acts::Whom::from(&nick))
        .map(|whom| View::from((acts::button("Mute", acts::mute, &whom), acts::button("Ban", acts::ban, &whom))));
    let close = Button::new("Close the report").class("primary").does(move |client| {
        let form = Form::new("Close this report?", "It is deleted, with its copy of the chat.", "Close the report");
        let close = move |reason| Call::post("reports/close", &CloseReport { id, reason });
        form.fields(&[NOTE]).open(client, move |filled| close(filled.get(NOTE)));
    });
    tags::li().class("stack case").children((about, block("", context), block("end", (delete, measures, close)))).into()
}
