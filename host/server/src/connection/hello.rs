//! The hello, and the end of the session that it begins.

use std::sync::Arc;

use parlor_model::{Nick, PlayerId, RoomCode};
use parlor_protocol::{Error, ErrorCode, HostMessage, Token, VERSION, Welcome};
use parlor_room::{Entrance, Person};
use parlor_store::{Player, SignIn, SignInError};

use super::{Connection, CurrentRoom, RoomLink};
use crate::clock::wall_clock;
use crate::cluster::{self, Connected, Notice, Peers};
use crate::players;
use crate::rooms::{self, Command};
use crate::secrets::{hash_token, new_token};
use crate::sessions::{self, Session};
use crate::shared::{Shared, store_failed, store_unavailable};

impl Connection {
    pub(super) async fn hello(
        &mut self,
        protocol: u32,
        nick: Option<String>,
        token: Option<Token>,
        loads: bool,
    ) -> Result<(), Error> {
        if self.person.is_some() {
            return Err(ErrorCode::BadMessage.because("this connection has said hello already"));
        }
        if protocol != VERSION {
            let older = if protocol > VERSION { "host" } else { "client" };
            let text = format!("this host speaks protocol {VERSION}, not {protocol}; upgrade the {older}");
            return Err(ErrorCode::UnsupportedProtocol.because(text));
        }
        self.refuse_if_banned(None)?;
        let nick =
            nick.map(|nick| nick.parse::<Nick>()).transpose().map_err(|error| ErrorCode::BadNick.because(error))?;
        let (fresh_token, now) = (Token::new(&self.shared.id, &new_token()), wall_clock());
        let request = SignIn {
            token: token.as_ref().map(|token| hash_token(&token.0)),
            fresh_token: hash_token(&fresh_token.0),
            nick,
            now,
            held_until: now + self.shared.config.nick_hold(),
            is_provisional: self.shared.peers.is_some(),
        };
        let reservation = self.reserve_new_player(request.token).await?;
        let token_hash = request.token.unwrap_or(request.fresh_token);
        let _token = self.shared.sessions.lock_token(token_hash).await?;
        let place_in_line = cluster::wait_in_line(&self.shared).await?;
        let mut player = self.shared.offload(move |shared| sign_in(shared, &request)).await?;
        drop(place_in_line);
        reservation.keep_if(player.new);
        self.refuse_if_banned(Some(&player))?;
        let token = token.filter(|_| !player.new).unwrap_or(fresh_token);
        match cluster::connect(&self.shared, &mut player).await? {
            Connected::Here => {}
            Connected::Elsewhere(url) => {
                self.send_welcome(&player, token, player.room);
                self.outbound.close_with(HostMessage::Moved { url });
                return Ok(());
            }
            Connected::NickTaken => return Err(nick_taken(&player.nick)),
            // The store may hold the nick for the new token, so the client must get that before it tries again.
            Connected::Perhaps if player.new => {
                self.send_welcome(&player, token, None);
                self.outbound.close(store_unavailable());
                players::release_nick_later(&self.shared, player.id, player.sign_ins + 1);
                return Ok(());
            }
            Connected::Perhaps => return Err(store_unavailable()),
        }
        self.token = Some(hash_token(&token.0));
        self.keeps_token = !player.new;
        self.use_quotas_of(player.id);
        let id = player.id;
        self.welcome(player, token, loads);
        // A ban that came meanwhile found no session to end.
        if let Err(ban) = self.shared.bans.check(Some(id), self.address) {
            sessions::throw_out(&self.shared, id, ban);
        }
        Ok(())
    }

    fn refuse_if_banned(&self, player: Option<&Player>) -> Result<(), Error> {
        let verdict = self.shared.bans.check(player.map(|player| player.id), self.address);
        verdict.inspect_err(|error| self.outbound.close(error.clone()))
    }

