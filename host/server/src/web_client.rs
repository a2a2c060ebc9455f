//! The files of the browser client, which the host serves without knowing what they do.

use std::fmt;
use std::io::Read;

use flate2::read::GzDecoder;
use sha2::{Digest, Sha256};

/// Each file's name, its contents in gzip, and the same in Brotli. A host that has none serves only a line of text.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct WebClient(pub &'static [(&'static str, &'static [u8], &'static [u8])]);

impl WebClient {
    /// The file in each of its encodings, the smaller first. Browsers take that one only over HTTPS.
    pub(crate) fn compressed(self, name: &str) -> Option<[(&'static str, &'static [u8]); 2]> {
        self.0.iter().find(|(other, ..)| *other == name).map(|&(_, gzip, brotli)| [("br", brotli), ("gzip", gzip)])
    }

    pub(crate) fn file(self, name: &str) -> Option<Vec<u8>> {
        let [_, (_, gzip)] = self.compressed(name)?;
        let mut file = Vec::new();
        GzDecoder::new(gzip).read_to_end(&mut file).ok()?;
        Some(file)
    }

    pub(crate) fn text(self, name: &str) -> Option<String> {
        String::from_utf8(self.file(name)?).ok()
    }

    /// It changes with any file, so browsers may keep the files of one version for good.
    pub(crate) fn version(self) -> String {
        let hash =
            self.0.iter().fold(Sha256::new(), |hash, (name, file, _)| hash.chain_update(name).chain_update(file));
        hex::encode(&hash.finalize()[..6])
    }
}

impl fmt::Debug for WebClient {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.0.iter().map(|(name, ..)| name)).finish()
    }
}
