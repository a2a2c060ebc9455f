//! Makes the host's other parts, each from those before it, and starts their tasks. No other file knows them all.

use std::sync::Arc;

use tokio::sync::watch;

use super::Host;
use super::start::{Opened, StartError, listen};
use crate::addresses::AddressLimit;
use crate::audit::Audit;
use crate::backup::keep_backing_up;
use crate::cluster::{self, Follower, Lease};
use crate::connection::{Connections, Requests};
use crate::disk::Disk;
use crate::door::{Door, Links};
use crate::figures::Figures;
use crate::handshake::{Handshake, HostInfo, Prover};
use crate::health::Health;
use crate::http::{
    self, Admin, Backups, BrowserFiles, Downloads, Files, Guard, LimitedListener, Page, RoomAdmin, Routes, Status,
};
use crate::invitations::Invitations;
use crate::live_config::LiveConfig;
use crate::load::Load;
use crate::lobby::Lobby;
use crate::modules::folder::FOLDER;
use crate::notices::Notices;
use crate::people::{Devices, Measures, Moderation, Players, Roles};
use crate::probation::Probations;
use crate::push;
use crate::rates::Rates;
use crate::reach::Reach;
use crate::retention;
use crate::rollout::{Rollout, watch_folder};
use crate::rooms::{Capacity, Locator, Rooms};
use crate::seating::{Entries, Matchmaking, Seating};
use crate::sessions::Sessions;
use crate::tasks::Tasks;
use crate::tls::Tls;

