//! Who is here and what they say, in the lobby or in a room.

use parlor_client_core::words::{chat_too_long, sentence};
use parlor_client_core::{ChatEntry, ChatEvent, Person};
use parlor_model::{ChatText, Nick, TextError};
use parlor_protocol::ClientMessage;
use parlor_words::say;
use sycamore::prelude::{NodeRef, create_node_ref};
use sycamore::web::queue_microtask;
use wasm_bindgen::JsCast;
use web_sys::{HtmlInputElement, KeyboardEvent, SubmitEvent};

use super::players;
use crate::client::{Client, change, peek};
use crate::widgets::*;

/// It holds a name's place in a sentence.
const NAME_MARK: char = '\t';

pub(crate) fn toggle() -> View {
    let unread = |client: &Client| {
        let count = client.host()?.unread_lines(&client.profile.settings);
        (count > 0).then_some(count.min(99))
    };
    let count = live(unread, |count| tags::span().class("count").attr("aria-hidden", "true").children(count));
    let name = text(move |client| Some(unread(client).map_or(say!("chat").into(), |count| say!("chat-unread", count))));
    let content = (Icon::Chat, tags::span().class("unseen").children(name), count);
    Button::new(content).class("square chat-toggle").does(|client| client.is_chat_open ^= true)
}

pub(crate) fn panel() -> View {
    let people = |client: &Client| Some(client.host()?.people(&client.profile.settings));
    let close = Button::icon_only(Icon::Close, say!("chat-close")).class("square chat-toggle");
    let title = heading(text(move |client| Some(people(client)?.0)));
    let top = block("row", (block("start", title), close.does(|client| client.is_chat_open = false)));
    let heard = |client: &Client| {
        let host = client.host()?;
        let entries = host.chat.entries().iter().filter(|entry| !client.profile.settings.is_muted(&entry.nick));
        Some(entries.map(|entry| (entry.clone(), host.line_action(entry))).collect())
    };
    // Its one child hangs from the bottom, so the browser itself keeps the newest line in view.
    let lines =
        tags::div().class("lines").attr("role", "log").attr("aria-label", say!("chat-messages")).attr("tabindex", "0");
    let lines = lines.children(block("", each(heard, entry)));
    let people = tags::ul().class("people").children(each(move |client| Some(people(client)?.1), person));
    // The style sheet hides the field that comes before this, so that a draft is kept.
    let silence = live(|client| client.host()?.silence(), |why: String| block("silence", hint(why)));
    let class = text_value(|client| Some(if client.is_chat_open { "chat open" } else { "chat" }.into()));
    tags::aside()
        .class(move || class.get_clone())
        .attr("aria-label", say!("chat"))
        .children((top, people, lines, composer(), silence))
        .into()
}

fn person(Person { nick, bot, note, is_muted }: Person) -> View {
    let start = (avatar(&nick, bot), players::profile_button(&nick, bot));
    let mute = is_muted.map(|is_muted| {
        let (icon, name) = if is_muted {
            (Icon::Muted, say!("people-unmute", nick))
        } else {
            (Icon::Sound, say!("people-mute", nick))
        };
        let button = Button::icon_only(icon, name);
        button.does(move |client| client.profile.settings.set_muted(&nick, !is_muted))
    });
    row(start, (hint(note), mute))
}

fn entry((ChatEntry { id, nick, event, at }, action): (ChatEntry, Option<String>)) -> View {
    let speaker = nick.clone();
    let open = move |client: &mut Client| client.open_moderation(&speaker, Some(id));
    let action = action.map(|name| Button::new("").class("plain more").named(name).does(open));
    let time = at.map_or(say!("chat-earlier").into(), |at| {
        let date = js_sys::Date::new(&(at as f64 * 1000.0).into());
        format!("{:02}:{:02}", date.get_hours(), date.get_minutes())
    });
    let time = View::from(tags::time().children(time));
    match event {
        ChatEvent::Line(line) => {
            tags::p().children((action, time, name(&nick, true), " ", tags::bdi().children(line))).into()
        }
        ChatEvent::Came => about(&nick, say!("chat-came", nick = NAME_MARK)),
        ChatEvent::Left => about(&nick, say!("chat-left", nick = NAME_MARK)),
    }
}

/// The name has an element of its own, so that a right-to-left one leaves the sentence in its order.
fn about(nick: &Nick, sentence: String) -> View {
    let (before, after) = sentence.split_once(NAME_MARK).unwrap_or_default();
    hint((before.to_owned(), name(nick, false), after.to_owned()))
}

fn composer() -> View {
    let field = create_node_ref();
    let input = text_box(String::new()).attr("aria-label", say!("chat-message")).attr("placeholder", say!("chat-hint"));
    let input = input.attr("autocapitalize", "sentences").attr("enterkeyhint", "send").r#ref(field);
    let input = input.on(events::input, move |_| element(field).set_custom_validity(""));
    let submitted = move |event: SubmitEvent| {
        event.prevent_default();
        say(&element(field));
    };
    on_key_down(Box::new(move |event| hear_key(event, element(field))));
    tags::form()
        .class("composer")
        .on(events::submit, submitted)
        .children((input, Button::new(say!("chat-send")).submits()))
        .into()
}

fn element(field: NodeRef) -> HtmlInputElement {
    field.get().unchecked_into()
}

fn say(field: &HtmlInputElement) {
    let text = field.value();
    match ChatText::new(text.clone()) {
        Ok(_) => change(|client| client.send(ClientMessage::Chat { text })),
        Err(TextError::TooLong(..)) => {
            field.set_custom_validity(&sentence(chat_too_long()));
            field.report_validity();
            return;
        }
        Err(_) => {}
    }
    field.set_value("");
    // In a live match the keyboard goes back to the game.
    if peek(|client| client.host().is_some_and(|host| host.is_playing_live())) {
        close(field);
    }
}

fn close(field: &HtmlInputElement) {
    _ = field.blur();
    change(|client| client.is_chat_open = false);
}

fn hear_key(event: &KeyboardEvent, field: HtmlInputElement) {
    match event.key().as_str() {
        "F2" => {
            event.prevent_default();
            change(|client| client.is_chat_open = true);
            queue_microtask(move || _ = field.focus());
        }
        "Escape" if !event.is_composing() => close(&field),
        _ => {}
    }
}
