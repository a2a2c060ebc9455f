//! Makes the files of a module that the browser client asks a host for.

use std::collections::BTreeSet;
use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use parlor_model::views::View;
use parlor_model::{BrowserFile, Fault, FaultKind};

use crate::{Asset, AssetKind, LoadError, Module, compile};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BrowserError {
    #[error("this game cannot be made to run in a browser: {0}")]
    Screen(#[from] LoadError),
    #[error("this game's cover cannot be drawn: {}", .0.for_players(""))]
    Cover(#[from] Fault),
}

impl BrowserError {
    /// Whether the machine may be the cause, so that another try may succeed.
    pub fn may_pass(&self) -> bool {
        matches!(
            self,
            Self::Screen(LoadError::Shortage(_) | LoadError::CompilerStopped(_))
                | Self::Cover(Fault { kind: FaultKind::Shortage, .. })
        )
    }
}

pub(crate) fn make(kind: BrowserFile, module: &Module, file: &[u8]) -> Result<Vec<u8>, BrowserError> {
    let plain = match kind {
        BrowserFile::Screen => {
            let mut parts = Vec::new();
            compile::add_part(&mut parts, &serde_json::to_vec(module.manifest()).expect("a manifest is JSON"));
            compile::add_part(&mut parts, &postcard::to_allocvec(&drawings(module)?).expect("it has a length"));
            parts.extend(compile::transpile(file)?);
            parts
        }
        BrowserFile::Cover => postcard::to_allocvec(&cover(module)?).expect("all its lists have a length"),
    };
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    Ok(gzip.write_all(&plain).and_then(|()| gzip.finish()).expect("writing to memory does not fail"))
}

/// A browser draws only these, which were inspected. A module could give its worker others, that take for ever to draw.
fn drawings(module: &Module) -> Result<Vec<Asset>, LoadError> {
    match module.assets() {
        Ok(assets) => Ok(assets.into_iter().filter(Asset::is_drawing).collect()),
        Err(Fault { kind: FaultKind::Shortage, cause }) => Err(LoadError::Shortage(cause)),
        // The browser meets the same fault, and reports it.
        Err(_) => Ok(Vec::new()),
    }
}

fn cover(module: &Module) -> Result<Option<(View, Vec<Asset>)>, Fault> {
    let Some(view) = module.cover()? else { return Ok(None) };
    let named: BTreeSet<&String> = view.images().map(|image| &image.asset).collect();
    let mut images = if named.is_empty() { Vec::new() } else { module.assets()? };
    let sheet = |asset: &Asset| match &asset.kind {
        AssetKind::Sprite(sprite) if named.contains(&asset.name) => Some(sprite.sheet.clone()),
        _ => None,
    };
    let sheets: BTreeSet<String> = images.iter().filter_map(sheet).collect();
    images.retain(|asset| asset.is_image() && (named.contains(&asset.name) || sheets.contains(&asset.name)));
    Ok(Some((view, images)))
}