/// It blocks.
pub(super) fn run(opened: Opened) -> Result<Host, StartError> {
    let Opened { config, host_id, storage, modules, bans, peers, directory, clock, metrics, committer, .. } = opened;
    let tasks = Tasks::new();
    let live = LiveConfig::new(config.clone());
    let load = Arc::new(Load::default());
    let has_other_hosts = peers.is_some();
    let rates = Arc::new(Rates::new(config.connections_per_address));
    let disk = Disk { config: live.clone(), holds_the_store: peers.is_none() };
    let health = Health { clock: clock.clone(), peers: peers.clone() };
    let (notices, unsent_notices) = Notices::new();
    let sessions = Arc::new(Sessions::new(opened.lobby_changed.clone()));
    let (probations, failures) = Probations::new(sessions.clone(), storage.clone(), clock.clone(), metrics.clone());
    let locator = Locator { directory: directory.clone(), peers: peers.clone() };
    let rooms = Arc::new(Rooms {
        directory: directory.clone(),
        config: config.clone(),
        storage: storage.clone(),
        committer: committer.clone(),
        clock: clock.clone(),
        modules: modules.clone(),
        probations: probations.clone(),
        rates: rates.clone(),
        metrics: metrics.clone(),
        load: load.clone(),
        sessions: sessions.clone(),
        notices: notices.clone(),
        tasks: tasks.clone(),
    });
    let lobby = Arc::new(Lobby {
        chat: opened.chat.into(),
        writing: Default::default(),
        changed: opened.lobby_changed,
        directory: directory.clone(),
        sessions: sessions.clone(),
        storage: storage.clone(),
        peers: peers.clone(),
        notices: notices.clone(),
    });
    let audit = Audit { storage: storage.clone(), clock: clock.clone(), tasks: tasks.clone() };
    let rollout = Arc::new(Rollout {
        audit: audit.clone(),
        modules: modules.clone(),
        probations,
        rooms: rooms.clone(),
        locator: locator.clone(),
        sessions: sessions.clone(),
        notices: notices.clone(),
        tasks: tasks.clone(),
        editing: Default::default(),
    });
    let widths = rates.widths.clone();
    let roles = Arc::new(Roles {
        known: Default::default(),
        changed: Default::default(),
        widths: widths.clone(),
        config: live.clone(),
        sessions: sessions.clone(),
        storage: storage.clone(),
        notices: notices.clone(),
    });
    let moderation = Arc::new(Moderation {
        bans: bans.clone(),
        roles: roles.clone(),
        sessions: sessions.clone(),
        rooms: rooms.clone(),
        storage: storage.clone(),
        notices: notices.clone(),
        trusted_proxies: config.trusted_proxies.clone(),
    });
    let links = Links { storage: storage.clone(), clock: clock.clone() };
    let door = Arc::new(Door::new(live.clone(), links, rates.clone()));
    let reach = Arc::new(Reach {
        erasing: Default::default(),
        lobby: lobby.clone(),
        rooms: rooms.clone(),
        locator: locator.clone(),
        notices: notices.clone(),
    });
    let measures = Arc::new(Measures {
        moderation: moderation.clone(),
        roles: roles.clone(),
        reach: reach.clone(),
        audit: audit.clone(),
    });
    let devices = Arc::new(Devices {
        storage: storage.clone(),
        health: health.clone(),
        clock: clock.clone(),
        sessions: sessions.clone(),
        notices: notices.clone(),
    });
    let players = Arc::new(Players {
        door: door.clone(),
        storage: storage.clone(),
        health: health.clone(),
        clock: clock.clone(),
        peers: peers.clone(),
        locator: locator.clone(),
        tasks: tasks.clone(),
        nick_hold_seconds: config.nick_hold(),
        line: tokio::sync::Semaphore::new(2),
    });
    let figures = Arc::new(Figures {
        metrics: metrics.clone(),
        directory: directory.clone(),
        health: health.clone(),
        config: live.clone(),
        started_at: clock.wall_seconds(),
        history: Default::default(),
    });

    // From here on a failure drops the host, which ends the committer's thread.
    let mut host = Host {
        address: config.listen,
        config: live.clone(),
        router: axum::Router::new(),
        outside_urls: watch::Sender::new(Vec::new()),
        rollout: rollout.clone(),
        sessions: sessions.clone(),
        directory: directory.clone(),
        committer: committer.clone(),
        clock: clock.clone(),
        rates: rates.clone(),
        peers: peers.clone(),
        tasks: tasks.clone(),
        store_released: opened.store_released,
    };
    roles.load()?;
    let tls = Tls::start(&live, &tasks).map_err(StartError::Tls)?;
    let lease = peers.clone().map(|peers| Lease::begin(peers, lobby.clone(), directory.clone())).transpose()?;
    let (address, listener) = listen(opened.socket, config.address_to_bind())?;
    host.address = address;

    let own_url = peers.as_ref().map(|peers| peers.url.clone()).unwrap_or_default();
    let watched = directory.clone();
    // Other hosts read this one's clock in the store, to tell how long its sleeping rooms have left.
    let needs_fresh_clock = move || if has_other_hosts { watched.counts().0 > 0 } else { watched.counts().1 > 0 };
    tasks.spawn(committer.clone().watch(clock.clone(), needs_fresh_clock));
    tasks.spawn(clock.clone().watch_for_gaps());
    tasks.spawn(sessions.clone().keep_announcing(clock.clone()));
    tasks.spawn(figures.clone().keep_sampling());
    tasks.spawn(disk.clone().watch());
    let counted = directory.clone();
    tasks.spawn(load.clone().probe(committer.clone(), move || counted.counts().1));
    tasks.spawn(storage.clone().keep_tidy());
    tasks.spawn(rates.clone().keep_forgetting_the_idle());
    tasks.spawn(retention::keep_pruning(storage.clone(), live.clone(), own_url, clock.clone()));
    tasks.spawn(keep_backing_up(storage.clone(), load.clone(), live.clone(), clock.clone()));
    tasks.spawn(players.clone().keep_holding_nicks(sessions.clone(), roles.clone()));
    tasks.spawn(players.clone().keep_forgetting(
        sessions.clone(),
        bans.clone(),
        roles.clone(),
        config.prune_interval(),
    ));
    tasks.spawn(roles.clone().keep_telling());
    tasks.spawn(lobby.clone().keep_watchers_informed());
    tasks.spawn(rooms.clone().wake_on_alarms());
    tasks.spawn(rollout.clone().retire_failures(failures));
    tasks.spawn(watch_folder(rollout.clone(), config.data.join(FOLDER)));
    if let Some(push) = opened.push.clone() {
        let sender = push::Sender {
            push,
            storage: storage.clone(),
            sessions: sessions.clone(),
            notices: notices.clone(),
            modules: modules.clone(),
            health: health.clone(),
            metrics: metrics.clone(),
            tasks: tasks.clone(),
        };
        tasks.spawn(Arc::new(sender).run());
    }
    if let Some(lease) = &lease {
        let peers = &lease.peers;
        tasks.spawn(lease.clone().keep(sessions.clone(), committer.clone(), tasks.clone()));
        tasks.spawn(cluster::watch_for_isolation(peers.clone()));
        tasks.spawn(cluster::take_rooms_over(peers.clone(), directory.clone(), clock.clone()));
        tasks.spawn(cluster::watch_for_replacements(peers.clone(), sessions.clone()));
        tasks.spawn(cluster::send_notices(peers.clone(), unsent_notices));
        let follower = Follower {
            peers: peers.clone(),
            notices: notices.clone(),
            sessions: sessions.clone(),
            rooms: rooms.clone(),
            lobby: lobby.clone(),
            moderation: moderation.clone(),
            roles: roles.clone(),
            reach,
            devices: devices.clone(),
            rollout: rollout.clone(),
            tasks: tasks.clone(),
        };
        tasks.spawn(follower.run());
    } else {
        drop(unsent_notices);
    }

    let public_url = peers.as_ref().map(|peers| peers.url.clone()).or_else(|| config.named_url());
    let prover = Prover { players: players.clone(), public_url, outside_urls: host.outside_urls.subscribe() };
    let info = HostInfo {
        id: host_id.clone(),
        config: live.clone(),
        push_key: opened.push.as_ref().map(|push| push.public_key.clone()),
        modules: modules.clone(),
        clock: clock.clone(),
        peers: peers.clone(),
    };
    let handshake = Handshake {
        host: info,
        door: door.clone(),
        players,
        devices: devices.clone(),
        moderation,
        roles,
        sessions: sessions.clone(),
        rooms: rooms.clone(),
        notices: notices.clone(),
    };
    let entries = Entries {
        sessions: sessions.clone(),
        storage: storage.clone(),
        committer: committer.clone(),
        peers,
        tasks: tasks.clone(),
    };
    let seating = Seating {
        entries: Arc::new(entries),
        rooms: rooms.clone(),
        locator: locator.clone(),
        capacity: Capacity::new(live.clone(), &widths, directory.clone(), load.clone()),
        disk,
        modules: modules.clone(),
        sessions: sessions.clone(),
        health: health.clone(),
        lease,
        matchmaking: Matchmaking::default(),
    };
    let requests = Requests {
        invitations: Arc::new(Invitations {
            sessions: sessions.clone(),
            directory: rooms.directory.clone(),
            notices: notices.clone(),
            tasks: tasks.clone(),
            watchers: Default::default(),
        }),
        handshake,
        prover,
        push: opened.push,
        seating,
        devices: devices.clone(),
        measures: measures.clone(),
        sessions,
        lobby,
        rooms: rooms.clone(),
        storage: storage.clone(),
        health: health.clone(),
        clock,
    };
    let connections = Connections {
        requests,
        rates: rates.clone(),
        per_address: AddressLimit::new(config.connections_per_address, &widths),
        open: metrics.connections.clone(),
        tasks: tasks.clone(),
    };
    let invitations = http::InvitationLines { door: door.clone(), locator: locator.clone(), modules: modules.clone() };
    let routes = Routes {
        guard: Guard { config: config.clone(), admin_token: opened.admin_token, rates, bans: bans.clone() },
        page: Page::new(config.web_client, &host_id, has_other_hosts, invitations),
        host_id,
        connections,
        status: Status { health: health.clone(), committer, directory, metrics },
        files: Files {
            downloads: Downloads::new(&config, &widths),
            door: door.clone(),
            for_browsers: BrowserFiles::default(),
            modules,
            storage: storage.clone(),
            bans,
        },
        admin: Admin {
            door,
            rollout,
            rooms: RoomAdmin { rooms, locator, health, notices, audit },
            measures,
            devices,
            figures,
            backups: Backups { storage, load, scratch: config.scratch() },
        },
    };
    host.router = routes.router();
    let listener = LimitedListener::new(listener, &config, &widths, None).with_tls(tls);
    tokio::spawn(http::serve(host.router.clone(), listener, tasks.stopped()));
    Ok(host)
}
