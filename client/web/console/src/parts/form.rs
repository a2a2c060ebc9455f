//! The dialog that asks before a change, and for what the change needs.

use std::cell::RefCell;
use std::rc::Rc;

use web_sys::SubmitEvent;

use crate::client::{Call, Client, change};
use crate::widgets::*;

/// A text box or a switch. Its label is its name in [`Filled`].
#[derive(Clone, Copy)]
pub(crate) struct Field {
    label: &'static str,
    help: &'static str,
    kind: Kind,
}

#[derive(Clone, Copy)]
enum Kind {
    Needed,
    /// With what it means to leave it empty.
    Optional(&'static str),
    Number(&'static str),
    Switch,
}

impl Field {
    pub(crate) const fn needed(label: &'static str) -> Self {
        Self { label, help: "", kind: Kind::Needed }
    }

    pub(crate) const fn optional(label: &'static str, otherwise: &'static str) -> Self {
        Self { label, help: "", kind: Kind::Optional(otherwise) }
    }

    pub(crate) const fn number(label: &'static str, otherwise: &'static str) -> Self {
        Self { label, help: "", kind: Kind::Number(otherwise) }
    }

    pub(crate) const fn switch(label: &'static str) -> Self {
        Self { label, help: "", kind: Kind::Switch }
    }

    pub(crate) const fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    fn show(self, filled: Filled) -> View {
        let input = text_box(String::new());
        let input = match self.kind {
            Kind::Needed => input.bool_attr("required", true),
            Kind::Optional(otherwise) => input.attr("placeholder", otherwise),
            Kind::Number(otherwise) => {
                let digits = input.attr("inputmode", "numeric").attr("pattern", "[0-9]{1,9}").title("A whole number");
                digits.attr("placeholder", otherwise)
            }
            Kind::Switch => {
                let switched = move |_: &mut Client, is_on| filled.set(self, if is_on { "on" } else { "" });
                return form_row(self.label, self.help, switch(false, switched));
            }
        };
        form_row(self.label, self.help, typed(input, move |_, text| filled.set(self, text.trim())))
    }
}

/// What the admin has entered.
#[derive(Clone, Default)]
pub(crate) struct Filled(Rc<RefCell<Vec<(&'static str, String)>>>);

impl Filled {
    /// None if it is empty, or off.
    pub(crate) fn get(&self, field: Field) -> Option<String> {
        self.0.borrow().iter().find(|(label, text)| *label == field.label && !text.is_empty()).map(|it| it.1.clone())
    }

    pub(crate) fn text(&self, field: Field) -> String {
        self.get(field).unwrap_or_default()
    }

    fn set(&self, field: Field, text: &str) {
        self.0.borrow_mut().retain(|(label, _)| *label != field.label);
        self.0.borrow_mut().push((field.label, text.into()));
    }
}

pub(crate) struct Form {
    title: String,
    text: String,
    fields: Vec<Field>,
    yes: &'static str,
    class: &'static str,
}

impl Form {
    pub(crate) fn new(title: impl Into<String>, text: impl Into<String>, yes: &'static str) -> Self {
        Self { title: title.into(), text: text.into(), fields: Vec::new(), yes, class: "primary" }
    }

    pub(crate) fn fields(self, fields: &[Field]) -> Self {
        Self { fields: fields.into(), ..self }
    }

    pub(crate) fn grave(self) -> Self {
        Self { class: "danger", ..self }
    }

    pub(crate) fn open(self, client: &mut Client, call: impl Fn(&Filled) -> Call + 'static) {
        self.open_with(client, Rc::new(call), Rc::new(|_| Default::default()));
    }

    /// `more` makes what comes below the fields, and a further button.
    pub(crate) fn open_with(
        self,
        client: &mut Client,
        call: Rc<dyn Fn(&Filled) -> Call>,
        more: Rc<dyn Fn(Filled) -> (View, View)>,
    ) {
        client.open(self.title.clone(), move || {
            let filled = Filled::default();
            let fields: Vec<View> = self.fields.iter().map(|field| field.show(filled.clone())).collect();
            let (below, other) = more(filled.clone());
            let waiting = shown_if(is_waiting, || hint("Waiting for the host…"));
            let body = block("body", (tags::p().children(self.text.clone()), fields, below, waiting, fault()));
            let no = Button::new("Cancel").does(|client| client.dialog = None);
            let yes = Button::new(self.yes).class(self.class).disabled(flag(is_waiting)).submits();
            let call = call.clone();
            let form = on_submit(move |client| client.submit(call(&filled)));
            form.children((body, block("buttons", (no, other, yes)))).into()
        });
    }
}

pub(crate) fn is_waiting(client: &Client) -> bool {
    client.dialog.as_ref().is_some_and(|dialog| dialog.is_waiting)
}

/// Why the host has refused what the open dialog asked for.
pub(crate) fn fault() -> View {
    let fault = |client: &Client| Some(client.dialog.as_ref()?.fault.clone()).filter(|fault| !fault.is_empty());
    live(fault, |fault| tags::p().class("fault").attr("role", "alert").children(fault))
}

pub(crate) fn on_submit(act: impl Fn(&mut Client) + 'static) -> tags::HtmlForm {
    let act = Rc::new(act);
    tags::form().on(events::submit, move |event: SubmitEvent| {
        event.prevent_default();
        let act = act.clone();
        change(move |client| act(client));
    })
}
