//! The picture. Colour never carries a meaning alone: there is always a shape, a mark or a word as well.

mod animations;
mod arena;
mod cat;
mod cover;
mod gallery;
mod layout;
mod own;
mod panels;
mod results;
mod rival;
mod theme;
mod well;

use parlor_sdk::view::View;

pub(crate) use self::cover::cover;
use super::{Context, TetrisScreen};

pub(super) fn view(screen: &TetrisScreen, context: &Context) -> View {
    let view = match (&screen.results, screen.player(context)) {
        (Some(results), _) => results::view(results, screen, context),
        (None, Some((me, board))) => arena::view(me, board, screen, context),
        (None, None) => gallery::view(screen, context),
    };
    view.background(theme::BACKGROUND)
}
