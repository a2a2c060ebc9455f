//! The link by which a replay is shared.

use std::fmt;

use parlor_model::MatchId;

use crate::Address;

/// `https://example.org/replays/MATCH.json?key=KEY`. Any HTTP client can fetch it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReplayLink {
    pub address: Address,
    pub id: MatchId,
    /// What lets anyone see a private match. The host gives it to those who were there.
    pub key: Option<String>,
}

impl ReplayLink {
    /// The header in which the key comes with a replay.
    pub const KEY_HEADER: &str = "parlor-replay-key";

    /// None if what was pasted is something else, such as an invitation.
    pub fn parse(pasted: &str) -> Option<Self> {
        let (address, file) = pasted.rsplit_once("/replays/").filter(|(address, _)| address.contains("://"))?;
        let (id, query) = file.split_once(".json")?;
        let key = query.split(['?', '&']).find_map(|pair| pair.strip_prefix("key="));
        let key = key.map(|key| key.chars().take_while(char::is_ascii_alphanumeric).collect());
        Some(Self { address: address.parse().ok()?, id: id.parse().ok()?, key })
    }
}

impl fmt::Display for ReplayLink {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.address.http_url(&format!("/replays/{}.json", self.id)))?;
        match &self.key {
            Some(key) => {
                write!(formatter, "?key={}", url::form_urlencoded::byte_serialize(key.as_bytes()).collect::<String>())
            }
            None => Ok(()),
        }
    }
}
