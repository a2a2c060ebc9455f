//! Three hosts on one PostgreSQL, with all that can happen to each, while people play every game through a bad network.

use anyhow::{Result, ensure};
use parlor_test_support::database::{Server, psql};
use parlor_test_support::proxy::Proxy;
use parlor_test_support::{Client, HostProcess, eventually};
use serde_json::json;
use tokio::task::block_in_place;

use crate::crowd::{Crowd, Venue};
use crate::setting;

const HOSTS: usize = 3;
const CONFIG: &str =
    "lease_seconds = 2\nseat_hold_seconds = 3600\nwaiting_hold_seconds = 3600\nrecovery_grace_seconds = 0";

fn start(database: &str, more: &str) -> HostProcess {
    HostProcess::start(env!("CARGO_BIN_EXE_e2e-host"), &format!("database = '{database}'\n{CONFIG}\n{more}"))
}

struct Deployment {
    server: Server,
    database: String,
    hosts: Vec<HostProcess>,
    urls: Vec<String>,
}

impl Deployment {
    fn start(venue: &Venue) -> Self {
        let server = Server::start();
        let urls: Vec<_> = venue.proxies.iter().map(|proxy| format!("ws://{}/ws", proxy.address)).collect();
        let database = server.database();
        let hosts: Vec<_> = urls.iter().map(|url| start(&database, &format!("public_url = '{url}'"))).collect();
        venue.proxies.iter().zip(&hosts).for_each(|(proxy, host)| proxy.lead_to(Some(host.address)));
        Self { server, database, hosts, urls }
    }

    /// The index of the host with the most rooms, and the id of its lease.
    fn busiest(&self) -> (usize, String) {
        let sql =
            "SELECT url, host FROM rooms JOIN hosts ON hosts.id = host GROUP BY 1, 2 ORDER BY count(*) DESC LIMIT 1";
        eventually("a host has a room", || {
            let found = psql(&self.database, sql);
            let (url, id) = found.split_once('|')?;
            Some((self.urls.iter().position(|known| known == url)?, id.into()))
        })
    }

    fn await_takeover(&self, id: &str) {
        let sql =
            format!("SELECT 1 FROM rooms WHERE host = {id} OR host IS NULL UNION SELECT 1 FROM hosts WHERE id = {id}");
        eventually("its rooms are taken over", || psql(&self.database, &sql).is_empty().then_some(()));
    }

    fn await_all(&self) {
        let sql = "SELECT count(*) FROM hosts WHERE renewed_at + lease > now()";
        eventually("all hosts are back", || (psql(&self.database, sql) == HOSTS.to_string()).then_some(()));
    }

    /// Does something to the busiest host, and returns its index once the others have its rooms.
    fn depose(&mut self, harm: impl FnOnce(&mut HostProcess)) -> usize {
        block_in_place(|| {
            self.await_all();
            let (index, id) = self.busiest();
            harm(&mut self.hosts[index]);
            self.await_takeover(&id);
            index
        })
    }

    async fn suffer(&mut self, venue: &Venue) -> Result<()> {
        venue.next_action().await?;
        let killed = self.depose(HostProcess::kill);
        venue.play_goes_on().await?;
        block_in_place(|| self.hosts[killed].restart());

        let paused = self.depose(|host| host.signal("STOP"));
        // It wakes with actions in its sockets, and clients that have not given it up yet.
        self.hosts[paused].signal("CONT");
        venue.play_goes_on().await?;

        block_in_place(|| (self.server.crash(), self.server.resume()));
        venue.play_goes_on().await?;

        let upgraded = self.depose(|host| assert!(host.terminate().success()));
        block_in_place(|| self.hosts[upgraded].restart());
        venue.play_goes_on().await
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_kill_a_pause_a_crash_of_the_database_and_an_upgrade_lose_nothing_and_repeat_nothing() -> Result<()> {
    let (rounds, seed) = (setting("PARLOR_ROUNDS")?.unwrap_or(1), setting("PARLOR_SEED")?.unwrap_or(0));
    let ordeal = async |venue: &Venue| {
        let mut deployment = block_in_place(|| Deployment::start(venue));
        venue.under_way().await?;
        for _ in 0..rounds {
            deployment.suffer(venue).await?;
        }
        Ok(deployment)
    };
    let deployment = Crowd::gather_at(HOSTS, seed).await?.endure(ordeal).await?;
    let logs: String = deployment.hosts.iter().map(HostProcess::log).collect();
    ensure!(logs.contains("starts afresh") && !logs.contains("panicked") && !logs.contains("cannot restore"), logs);
    Ok(())
}

#[tokio::test(flavor = "multi_thread")]
async fn a_host_that_is_cut_off_from_the_database_sends_its_players_on_and_comes_back() -> Result<()> {
    let server = block_in_place(Server::start);
    let database = server.database();
    let link = Proxy::to(server.address());
    block_in_place(|| {
        let other = start(&database, "");
        let cut_off = start(&server.through(&database, link.address), "");
        let (mut ann, mut bob) = (Client::hello(cut_off.address, "Ann"), Client::hello(cut_off.address, "Bob"));
        bob.enter("join_room", &ann.create("minefield", json!({})));
        let id = ann.expect("match_started")["match"].take();
        link.sever(true);
        ann.send(json!({"type": "chat", "text": "unheard"}));
        assert_eq!(ann.expect_close()["url"], format!("ws://{}/ws", other.address));
        assert!(ann.heard.iter().all(|message| message["type"] != "chat"));
        assert_eq!(ann.again(other.address).expect("room")["match"]["id"], id);
        link.sever(false);
        eventually("it has joined again", || (psql(&database, "SELECT count(*) FROM hosts") == "2").then_some(()));
    });
    Ok(())
}
