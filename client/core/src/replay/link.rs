//! The link by which a replay is shared.

use std::fmt;

use parlor_model::MatchId;
use parlor_replay::ViewerChoice;

use crate::Address;

/// It prints as the page that plays the replay, `https://example.org/replay/MATCH?key=KEY`, which both clients open.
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

    /// Takes the page's URL or the file's. None if what was pasted is something else, such as an invitation.
    pub fn parse(pasted: &str) -> Option<Self> {
        let read = |folder| {
            let (address, rest) = pasted.rsplit_once(folder).filter(|(address, _)| address.contains("://"))?;
            Some(Self { address: address.parse().ok()?, id: first_word(rest).parse().ok()?, key: Self::key_in(rest) })
        };
        read("/replay/").or_else(|| read("/replays/"))
    }

    /// The key in a link, or in its query.
    pub fn key_in(link: &str) -> Option<String> {
        link.split(['?', '&']).find_map(|pair| pair.strip_prefix("key=")).map(|key| first_word(key).into())
    }

    /// Where any HTTP client can fetch the file.
    pub(crate) fn file_url(&self, viewer: Option<ViewerChoice>) -> String {
        let url = self.url(&format!("/replays/{}.json", self.id));
        match viewer {
            Some(viewer) => format!("{url}{}viewer={viewer}", if self.key.is_some() { '&' } else { '?' }),
            None => url,
        }
    }

    fn url(&self, path: &str) -> String {
        let url = self.address.http_url(path);
        match &self.key {
            Some(key) => format!("{url}?key={}", first_word(key)),
            None => url,
        }
    }
}

impl fmt::Display for ReplayLink {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.url(&format!("/replay/{}", self.id)))
    }
}

/// Ids and keys have only letters and digits, so whatever follows is not theirs, and they need no escapes.
fn first_word(text: &str) -> &str {
    &text[..text.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(text.len())]
}
