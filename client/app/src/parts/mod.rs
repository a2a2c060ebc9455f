//! Pieces that pages and dialogs are made of.

pub(crate) mod bots;
pub(crate) mod fields;
pub(crate) mod file_picker;
pub(crate) mod game_dialog;
pub(crate) mod invitations;
pub(crate) mod loading;
pub(crate) mod match_list;
pub(crate) mod moderation;
pub(crate) mod nick_form;
pub(crate) mod password_form;
pub(crate) mod player_name;
pub(crate) mod profile_dialog;
pub(crate) mod question;
pub(crate) mod seat_buttons;
pub(crate) mod sign_in;
