//! A module that has been fetched from a host.

use std::cell::Cell;
use std::iter;
use std::rc::Rc;

use js_sys::{Promise, Uint8Array};
use parlor_checks::{self as checks, AnswerSize, Asset, Usage};
use parlor_client_core::{Fetch, Loading, ModuleError, Origin, ScreenRuntime};
use parlor_model::views::View;
use parlor_model::{BrowserFile, Fault, Manifest, ModuleHash, Seat, Surroundings, Table, limits};
use parlor_words::say;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;

use crate::screen::Screen;
use crate::worker::{Budget, Program, Reply, Worker};
use crate::workers::Workers;
use crate::{Wake, answers, download, requests};

const ASSETS: Budget = Budget { millis: limits::ASSET_MILLIS, limit: Some("ASSET_MILLIS"), answer: AnswerSize::ASSETS };

/// One version of a game, as its host has transpiled it.
pub struct Module {
    hash: ModuleHash,
    manifest: Manifest,
    /// As the host has inspected them.
    drawings: Vec<Asset>,
    workers: Rc<Workers>,
}

impl Module {
    /// Fetches a module and starts a worker for it. If the browser cannot compile it, the first use says so.
    pub async fn load(
        origin: &Origin,
        hash: ModuleHash,
        progress: impl Fn(Loading<()>),
    ) -> Result<Rc<Self>, ModuleError> {
        let fetch = Fetch::browser_file(origin, BrowserFile::Screen, hash);
        let file = download(&fetch, |bytes, total| progress(Loading::Fetching { bytes, total })).await?.bytes;
        progress(Loading::Compiling);
        let (manifest, drawings, program) =
            read(&file).ok_or_else(|| ModuleError::Unusable(say!("download-damaged").into()))?;
        Ok(Rc::new(Self { hash, manifest, drawings, workers: Rc::new(Workers::new(program)) }))
    }

    pub fn hash(&self) -> ModuleHash {
        self.hash
    }

    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// The images and sounds. A module may compute them, so keep the result.
    pub async fn assets(&self) -> Result<Vec<Asset>, Fault> {
        let worker = self.workers.take();
        let mut assets = answers::assets(&reply_to(&worker, &requests::assets(), ASSETS).await?)?;
        self.workers.give_back(worker);
        assets.retain(|asset| !asset.is_drawing());
        assets.extend(self.drawings.iter().cloned());
        checks::assets(&assets, &Usage::default()).map(|()| assets)
    }

    /// `viewer` is none for a spectator. `wake` is called whenever an answer has come.
    pub fn screen(
        &self,
        viewer: Option<Seat>,
        table: &Table,
        surroundings: &Surroundings,
        wake: Wake,
    ) -> Box<dyn ScreenRuntime> {
        Box::new(Screen::new(self.workers.clone(), requests::open(viewer, table, surroundings), wake))
    }
}

/// The picture for a game's card, with the images that it names. The host has drawn it, so no module is fetched.
pub async fn cover(origin: &Origin, hash: ModuleHash) -> Result<Option<(View, Vec<Asset>)>, ModuleError> {
    let file = download(&Fetch::browser_file(origin, BrowserFile::Cover, hash), |_, _| ()).await?.bytes;
    let check = |(view, images): (View, Vec<Asset>)| {
        let usage = Usage::default();
        checks::view(&view, &usage).and(checks::assets(&images, &usage)).map(|()| (view, images))
    };
    let cover = answers::decode::<Option<_>>(&file).and_then(|cover| cover.map(check).transpose());
    cover.map_err(|fault| ModuleError::Unusable(fault.to_string()))
}

/// A welcome's manifests are read in this way, and a second way would add to the download.
#[derive(serde::Deserialize)]
struct Flattened {
    #[serde(flatten)]
    manifest: Manifest,
}

fn read(mut file: &[u8]) -> Option<(Manifest, Vec<Asset>, Program)> {
    let mut parts = iter::from_fn(|| {
        let (length, rest) = file.split_first_chunk()?;
        let part;
        (part, file) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        Some(part)
    });
    let Flattened { manifest } = serde_json::from_str(str::from_utf8(parts.next()?).ok()?).ok()?;
    let drawings = answers::decode(parts.next()?).ok()?;
    let program = Program { script: parts.next()?.into(), cores: parts.map(Uint8Array::from).collect() };
    file.is_empty().then_some((manifest, drawings, program))
}

async fn reply_to(worker: &Worker, request: &str, budget: Budget) -> Reply {
    let slot = Rc::new(Cell::new(Ok(Vec::new())));
    let replied = Promise::new(&mut |resolve, _| {
        let (filled, later) = (slot.clone(), resolve.clone());
        let done = move |reply| {
            filled.set(reply);
            _ = later.call0(&JsValue::NULL);
        };
        if let Err(fault) = worker.ask(&request.into(), budget, Box::new(done)) {
            slot.set(Err(fault));
            _ = resolve.call0(&JsValue::NULL);
        }
    });
    _ = JsFuture::from(replied).await;
    slot.replace(Ok(Vec::new()))
}
