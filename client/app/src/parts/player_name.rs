//! A player's name, with their rating or their bot's level beside it. A person's name opens their profile.

use egui::{RichText, Ui};
use parlor_model::{Manifest, RatingChange};
use parlor_protocol::PlayerInfo;
use parlor_view::Palette;

use crate::current_host::CurrentHost;
use crate::{widgets, words};

/// `change` is what the match on show did to their rating. Tells whether their profile was asked for.
pub(crate) fn show(
    ui: &mut Ui,
    host: &CurrentHost,
    player: &PlayerInfo,
    manifest: &Manifest,
    change: Option<RatingChange>,
) -> bool {
    let palette = Palette::of(ui);
    let note = |ui: &mut Ui, text: &str, color| _ = ui.label(RichText::new(text).size(13.0).color(color));
    // A stand-in's result is that of the person who left.
    if player.bot && change.is_none() {
        ui.label(widgets::strong(player.nick.as_str(), 14.0));
        words::bot_note(player, manifest).into_iter().for_each(|text| note(ui, text, palette.muted));
        return false;
    }
    let clicked = widgets::profile_link(ui, &player.nick);
    match (change, host.ratings.rating(&player.nick, manifest)) {
        (Some(change), _) => note(
            ui,
            &words::rating_change(change),
            if change.after < change.before { palette.bad } else { palette.good },
        ),
        (None, Some(rating)) => note(ui, &rating, palette.muted),
        (None, None) => {}
    }
    clicked
}
