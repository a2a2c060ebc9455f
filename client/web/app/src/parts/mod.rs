//! What several pages have in common.

pub(crate) mod bars;
pub(crate) mod chat;
pub(crate) mod correspondence;
pub(crate) mod cover;
pub(crate) mod devices;
pub(crate) mod dialogs;
pub(crate) mod fields;
mod game_dialog;
pub(crate) mod invitation;
pub(crate) mod keys;
pub(crate) mod match_controls;
pub(crate) mod match_list;
mod moderation;
pub(crate) mod nick_form;
pub(crate) mod notices;
pub(crate) mod password_form;
pub(crate) mod players;
pub(crate) mod push;
pub(crate) mod screen;
pub(crate) mod sign_in;
