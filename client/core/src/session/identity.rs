//! Which token a host is shown, and what it must prove first.

use std::net::SocketAddr;

use parlor_protocol::{
    Challenge, ClientMessage, Error, ErrorCode, HostMessage, Message, REVISION, Token, VERSION, Welcome,
};
use parlor_words::say;
use web_time::Instant;

use super::receive::is_temporary;
use super::{Hello, Session};
use crate::Command;
use crate::keepalive::Phase;

/// How far the host at the other end of the socket is trusted.
#[derive(Default)]
pub(super) struct Trust {
    /// The token that a host of this id gave at another address, until this one has proved to be that host.
    unproven: Option<Token>,
    /// The IP address and port behind the address that was dialled.
    reached: Option<SocketAddr>,
    /// A host that has been challenged must answer with one of these.
    proofs: Vec<String>,
}

impl Session {
    /// The host has named itself, and [`Self::socket_opened`] comes next.
    pub fn meet(&mut self, host_id: &str, reached: Option<SocketAddr>) {
        let Hello { token, other_tokens, tokens_from_elsewhere, .. } = &mut self.hello;
        other_tokens.extend(token.take());
        *token = other_tokens.extract_if(.., |token| token.host_id() == host_id).last();
        let unproven = tokens_from_elsewhere.iter().find(|known| token.is_none() && known.host_id() == host_id);
        self.trust = Trust { unproven: unproven.cloned(), reached, proofs: Vec::new() };
    }

    /// The token that was held back, because the host has the right id and did not prove itself.
    pub fn withheld_token(&self) -> Option<&Token> {
        self.trust.unproven.as_ref()
    }

    /// The socket that [`Command::Connect`] asked for is open.
    pub fn socket_opened(&mut self, now: Instant) {
        if self.keepalive.phase != Phase::Dialling {
            return;
        }
        self.keepalive.heard(now);
        let is_at_home = self.route.is_at_home();
        match self.hello.token.as_ref().filter(|_| !is_at_home).or(self.trust.unproven.as_ref()).cloned() {
            Some(token) => self.challenge(&token),
            None if is_at_home => self.say_hello(now),
            None => self.try_another(now, say!("connection-stranger").into()),
        }
    }

    fn challenge(&mut self, token: &Token) {
        let challenge = Challenge::new(token, self.keepalive.nonce());
        let target = &self.route.target;
        // A host does not know the names that people call it by, but it does know its end of a direct socket.
        let direct = self.trust.reached.filter(|_| self.route.is_at_home() && !target.is_secure());
        let urls = [target.socket_url()].into_iter().chain(direct.map(|socket| format!("ws://{socket}/ws")));
        self.trust.proofs = urls.map(|url| challenge.proof(&token.hash(), &url)).collect();
        self.keepalive.phase = Phase::AwaitingProof;
        self.commands.push(Command::Send(ClientMessage::Challenge(challenge).encode()));
    }

    pub(super) fn check_proof(&mut self, now: Instant, message: HostMessage) {
        let is_expected = |proof: &String| self.trust.proofs.contains(proof);
        match message {
            HostMessage::Proof { proof, others } if is_expected(&proof) || others.iter().any(is_expected) => {
                self.hello.token = self.trust.unproven.take().or(self.hello.token.take());
                self.say_hello(now);
            }
            HostMessage::Error(error) if is_temporary(error.code) => self.try_another(now, error.text),
            HostMessage::Error(error) if error.code == ErrorCode::Banned && self.route.is_at_home() => {
                self.end(crate::Ending::Refused(error));
            }
            HostMessage::Unknown => {}
            // The user has named this address, so they may still come in, as a newcomer.
            _ if self.route.is_at_home() => self.say_hello(now),
            _ => self.try_another(now, say!("connection-stranger").into()),
        }
    }

    fn say_hello(&mut self, now: Instant) {
        self.keepalive.phase = Phase::AwaitingWelcome { since: now };
        let Hello { nick, token, loads, device, device_code, password, .. } = self.hello.clone();
        let nick = nick.filter(|_| !self.keeps_nick_back());
        let device_code = device_code.filter(|_| self.route.is_at_home());
        let password = password.filter(|_| self.route.is_at_home());
        let hello = ClientMessage::Hello {
            protocol: VERSION,
            nick,
            token,
            loads,
            revision: REVISION,
            device_code,
            device,
            password,
        };
        self.commands.push(Command::Send(hello.encode()));
    }

    pub(crate) fn has_device_code(&self) -> bool {
        self.hello.device_code.is_some()
    }

    fn keeps_nick_back(&self) -> bool {
        self.hello.token.as_ref().is_some_and(|token| self.hello.settled_at.iter().any(|id| id == token.host_id()))
    }

    /// From now on the token says who this is.
    pub(super) fn settle_identity(&mut self, welcome: &Welcome) {
        self.is_newcomer |= self.hello.token.as_ref() != Some(&welcome.token);
        (self.hello.token, self.hello.device_code, self.hello.password) = (Some(welcome.token.clone()), None, None);
        if welcome.revision > 0 && self.hello.device.is_some() && !self.keeps_nick_back() {
            self.hello.settled_at.push(welcome.token.host_id().into());
        }
    }

    /// Such a hello is not said again by itself, which would use up the tries of everyone at this address.
    pub(super) fn has_guessed_too_often(&self, error: &Error) -> bool {
        error.code == ErrorCode::RateLimited && self.hello.password.is_some()
    }

    /// A host asks for a nick when it has understood nothing else in the hello.
    pub(super) fn explain_refusal(&self, error: Error) -> Error {
        match error.code {
            ErrorCode::BadNick if self.hello.device_code.is_some() => {
                ErrorCode::BadDeviceCode.because(say!("device-only-one"))
            }
            ErrorCode::BadNick if self.keeps_nick_back() => {
                ErrorCode::UnknownToken.because(say!("connection-unknown-device"))
            }
            _ if self.has_guessed_too_often(&error) => ErrorCode::PasswordNeeded.because(error.text),
            _ => error,
        }
    }
}
