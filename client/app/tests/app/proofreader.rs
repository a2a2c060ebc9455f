//! Reads a window for words that are not the catalogue's, and for text that does not fit.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use egui::epaint::ClippedShape;
use egui::{Rect, Shape, vec2};
use egui_kittest::kittest::Queryable;
use parlor_sandbox::Sandbox;
use parlor_words::{LANGUAGES, TABLES, say};
use serde_json::Value;

use crate::window::{CODE_CACHE, Window};

/// The players, the host, the system and the screen of the game `relay`.
const OTHERS_WORDS: &str = "Ann Bo Linux Windows macOS Parlor relayed Send End";

/// Every text of the games' manifests, the longest first.
static GAMES_TEXTS: LazyLock<Vec<String>> = LazyLock::new(|| {
    fn texts(value: &Value) -> Vec<String> {
        match value {
            Value::String(text) if text.starts_with(char::is_uppercase) => vec![text.clone()],
            Value::Array(items) => items.iter().flat_map(texts).collect(),
            Value::Object(fields) => fields.values().flat_map(texts).collect(),
            _ => Vec::new(),
        }
    }
    let sandbox = Sandbox::new(Some(&CODE_CACHE)).expect("a sandbox");
    let of_game = |file: &&[u8]| texts(&serde_json::json!(sandbox.load(file).expect("a valid module").manifest()));
    let mut all = Vec::from_iter(parlor_games::ALL.iter().chain([&parlor_test_modules::RELAY]).flat_map(of_game));
    all.sort_by_key(|text| std::cmp::Reverse(text.len()));
    all
});

pub(crate) struct Proofreader<'a> {
    window: &'a Window,
    language: &'a str,
    vocabulary: BTreeSet<String>,
    /// Whether a screen is shown whose words are not known.
    pub(crate) is_in_game: bool,
    pub(crate) faults: Vec<String>,
}

impl<'a> Proofreader<'a> {
    pub(crate) fn new(window: &'a Window, language: &'a str) -> Self {
        let table = TABLES[LANGUAGES.iter().position(|(tag, _)| *tag == language).expect("a known language")];
        let known = table.split(char::is_control).chain([OTHERS_WORDS]);
        Self { window, language, vocabulary: known.flat_map(words).collect(), is_in_game: false, faults: Vec::new() }
    }

    #[track_caller]
    pub(crate) fn opens(&mut self, control: &str, landmark: &str) {
        self.window.click(control);
        self.sees(landmark);
    }

    /// Reads the page that has this label: as it is, and in a window so tall that nothing is scrolled away.
    #[track_caller]
    pub(crate) fn sees(&mut self, landmark: &str) {
        self.window.sees(landmark);
        let size = self.window.harness().ctx.content_rect().size();
        for height in [2400.0, size.y] {
            // A notice lies over the page.
            self.window.harness().query_all_by_label(say!("button-dismiss")).for_each(|it| it.click_accesskit());
            self.window.harness().set_size(vec2(size.x, height));
            (0..3).for_each(|_| self.window.step());
            let mut faults = misfits(&self.window.harness().output().shapes, size.x, |text| self.is_own(text));
            faults.extend(self.window.labels().into_iter().filter_map(|label| self.stray_word(&label)));
            for fault in faults {
                if !self.faults.iter().any(|known| known.ends_with(&fault)) {
                    self.faults.push(format!("{}, by {landmark:?}: {fault}", self.language));
                }
            }
        }
    }

    /// A game's texts, a cover's and a path may be cut short.
    fn is_own(&self, text: &str) -> bool {
        let (own, others): (Vec<_>, Vec<_>) = words(text).partition(|word| self.vocabulary.contains(word));
        let is_screens = self.is_in_game && !others.is_empty();
        !own.is_empty() && !is_screens && !GAMES_TEXTS.iter().any(|known| known == text)
    }

    fn stray_word(&self, label: &str) -> Option<String> {
        let is_known = |word: &String| self.vocabulary.contains(word);
        words(label).find(|word| !self.is_in_game && !is_known(word))?;
        let rest = GAMES_TEXTS.iter().fold(label.to_owned(), |rest, text| rest.replace(text, " "));
        words(&rest).find(|word| !is_known(word)).map(|word| format!("{word:?} in {label:?} is not in the catalogue"))
    }
}

/// In small letters, and without codes, links and paths.
fn words(text: &str) -> impl Iterator<Item = String> {
    let plain = text.split(' ').filter(|part| !part.contains(['/', '\\']) && *part != part.to_uppercase());
    plain.flat_map(|part| part.split(|it: char| !it.is_alphabetic())).filter(|it| it.len() > 1).map(str::to_lowercase)
}

/// The texts that are cut short, leave the window or the box that they start in, or lie on another.
fn misfits(shapes: &[ClippedShape], width: f32, is_own: impl Fn(&str) -> bool) -> Vec<String> {
    fn flatten(shape: &Shape, clip: Rect) -> Vec<(&Shape, Rect)> {
        match shape {
            Shape::Vec(shapes) => shapes.iter().flat_map(|shape| flatten(shape, clip)).collect(),
            shape => vec![(shape, clip)],
        }
    }
    let (mut faults, mut boxes, mut texts) = (Vec::new(), Vec::<Rect>::new(), Vec::<(&str, Rect)>::new());
    for (shape, clip) in shapes.iter().flat_map(|it| flatten(&it.shape, it.clip_rect)) {
        match shape {
            // A dialog's backdrop hides all that is before it.
            Shape::Rect(shape)
                if shape.rect.top() <= 0.0 && shape.rect.width() >= width && shape.rect.height() > 400.0 =>
            {
                (boxes, texts) = Default::default();
            }
            Shape::Rect(shape) if shape.fill.a() > 0 => boxes.push(shape.rect.intersect(clip)),
            Shape::Text(shape) => {
                let (text, whole) = (shape.galley.text(), shape.visual_bounding_rect().shrink(1.0));
                let shown = whole.intersect(clip);
                let is_scrolled_away = shown.top() >= shown.bottom();
                if is_scrolled_away || !is_own(text) {
                    continue;
                }
                let is_left_by = |frame: &Rect| {
                    frame.intersects(shown)
                        && !frame.x_range().contains(whole.left()) | !frame.x_range().contains(whole.right())
                };
                if shape.galley.elided {
                    faults.push(format!("{text:?} is cut short"));
                } else if whole.left() < clip.left().max(0.0) || whole.right() > clip.right().min(width) {
                    faults.push(format!("{text:?} is clipped"));
                } else if boxes.iter().any(is_left_by) {
                    faults.push(format!("{text:?} crosses the edge of a box"));
                }
                faults.extend(
                    texts
                        .iter()
                        .find(|it| it.1.intersects(shown))
                        .map(|(under, _)| format!("{text:?} lies on {under:?}")),
                );
                texts.push((text, shown));
            }
            _ => {}
        }
    }
    faults
}