    fn send_welcome(&self, player: &Player, token: Token, room: Option<RoomCode>) {
        let Shared { modules, config, clock, peers, .. } = &*self.shared;
        self.outbound.send(HostMessage::Welcome(Welcome {
            token,
            nick: player.nick.clone(),
            games: modules.games(),
            room,
            name: config.name.clone(),
            clock: clock.reading(),
            hosts: peers.as_ref().map(Peers::urls).unwrap_or_default(),
        }));
    }

    /// All under the sessions' lock, so that of two connections with one token the same one wins everywhere.
    fn welcome(&mut self, player: Player, token: Token, loads: bool) {
        let shared = self.shared.clone();
        let person =
            Person { id: player.id, nick: player.nick.clone(), loads, address: self.address.map(|address| address.0) };
        let mut sessions = shared.sessions.lock();
        // A hello that was slow on its way must not end the connection that its sender has made since.
        if let Some(live) = sessions.get_mut(&player.id).filter(|live| live.opened > self.opened) {
            live.sign_ins = live.sign_ins.max(player.sign_ins);
            return self.outbound.close(sessions::replaced());
        }
        if !player.new {
            cluster::tell(&shared, Notice::SignedIn { player: player.id, sign_ins: player.sign_ins });
        }
        let replaced = sessions.remove(&player.id);
        let room = replaced.as_ref().and_then(Session::live_link).map(|link| link.room).or(player.room);
        let room = room.filter(|&code| shared.rooms.listing(code).is_some());
        self.send_welcome(&player, token, room);
        if let Some(replaced) = replaced {
            replaced.give_way();
        }
        self.room = room.and_then(|code| {
            let link = RoomLink::new(code, self.outbound.clone());
            let enter =
                Command::Enter { link: link.clone(), person: person.clone(), how: Entrance::Return, reply: None };
            Some(CurrentRoom { mailbox: rooms::send(&shared, code, enter)?, link })
        });
        let link = self.room.as_ref().map(|current| current.link.clone());
        let outbound = self.outbound.clone();
        sessions.insert(
            player.id,
            Session {
                nick: player.nick,
                address: self.address,
                sign_ins: player.sign_ins,
                opened: self.opened,
                outbound,
                link,
                watches_lobby: false,
            },
        );
        shared.lobby.note_change();
        tracing::debug!(nick = ?person.nick.as_str(), address = ?self.address, "hello");
        self.person = Some(person);
    }

    pub(super) async fn end(&mut self) {
        let Some(Person { id, .. }) = self.person else { return };
        let room = self.current_room().map(|current| current.link.room);
        if let Some(current) = self.room.take() {
            current.mailbox.send(Command::Disconnect(current.link));
        }
        let is_own = |_: &PlayerId, session: &mut Session| Arc::ptr_eq(&session.outbound, &self.outbound);
        let Some((_, session)) = self.shared.sessions.lock().extract_if(id..=id, is_own).next() else { return };
        let sign_ins = session.sign_ins;
        if let Some(room) = room {
            self.shared.sessions.note_dropout(id, session, room);
        }
        self.shared.lobby.note_change();
        // A script that never uses its token would otherwise find its own nick taken on the next run.
        if !self.keeps_token && !*self.shared.stopping.borrow() {
            players::release_nick(&self.shared, id, sign_ins).await;
        }
    }
}

fn nick_taken(nick: &Nick) -> Error {
    ErrorCode::NickTaken.because(format!("the nick {:?} is taken; choose another", nick.as_str()))
}

fn sign_in(shared: &Shared, request: &SignIn) -> Result<Player, Error> {
    let written = shared.require_store().and_then(|()| shared.store.sign_in(request).map_err(store_failed));
    match (written, &request.token) {
        (Ok(Ok(player)), _) => Ok(player),
        (Ok(Err(SignInError::NickTaken(nick))), _) => Err(nick_taken(&nick)),
        (Ok(Err(SignInError::NickMissing)), _) => {
            Err(ErrorCode::BadNick.because("a hello needs a nick or a known token"))
        }
        // While nothing can be written, those who are known can still come in and wait.
        (Err(_), Some(token)) => shared.store.player(token).map_err(store_failed)?.ok_or_else(store_unavailable),
        (Err(error), None) => Err(error),
    }
}
