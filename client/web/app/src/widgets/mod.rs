//! The pieces that pages are made of. The style sheets in `static` have their looks.

mod controls;
mod icon;
mod keyboard;
mod live;
mod marks;

pub(crate) use sycamore::prelude::{GlobalAttributes, GlobalProps, HtmlGlobalAttributes, View};
pub(crate) use sycamore::web::{events, tags};

pub(crate) use self::controls::{Button, drop_down, form_row, link, slider, switch, text_box, typed};
pub(crate) use self::icon::Icon;
pub(crate) use self::keyboard::on_key_down;
pub(crate) use self::live::{each, flag, live, shown_if, text, text_value};
pub(crate) use self::marks::{avatar, badge, block, heading, hint, list, logo, message, name, row, two_lines};
