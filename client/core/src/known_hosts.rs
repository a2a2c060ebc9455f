//! What a player keeps of the hosts that they have been to. A face stores it, apart from the settings.

use std::collections::BTreeMap;

use parlor_model::Nick;
use parlor_protocol::Token;

use crate::{Address, Hello, Settings};

/// An address here is a name for a host's place. It need not parse, as that of an embedded host does not.
#[derive(Default)]
pub struct KnownHosts {
    /// By the host's address and id, with a space between.
    pub tokens: BTreeMap<String, Token>,
    /// The other hosts of a deployment, by the address that the player reaches it at.
    pub deployments: BTreeMap<String, Vec<String>>,
    /// By the host's id: the settings' nick when that host last agreed with it, or nothing if the player is called
    /// otherwise there. So only a change of that nick renames the player, and only where they went by it.
    pub nicks: BTreeMap<String, String>,
}

impl KnownHosts {
    /// One for each host that has had this address.
    pub fn tokens_for(&self, address: &str) -> Vec<Token> {
        self.tokens_by_address().filter(|(given_at, _)| *given_at == address).map(|(_, token)| token.clone()).collect()
    }

    /// Every token, with the address at which it was given.
    pub fn tokens_by_address(&self) -> impl Iterator<Item = (&str, &Token)> {
        self.tokens.iter().filter_map(|(key, token)| Some((key.rsplit_once(' ')?.0, token)))
    }

    pub fn keep_token(&mut self, address: &str, token: Token) {
        self.tokens.insert(format!("{address} {}", token.host_id()), token);
    }

    /// Keeps what a welcome has said.
    pub(crate) fn keep_player(&mut self, address: &str, token: &Token, nick: &Nick, settings: &mut Settings) {
        self.keep_token(address, token.clone());
        let agreed = settings.nick.as_ref().filter(|&own| own == nick).map(Nick::to_string);
        self.nicks.insert(token.host_id().into(), agreed.unwrap_or_default());
        settings.note_other_nick(nick.clone());
    }

    pub fn keep_deployment(&mut self, address: &str, hosts: Vec<String>) {
        if hosts.is_empty() {
            self.deployments.remove(address);
        } else {
            self.deployments.insert(address.into(), hosts);
        }
    }

    /// How to greet the host at `address`, which is known here as `known_as`.
    pub fn hello(&self, settings: &Settings, nick: &Nick, known_as: &str, address: &Address) -> Hello {
        // A token that has only travelled encrypted does not go where it would not.
        let was_secure = |given_at: &str| given_at.parse().is_ok_and(|it: Address| it.is_secure());
        let recent = &settings.recent_hosts;
        let mut by_recency = vec![Vec::new(); recent.len() + 1];
        for (given_at, token) in self.tokens_by_address().filter(|(at, _)| address.is_secure() || !was_secure(at)) {
            by_recency[recent.iter().position(|it| it == given_at).unwrap_or(recent.len())].push(token.clone());
        }
        let mut other_tokens = self.tokens_for(known_as);
        let settled = self.nicks.iter().filter(|(_, agreed)| agreed.is_empty() || *agreed == nick.as_str());
        Hello {
            nick: Some(nick.to_string()),
            settled_at: settled.map(|(id, _)| id.clone()).collect(),
            token: other_tokens.pop(),
            other_tokens,
            tokens_from_elsewhere: by_recency.concat(),
            hosts: self.deployments.get(known_as).cloned().unwrap_or_default(),
            loads: true,
            holds_seat: settings.holds_seat_at(known_as),
            leaving: settings.leaving.get(known_as).copied(),
            unsent_moves: settings.unsent_moves.get(known_as).cloned().unwrap_or_default(),
            ..Hello::default()
        }
    }
}
