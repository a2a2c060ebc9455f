//! The hello, and the end of the session that it begins.

mod identifying;
mod proof;

use std::sync::Arc;

use parlor_model::{PlayerId, RoomCode, printable};
use parlor_protocol::{Error, ErrorCode, HostMessage, Message, Password, Token, VERSION, Welcome};
use parlor_room::{Entrance, Outgoing, Person};
use parlor_store::Player;

pub(crate) use self::proof::Prover;
use crate::client::{Account, Client, CurrentRoom};
use crate::clock::Clock;
use crate::device_codes::DeviceCode;
use crate::door::{Door, Pass};
use crate::live_config::LiveConfig;
use crate::modules::Modules;
use crate::notices::{Notice, Notices};
use crate::outbound::RoomLink;
use crate::peers::Peers;
use crate::people::{Connected, Devices, Moderation, Players, Roles, Signer, nick_taken, read_new_nick};
use crate::rooms::{Command, Rooms};
use crate::secrets::{hash_token, new_token};
use crate::sessions::{Session, Sessions};
use crate::storage::store_unavailable;

const DEVICE_NAME_CHARS: usize = 64;

pub(crate) struct Handshake {
    pub(crate) host: HostInfo,
    pub(crate) door: Arc<Door>,
    pub(crate) players: Arc<Players>,
    pub(crate) devices: Arc<Devices>,
    pub(crate) moderation: Arc<Moderation>,
    pub(crate) roles: Arc<Roles>,
    pub(crate) sessions: Arc<Sessions>,
    pub(crate) rooms: Arc<Rooms>,
    pub(crate) notices: Notices,
}

/// The fields of the message.
pub(crate) struct Hello {
    pub(crate) protocol: u32,
    pub(crate) nick: Option<String>,
    pub(crate) token: Option<Token>,
    pub(crate) loads: bool,
    pub(crate) revision: u32,
    pub(crate) device_code: Option<String>,
    pub(crate) device: Option<String>,
    pub(crate) password: Option<Password>,
}

/// What a welcome says of the host.
pub(crate) struct HostInfo {
    pub(crate) id: String,
    pub(crate) config: LiveConfig,
    pub(crate) push_key: Option<String>,
    pub(crate) modules: Arc<Modules>,
    pub(crate) clock: Arc<Clock>,
    pub(crate) peers: Option<Arc<Peers>>,
}

