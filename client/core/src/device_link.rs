//! What makes another device the same player: a code, and the link that carries it.

use std::fmt;

use crate::Address;

/// The code is in the fragment, which a browser sends to no host, log or proxy.
const MARK: &str = "#device=";
/// No host makes a shorter or a longer one.
const CODE_LENGTHS: std::ops::RangeInclusive<usize> = 8..=64;

/// It prints as `https://example.org/#device=ABCDE-23456`.
#[derive(Clone, PartialEq, Eq)]
pub struct DeviceLink {
    pub address: Address,
    /// A device code or a recovery code, as it was given or typed.
    pub code: String,
}

impl DeviceLink {
    /// None for anything that is not such a link. Its code may still be damaged.
    pub fn parse(pasted: &str) -> Option<Self> {
        let (address, rest) = pasted.split_once(MARK)?;
        let code = rest.trim_end_matches(|c: char| !c.is_ascii_alphanumeric());
        Some(Self { address: address.parse().ok()?, code: code.into() })
    }

    /// The code in capitals, without spaces and dashes, or why it cannot be one.
    pub(crate) fn plain_code(typed: &str) -> Result<String, &'static str> {
        let is_filler = |c: char| c.is_whitespace() || matches!(c, '-' | '−' | '\u{200b}'..='\u{2015}' | '\u{feff}');
        let code: String = typed.chars().filter(|&c| !is_filler(c)).map(|c| c.to_ascii_uppercase()).collect();
        if code.is_empty() {
            Err("type the code that your other device shows, or your recovery code")
        } else if !code.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            Err("a code has only the letters A to Z, digits and dashes")
        } else if code.len() < *CODE_LENGTHS.start() {
            Err("that is too short for a device code or a recovery code")
        } else if code.len() > *CODE_LENGTHS.end() {
            Err("that is too long for a device code or a recovery code")
        } else {
            Ok(code)
        }
    }
}

impl fmt::Display for DeviceLink {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{MARK}{}", self.address.http_url("/"), self.code)
    }
}
