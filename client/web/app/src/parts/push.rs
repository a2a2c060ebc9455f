//! The places that `push.js` fills with its switch and its offer.

use crate::client::update_push;
use crate::widgets::*;

/// The class is `push`, or `push offer`.
pub(crate) fn place(class: &'static str) -> View {
    live(
        |client| Some(client.host()?.push_key.clone()),
        move |key: String| {
            update_push(&key, false);
            block(class, View::new())
        },
    )
}