impl HostInfo {
    fn welcome(&self, player: &Player, token: Token, room: Option<RoomCode>) -> Outgoing {
        let welcome = HostMessage::Welcome(Welcome {
            token,
            nick: player.nick.clone(),
            games: Vec::new(),
            room,
            elsewhere: player.is_elsewhere,
            name: self.config.now().name.clone(),
            message: self.config.now().welcome.clone(),
            clock: self.clock.reading(),
            hosts: self.peers.as_ref().map(|peers| peers.view().urls()).unwrap_or_default(),
            revision: parlor_protocol::REVISION,
            push_key: self.push_key.clone(),
        });
        // No string can hold this text, since its quotes would be escaped there.
        let games = format!(r#""games":{}"#, self.modules.games_json());
        Outgoing::Text(welcome.encode().replacen(r#""games":[]"#, &games, 1).into())
    }
}

impl Handshake {
    pub(crate) async fn hello(&self, client: &mut Client, hello: Hello) -> Result<(), Error> {
        let Hello { protocol, nick, token, loads, revision, device_code, device, password } = hello;
        if client.account.is_some() {
            return Err(ErrorCode::BadMessage.because("this connection has said hello already"));
        }
        if protocol != VERSION {
            let older = if protocol > VERSION { "host" } else { "client" };
            let text = format!("this host speaks protocol {VERSION}, not {protocol}; upgrade the {older}");
            return Err(ErrorCode::UnsupportedProtocol.because(text));
        }
        if self.moderation.check_bans(None, client.address).is_err() {
            // They may be a moderator.
            let known = self.players.holder_of(token.as_ref().map(|token| hash_token(&token.0))).await;
            self.refuse_if_banned(client, known.ok().flatten().map(|player| player.id))?;
        }
        let code = device_code.as_deref().map(DeviceCode::read);
        // With a code, the device leaves its earlier player as they are.
        let token = token.filter(|_| code.is_none());
        let nick = match nick.as_deref().map(read_new_nick) {
            Some(Err(error)) if code.is_none() => return Err(ErrorCode::BadNick.because(error)),
            nick => nick.and_then(Result::ok),
        };
        let fresh_token = Token::new(&self.host.id, &new_token());
        let signer = Signer {
            token: token.as_ref().map(|token| hash_token(&token.0)),
            fresh_token: hash_token(&fresh_token.0),
            nick,
            device_name: read_device_name(device)?,
        };
        let _token = self.sessions.lock_token(signer.token.unwrap_or(signer.fresh_token)).await?;
        let (mut player, _player, pass) = match &code {
            Some(code) => self.link(client, code, signer).await.map(|(player, guard)| (player, guard, Pass::Free))?,
            None => self.come_in(client, signer, password.as_ref()).await?,
        };
        let token = token.filter(|_| !player.new).unwrap_or(fresh_token);
        // A code has been used up, so its token must arrive.
        let connected = self.players.connect(&mut player).await;
        // The newcomer gets no token, and so needs their invitation again.
        if matches!(connected, Err(_) | Ok(Connected::NickTaken)) {
            self.door.take_back(pass).await;
        }
        match connected.or_else(|error| code.as_ref().map(|_| Connected::Perhaps).ok_or(error))? {
            Connected::Here => self.begin_session(client, &player, token, loads, revision),
            Connected::Elsewhere(url) => {
                client.outbound.push(self.host.welcome(&player, token, player.room));
                client.outbound.close_with(HostMessage::Moved { url });
            }
            Connected::NickTaken => return Err(nick_taken(&player.nick)),
            // The store may hold the nick for the new token, so the client must get that before it tries again.
            Connected::Perhaps if player.new || code.is_some() => {
                client.outbound.push(self.host.welcome(&player, token, None));
                client.outbound.close(store_unavailable());
                if player.new {
                    self.players.release_nick_later(player.id, player.sign_ins + 1);
                }
            }
            Connected::Perhaps => return Err(store_unavailable()),
        }
        Ok(())
    }

    fn refuse_if_banned(&self, client: &Client, player: Option<PlayerId>) -> Result<(), Error> {
        self.moderation.check_bans(player, client.address).inspect_err(|error| client.outbound.close(error.clone()))
    }

    /// Welcomes the client, and takes it back to its room.
    fn begin_session(&self, client: &mut Client, player: &Player, token: Token, loads: bool, revision: u32) {
        let Client { address, opened, .. } = *client;
        let Player { id, device, sign_ins, .. } = *player;
        let person =
            Person { id, nick: player.nick.clone(), loads, revision, address: address.map(|address| address.0) };
        let account = Account { person: person.clone(), device, token: hash_token(&token.0) };
        let outbound = client.outbound.clone();
        let session = Session {
            device,
            nick: player.nick.clone(),
            address,
            revision,
            sign_ins,
            opened,
            outbound,
            link: None,
            watches_lobby: false,
            is_looking: true,
            rights: Default::default(),
        };
        let has_begun = self.sessions.begin(id, session, |earlier_room| {
            if !player.new {
                self.notices.tell(Notice::SignedIn { player: id, device: Some(device), sign_ins });
            }
            let is_live = |&code: &_| self.rooms.directory.listing(code).is_some_and(|it| it.days_per_move.is_none());
            let room = earlier_room.or(player.room).filter(is_live);
            client.outbound.push(self.host.welcome(player, token, room));
            let link = RoomLink::new(room?, client.outbound.clone());
            let enter = Command::Enter { link: link.clone(), person, how: Entrance::Return, reply: None };
            client.last_room = Some(CurrentRoom { mailbox: self.rooms.send(link.room, enter)?, link: link.clone() });
            Some(link)
        });
        if has_begun {
            tracing::debug!(nick = ?player.nick.as_str(), ?address, "hello");
            client.account = Some(account);
            client.keeps_token = !player.new;
            client.quotas.use_those_of(id);
            self.sessions.update(id, &client.outbound, |session| self.roles.tell(id, session));
        }
        // A ban that came meanwhile found no session to end.
        self.moderation.throw_out_if_banned(id);
    }

    pub(crate) async fn end_session(&self, client: Client) {
        let room = client.room_code();
        let Some(Account { person, .. }) = client.account else { return };
        if let Some(CurrentRoom { link, mailbox }) = client.last_room {
            mailbox.send(Command::Disconnect(link));
        }
        // A script that never uses its token would otherwise find its own nick taken on the next run.
        if let Some(sign_ins) = self.sessions.end(person.id, &client.outbound, room)
            && !client.keeps_token
        {
            self.players.release_nick(person.id, sign_ins).await;
        }
    }
}

/// A blank name is none.
fn read_device_name(given: Option<String>) -> Result<Option<String>, Error> {
    let Some(name) = given.as_deref().map(str::trim).filter(|name| !name.is_empty()) else { return Ok(None) };
    if name.chars().count() > DEVICE_NAME_CHARS || printable(name) != name {
        let text =
            format!("a device's name can have at most {DEVICE_NAME_CHARS} characters, and no control characters");
        return Err(ErrorCode::BadMessage.because(text));
    }
    Ok(Some(name.into()))
}
