//! The files that a host makes of a module for the browser client.

use crate::ModuleHash;

/// Browsers and hosts keep these files for good, so raise it with any change to what they hold.
const FORMAT: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum BrowserFile {
    /// The manifest as JSON, the drawings in postcard's format, a script and the core modules that it names by number.
    /// Each follows its length, in four bytes with the lowest first.
    Screen,
    /// The cover, if there is one, and the images that it names, in postcard's format.
    Cover,
}

impl BrowserFile {
    /// They are sent gzipped, and this header gives their length before that.
    pub const LENGTH_HEADER: &str = "parlor-plain-length";

    pub fn name(self, module: ModuleHash) -> String {
        let kind = if self == Self::Screen { "screen" } else { "cover" };
        format!("{module}.{kind}{FORMAT}")
    }

    pub fn parse(name: &str) -> Option<(Self, ModuleHash)> {
        let module = name.split_once('.')?.0.parse().ok()?;
        [Self::Screen, Self::Cover].into_iter().find(|file| file.name(module) == name).map(|file| (file, module))
    }
}
