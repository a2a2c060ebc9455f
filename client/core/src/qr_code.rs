//! A link as a QR code, for a face to paint.

use fast_qr::{ECL, QRBuilder};

/// A square of dark and light modules. Paint it dark on light in either theme, with [`Self::MARGIN`] around it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct QrCode {
    size: usize,
    dark: Vec<bool>,
}

impl QrCode {
    /// The light border that the standard asks for, in modules.
    pub const MARGIN: usize = 4;

    /// None if the text is too long for any QR code.
    pub fn of(text: &str) -> Option<Self> {
        // A screen gets no stains, so larger modules help a camera more than further error correction does.
        let code = QRBuilder::new(text).ecl(ECL::M).build().ok()?;
        let dark = code.data[..code.size * code.size].iter().map(|module| module.value()).collect();
        Some(Self { size: code.size, dark })
    }

    /// The modules along one side, without the margin.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Counts from the top left. All that lies outside is light.
    pub fn is_dark(&self, x: usize, y: usize) -> bool {
        x < self.size && y < self.size && self.dark[y * self.size + x]
    }
}
