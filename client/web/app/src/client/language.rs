//! The page's language. `start.js` chooses it and fetches its table, while this module is still on its way.

use parlor_words::Language;
use sycamore::web::window;
use wasm_bindgen::prelude::wasm_bindgen;

use super::Client;

#[wasm_bindgen]
extern "C" {
    /// The tag for games, a space, and the table.
    #[wasm_bindgen(js_name = chosenWords)]
    fn chosen_words() -> String;
}

pub(crate) fn speak() {
    let (tag, table) = chosen_words().leak().split_once(' ').unwrap_or_default();
    Language::new(tag, table).speak();
}

impl Client {
    /// The page loads again, unless that would lose this choice along with all else.
    pub(crate) fn choose_language(&mut self, tag: Option<String>) {
        self.profile.settings.language = tag;
        self.profile.save(&mut self.notices);
        if !self.profile.has_complained {
            _ = window().location().reload();
        }
    }
}
