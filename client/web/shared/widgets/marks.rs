//! Text and layout that take no input.

use std::borrow::Cow;

use parlor_client_core::badges::{Badge, Tone};
use parlor_client_core::words::{self, Message};
use parlor_model::Nick;
use sycamore::prelude::{GlobalAttributes, GlobalProps, HtmlGlobalAttributes, View};
use sycamore::web::tags;

use super::icon::Icon;

pub(crate) fn block(class: &'static str, children: impl Into<View>) -> View {
    tags::div().class(class).children(children).into()
}

pub(crate) fn heading(text: impl Into<View>) -> View {
    tags::h2().children(text).into()
}

pub(crate) fn hint(text: impl Into<View>) -> View {
    tags::p().class("hint").children(text).into()
}

/// The style sheet shows `empty` while there is no row.
pub(crate) fn list(rows: View, empty: impl Into<View>) -> View {
    block("card", (tags::ul().class("list").children(rows), tags::p().class("hint empty").children(empty)))
}

pub(crate) fn row(start: impl Into<View>, end: impl Into<View>) -> View {
    tags::li().class("row").children((block("start", start), block("end", end))).into()
}

pub(crate) fn two_lines(Message { title, detail }: Message) -> View {
    block("two-lines", (tags::strong().children(title), (!detail.is_empty()).then(|| hint(detail))))
}

/// It stands in the middle of whatever it is put in.
pub(crate) fn message(Message { title, detail }: Message, below: impl Into<View>) -> View {
    let text = tags::div().attr("role", "status").children((heading(title), hint(detail)));
    block("message", (text, below.into()))
}

pub(crate) fn badge(Badge { text, tone }: Badge) -> View {
    let class = match tone {
        Tone::Plain => "badge",
        Tone::Muted => "badge muted",
        Tone::Accent => "badge accent",
        Tone::Good => "badge good",
        Tone::Warning => "badge warning",
    };
    tags::span().class(class).children(text).into()
}

pub(crate) fn logo() -> View {
    tags::span().class("logo").into()
}

pub(crate) fn avatar(nick: &Nick, bot: bool) -> View {
    let face = if bot { Icon::Bot.into() } else { View::from(words::initial(nick)) };
    let class = if bot { "avatar".into() } else { format!("avatar {}", hue_class(nick)) };
    tags::span().class(class).attr("aria-hidden", "true").children(face).into()
}

/// It keeps right-to-left nicks from reordering the text around them.
pub(crate) fn name(nick: &Nick, is_colored: bool) -> View {
    let class: Cow<str> = if is_colored { format!("name {}", hue_class(nick)).into() } else { "name".into() };
    tags::bdi().class(class).children(nick.to_string()).into()
}

/// The page's policy allows no style attribute.
fn hue_class(nick: &Nick) -> String {
    format!("hue-{}", (words::hue(nick) * 13.0).round() as u8)
}
