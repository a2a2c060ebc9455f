/// An image or a sound whose header is valid, and which is within the limits once decoded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Asset {
    pub name: String,
    pub kind: AssetKind,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AssetKind {
    /// A PNG file.
    Image,
    /// A WAV file.
    Sound,
}
