//! The pieces that pages are made of. The style sheets in `app/static` have their looks.
//!
//! The player's client and the console each compile this folder as a module, against a `Client`, a `Dialog` and a
//! `Route` of their own. As a crate it would be generic over those, and every closure would have to name its type.

mod controls;
mod icon;
mod keyboard;
mod live;
mod marks;
mod modal;
mod notices;
mod sharing;

pub(crate) use sycamore::prelude::{GlobalAttributes, GlobalProps, HtmlGlobalAttributes, View};
pub(crate) use sycamore::web::{events, tags};

pub(crate) use self::controls::{Button, drop_down, form_row, link, slider, switch, text_box, typed};
pub(crate) use self::icon::Icon;
pub(crate) use self::keyboard::on_key_down;
pub(crate) use self::live::{each, flag, live, shown_if, text, text_value};
pub(crate) use self::marks::{avatar, badge, block, heading, hint, list, logo, message, name, row, two_lines};
pub(crate) use self::modal::modal;
pub(crate) use self::notices::notices;
pub(crate) use self::sharing::{qr_code, sharing};
