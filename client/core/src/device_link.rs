//! What makes another device the same player: a code, and the link that carries it.

use std::fmt;

use parlor_words::say;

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
            Err(say!("sign-in-code-blank"))
        } else if !code.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            Err(say!("sign-in-code-letters"))
        } else if code.len() < *CODE_LENGTHS.start() {
            Err(say!("sign-in-code-short"))
        } else if code.len() > *CODE_LENGTHS.end() {
            Err(say!("sign-in-code-long"))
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
