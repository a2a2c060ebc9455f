//! Against a real server. `behaviour` is the suite that SQLite passes too.

#[path = "../../../store/tests/store/behaviour/mod.rs"]
mod behaviour;
mod commits;
mod hosts;
mod importing;
mod late_commits;
mod leases;
mod libpq;
mod metered;
mod opening;
mod players;
mod seats;
mod stalls;
mod upgrading;

use std::time::Duration;

use parlor_postgres::{Postgres, PostgresStore};
use parlor_store::{Cluster, Share, Store};
use parlor_test_support::database::SHARED;
use parlor_test_support::proxy::Proxy;

const LONG: Duration = Duration::from_secs(3600);

struct Backend {
    url: String,
}

impl Backend {
    fn new() -> Self {
        Self { url: SHARED.database() }
    }

    /// The same database by way of a proxy, which can read what passes.
    fn proxied(&self) -> (Self, Proxy) {
        let proxy = Proxy::to(SHARED.address());
        (Self { url: SHARED.through(&self.url, proxy.address) }, proxy)
    }

    /// As a host that starts once the lease of the last has run out.
    fn open(&self) -> Box<dyn Store> {
        let store = self.join("only", Duration::ZERO);
        cluster(&*store).adopt(store.clock().expect("a clock"), Share::ALL).expect("an adoption");
        store
    }

    fn join(&self, name: &str, lease: Duration) -> Box<dyn Store> {
        let store = PostgresStore::new(Postgres::open(&self.url).expect("a database"));
        cluster(&store).join(name, lease).expect("a lease");
        Box::new(store)
    }
}

fn cluster(store: &dyn Store) -> &dyn Cluster {
    store.cluster().expect("it can be shared")
}

/// Runs them at the same moment, each on a thread.
fn together<T: Send>(count: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let gate = &std::sync::Barrier::new(count);
    let work = &work;
    std::thread::scope(|scope| {
        let threads: Vec<_> = (0..count).map(|index| scope.spawn(move || (gate.wait(), work(index)).1)).collect();
        threads.into_iter().map(|thread| thread.join().expect("it did not panic")).collect()
    })
}
