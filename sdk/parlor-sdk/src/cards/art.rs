//! Draws the cards.

use super::{BACK, Card};
use crate::Asset;

/// The pictures of all cards, and of their back.
pub fn assets() -> Vec<Asset> {
    let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 140"><rect width="100" height="140" fill="white"/></svg>"#;
    Card::all().map(Card::asset).chain([BACK.into()]).map(|name| Asset::svg(name, 200, 280, svg)).collect()
}
