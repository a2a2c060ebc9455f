//! Who is here and what they say, in the lobby or in a room.

use parlor_client_core::{ChatEntry, ChatEvent, Person};
use parlor_model::{ChatText, TextError};
use parlor_protocol::ClientMessage;
use sycamore::prelude::{NodeRef, create_node_ref};
use sycamore::web::queue_microtask;
use wasm_bindgen::JsCast;
use web_sys::{HtmlInputElement, KeyboardEvent, SubmitEvent};

use super::players;
use crate::client::{Client, change, peek};
use crate::widgets::*;

pub(crate) fn toggle() -> View {
    let unread = |client: &Client| {
        let count = client.host()?.unread_lines(&client.profile.settings);
        (count > 0).then_some(count)
    };
    let count = live(unread, |count| {
        tags::span().class("count").children((count.min(99), tags::span().class("unseen").children(" unread")))
    });
    let content = (Icon::Chat, tags::span().class("unseen").children("Chat"), count);
    Button::new(content).class("square chat-toggle").does(|client| client.is_chat_open ^= true)
}

pub(crate) fn panel() -> View {
    let people = |client: &Client| Some(client.host()?.people(&client.profile.settings));
    let close = Button::icon_only(Icon::Close, "Close the chat").class("square chat-toggle");
    let title = heading(text(move |client| Some(people(client)?.0)));
    let top = block("row", (block("start", title), close.does(|client| client.is_chat_open = false)));
    let heard = |client: &Client| {
        let host = client.host()?;
        let entries = host.chat.entries().iter().filter(|entry| !client.profile.settings.is_muted(&entry.nick));
        Some(entries.map(|entry| (entry.clone(), host.line_action(entry))).collect())
    };
    // Its one child hangs from the bottom, so the browser itself keeps the newest line in view.
    let lines =
        tags::div().class("lines").attr("role", "log").attr("aria-label", "Chat messages").attr("tabindex", "0");
    let lines = lines.children(block("", each(heard, entry)));
    let people = tags::ul().class("people").children(each(move |client| Some(people(client)?.1), person));
    // The style sheet hides the field that comes before this, so that a draft is kept.
    let silence = live(|client| client.host()?.silence(), |why: String| block("silence", hint(why)));
    let class = text_value(|client| Some(if client.is_chat_open { "chat open" } else { "chat" }.into()));
    tags::aside()
        .class(move || class.get_clone())
        .attr("aria-label", "Chat")
        .children((top, people, lines, composer(), silence))
        .into()
}

fn person(Person { nick, bot, note, is_muted }: Person) -> View {
    let start = (avatar(&nick, bot), players::profile_button(&nick, bot));
    let mute = is_muted.map(|is_muted| {
        let (icon, verb) = if is_muted { (Icon::Muted, "Unmute") } else { (Icon::Sound, "Mute") };
        let button = Button::icon_only(icon, format!("{verb} {nick}"));
        button.does(move |client| client.profile.settings.set_muted(&nick, !is_muted))
    });
    row(start, (hint(note), mute))
}

fn entry((ChatEntry { id, nick, event, at }, action): (ChatEntry, Option<String>)) -> View {
    let speaker = nick.clone();
    let open = move |client: &mut Client| client.open_moderation(&speaker, Some(id));
    let action = action.map(|name| Button::new("").class("plain more").named(name).does(open));
    let time = at.map_or("Earlier".into(), |at| {
        let date = js_sys::Date::new(&(at as f64 * 1000.0).into());
        format!("{:02}:{:02}", date.get_hours(), date.get_minutes())
    });
    let time = View::from(tags::time().children(time));
    match event {
        ChatEvent::Line(line) => {
            tags::p().children((action, time, name(&nick, true), " ", tags::bdi().children(line))).into()
        }
        ChatEvent::Came => hint((name(&nick, false), " came in")),
        ChatEvent::Left => hint((name(&nick, false), " left")),
    }
}

fn composer() -> View {
    let field = create_node_ref();
    let input = text_box(String::new()).attr("aria-label", "Chat message").attr("placeholder", "Say something");
    let input = input.attr("autocapitalize", "sentences").attr("enterkeyhint", "send").r#ref(field);
    let input = input.on(events::input, move |_| element(field).set_custom_validity(""));
    let submitted = move |event: SubmitEvent| {
        event.prevent_default();
        say(&element(field));
    };
    on_key_down(Box::new(move |event| hear_key(event, element(field))));
    tags::form().class("composer").on(events::submit, submitted).children((input, Button::new("Send").submits())).into()
}

fn element(field: NodeRef) -> HtmlInputElement {
    field.get().unchecked_into()
}

fn say(field: &HtmlInputElement) {
    let text = field.value();
    match ChatText::new(text.clone()) {
        Ok(_) => change(|client| client.send(ClientMessage::Chat { text })),
        Err(error @ TextError::TooLong(..)) => {
            field.set_custom_validity(&parlor_client_core::words::sentence(error));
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
