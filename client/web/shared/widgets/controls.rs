//! Buttons, links and the fields of forms. All are the browser's own elements.

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::rc::Rc;

use sycamore::prelude::{GlobalAttributes, GlobalProps, HtmlGlobalAttributes, ReadSignal, View};
use sycamore::web::events;
use sycamore::web::tags::{self, HtmlA, HtmlButton, HtmlInput};
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlElement, HtmlInputElement, HtmlSelectElement, MouseEvent};

use super::icon::Icon;
use super::marks::{block, hint};
use crate::client::{Client, change};
use crate::route::Route;

type Action = Rc<dyn Fn(&mut Client)>;
type Edit = Rc<dyn Fn(&mut Client, web_sys::EventTarget)>;

pub(crate) struct Button {
    element: HtmlButton,
    class: &'static str,
    icon: Option<Icon>,
    content: View,
}

impl Button {
    pub(crate) fn new(text: impl Into<View>) -> Self {
        Self { element: tags::button(), class: "", icon: None, content: tags::span().children(text).into() }
    }

    pub(crate) fn icon_only(icon: Icon, name: impl Into<Cow<'static, str>>) -> Self {
        let name = name.into();
        let element = tags::button().title(name.clone()).attr("aria-label", name);
        Self { element, class: "square", icon: Some(icon), content: View::new() }
    }

    pub(crate) fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// What assistive technology calls it, where its words alone would not tell it from others.
    pub(crate) fn named(self, name: impl Into<Cow<'static, str>>) -> Self {
        Self { element: self.element.attr("aria-label", name.into()), ..self }
    }

    /// `primary`, `quiet`, `danger`, or another class of the style sheet.
    pub(crate) fn class(self, class: &'static str) -> Self {
        Self { class, ..self }
    }

    pub(crate) fn disabled(self, is_disabled: ReadSignal<bool>) -> Self {
        Self { element: self.element.bool_attr("disabled", is_disabled), ..self }
    }

    pub(crate) fn does(self, act: impl Fn(&mut Client) + 'static) -> View {
        self.finish(Some(Rc::new(act)))
    }

    /// It submits the form that it is in.
    pub(crate) fn submits(self) -> View {
        self.finish(None)
    }

    fn finish(self, act: Option<Action>) -> View {
        let element = self.element.class(self.class).children((self.icon.map(View::from), self.content));
        let Some(act) = act else { return element.into() };
        let clicked = move |event: MouseEvent| {
            // After a click the keyboard is the game's again, or its Space would press this button.
            if let Some(button) = event.current_target().filter(|_| event.detail() > 0) {
                _ = button.unchecked_into::<HtmlElement>().blur();
            }
            let act = act.clone();
            change(move |client| act(client));
        };
        element.attr("type", "button").on(events::click, clicked).into()
    }
}

pub(crate) fn link(route: &Route, content: impl Into<View>) -> HtmlA {
    tags::a().attr("href", route.to_string()).children(content)
}

/// The label names the control, and its help describes it.
pub(crate) fn form_row(label: impl Into<View>, help: &str, control: impl Into<View>) -> View {
    let help = (!help.is_empty()).then(|| hint(help.to_owned()));
    block("form-row", (tags::label().children((tags::span().children(label), control.into())), help))
}

/// Calls `edit` with the field's text after each key.
pub(crate) fn typed(input: HtmlInput, edit: impl Fn(&mut Client, String) + 'static) -> HtmlInput {
    let edit =
        handler(Rc::new(move |client, target| edit(client, target.unchecked_into::<HtmlInputElement>().value())));
    input.on(events::input, edit)
}

pub(crate) fn text_box(value: String) -> HtmlInput {
    tags::input().attr("autocomplete", "off").attr("autocapitalize", "off").attr("dir", "auto").attr("value", value)
}

pub(crate) fn slider(range: RangeInclusive<i64>, value: i64, slid: impl Fn(&mut Client, i64) + 'static) -> HtmlInput {
    let input =
        tags::input().attr("type", "range").attr("min", range.start().to_string()).attr("max", range.end().to_string());
    typed(input.attr("value", value.to_string()), move |client, text| {
        text.parse().into_iter().for_each(|value| slid(client, value))
    })
}

pub(crate) fn switch(is_on: bool, switched: impl Fn(&mut Client, bool) + 'static) -> View {
    let edit =
        handler(Rc::new(move |client, target| switched(client, target.unchecked_into::<HtmlInputElement>().checked())));
    tags::input()
        .attr("type", "checkbox")
        .attr("role", "switch")
        .bool_attr("checked", is_on)
        .on(events::change, edit)
        .into()
}

pub(crate) fn drop_down<T: Clone + PartialEq + 'static>(
    name: impl Into<Cow<'static, str>>,
    choices: impl IntoIterator<Item = (T, String)>,
    chosen: &T,
    choose: impl Fn(&mut Client, T) + 'static,
) -> View {
    let (values, labels): (Vec<T>, _) = choices.into_iter().unzip();
    let place = values.iter().position(|value| value == chosen);
    let choose = move |client: &mut Client, target: web_sys::EventTarget| {
        let place = target.unchecked_into::<HtmlSelectElement>().selected_index();
        values.get(place as usize).into_iter().for_each(|value| choose(client, value.clone()));
    };
    select(name.into(), labels, place, Rc::new(choose))
}

fn select(name: Cow<'static, str>, labels: Vec<String>, chosen: Option<usize>, choose: Edit) -> View {
    let option = |(place, label)| tags::option().bool_attr("selected", Some(place) == chosen).children(label).into();
    let options: Vec<View> = labels.into_iter().enumerate().map(option).collect();
    tags::select().attr("aria-label", name).children(options).on(events::change, handler(choose)).into()
}

fn handler(edit: Edit) -> impl FnMut(Event) + 'static {
    move |event| {
        let Some(target) = event.target() else { return };
        let edit = edit.clone();
        change(move |client| edit(client, target));
    }
}
