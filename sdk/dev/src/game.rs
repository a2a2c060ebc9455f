//! A module that is loaded, with its assets.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;
use parlor_sandbox::{Asset, AssetKind, Limit, Module, Sandbox};
use serde_json::{Value, json};

use crate::build::{Profile, build};
use crate::failure::{Failure, Kind};

pub(crate) struct Game {
    pub(crate) module: Arc<Module>,
    pub(crate) assets: Vec<Asset>,
}

pub(crate) fn code_cache() -> Option<PathBuf> {
    directories::BaseDirs::new().map(|folders| folders.cache_dir().join("parlor/dev-compiled"))
}

impl Game {
    /// Opens a module's file, or builds the game in a folder. The error is a [`Failure`] if the game is at fault.
    pub(crate) fn open(path: &Path, profile: Profile) -> anyhow::Result<Arc<Self>> {
        let file = if path.is_dir() { build(path, profile)? } else { path.into() };
        let bytes = fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?;
        Self::load(&bytes, &file, path.is_dir())
    }

    /// `file` is where the bytes came from. One that `is_edited` will be there again with small changes.
    pub(crate) fn load(bytes: &[u8], file: &Path, is_edited: bool) -> anyhow::Result<Arc<Self>> {
        let sandbox = match code_cache() {
            Some(cache) if is_edited => Sandbox::for_builds_of(file, &cache),
            cache => Sandbox::new(cache.as_deref()),
        };
        // The cache only saves time.
        let sandbox = sandbox.or_else(|_| Sandbox::new(None))?;
        let loading = format!("loading {}", file.display());
        let module = sandbox.load(bytes).map_err(|error| Failure::new(Kind::Load, error.to_string(), loading))?;
        let assets = module.assets().map_err(|fault| Failure::of(fault, Kind::Asset, "asking for the assets"))?;
        Ok(Arc::new(Self { module, assets }))
    }

    /// The most that was used of each limit, and its share, with the greatest share first.
    pub(crate) fn limits(&self) -> Vec<(Limit, u64, f64)> {
        let peaks = Limit::ALL.iter().map(|&limit| (limit, self.module.usage().peak(limit)));
        let mut shares: Vec<_> = peaks.map(|(limit, peak)| (limit, peak, peak as f64 / limit.most() as f64)).collect();
        shares.sort_by(|one, other| other.2.total_cmp(&one.2));
        shares
    }

    pub(crate) fn limits_as_json(&self) -> Value {
        let entry = |(limit, used, share): (Limit, u64, f64)| {
            (limit.name(), json!({ "used": used, "limit": limit.most(), "share": share }))
        };
        self.limits().into_iter().map(entry).collect()
    }

    pub(crate) fn has(&self, kind: AssetKind, name: &str) -> bool {
        self.assets.iter().any(|asset| asset.is_image() == (kind != AssetKind::Sound) && asset.name == name)
    }
}
