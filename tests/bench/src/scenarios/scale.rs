//! Whether costs stay flat as a host's rooms grow in number and in age.

use std::time::Duration;

use futures_util::{StreamExt, TryStreamExt, stream};
use parlor_protocol::ClientMessage;
use tokio::time::{Instant, sleep};

use super::cost::{cpu_during, micros};
use super::{Bench, target};
use crate::load::{Load, Phase, greet, watch};
use crate::play::Workload;
use crate::report::{CPU, Figures, MEMORY, TAIL};
use crate::servers::Parlor;

const JOIN: &str = "CPU per join, µs";
const LOBBY: &str = "lobby traffic to one watcher while rooms open, KiB/s";

impl Bench<'_> {
    pub(super) async fn many_rooms(&self) -> anyhow::Result<Figures> {
        let few = self.arguments.rooms.div_ceil(2);
        let gap = self.arguments.gap();
        let length = self.arguments.duration();
        let small = self.costs(few, gap, Duration::ZERO, length).await?;
        let large = self.costs(10 * few, 10 * gap, Duration::ZERO, length).await?;
        Ok(side_by_side((&format!("{few} rooms"), small), (&format!("{} rooms", 10 * few), large)))
    }

    /// A fifth of the rooms at five times the pace, so that the matches age quickly.
    pub(super) async fn long_match(&self) -> anyhow::Result<Figures> {
        let rooms = self.arguments.rooms.div_ceil(5);
        let gap = self.arguments.gap() / 5;
        let length = self.arguments.duration() / 10;
        let young = Duration::ZERO;
        let old = 9 * (length + Duration::from_secs(1));
        let (short, long) = (self.costs(rooms, gap, young, length).await?, self.costs(rooms, gap, old, length).await?);
        Ok(side_by_side(("short", short), ("long", long)))
    }

    async fn costs(&self, rooms: u32, gap: u64, age: Duration, length: Duration) -> anyhow::Result<Figures> {
        let host = self.host().await?;
        let mut figures = Figures::default();
        let empty = host.process.memory()?;
        let (mut lobby, _) = greet(&host.url()).await?;
        lobby.send(ClientMessage::WatchLobby).await?;
        let mut bytes = 0;
        let start = Instant::now();
        let mut last = Instant::now();
        let counting = async {
            loop {
                let frame = lobby.receive().await?;
                if frame.is_text() {
                    (bytes, last) = (bytes + frame.len(), Instant::now());
                }
            }
        };
        let mut load = tokio::select! {
            load = Load::start(target(&host), Workload::trivial(gap, rooms), rooms) => load,
            failure = counting => failure,
        }?;
        figures.add(LOBBY, bytes as f64 / 1024.0 / (last - start).as_secs_f64());
        drop(lobby);
        sleep(age).await;
        let (window, cpu) = load.measure(cpu_during(&host.process, length)).await?;
        figures.rest_on(&window);
        figures.add(CPU, micros(cpu) / window.actions as f64);
        figures.add(TAIL, window.latency().percentile(99));
        figures.add(MEMORY, (host.process.memory()? - empty) / f64::from(rooms));
        load.set_phase(Phase::Resting);
        figures.add(JOIN, self.cost_of_joining(&host, &load).await?);
        Ok(figures)
    }

    /// A newcomer connects, signs in, enters a running match, gets its catch-up and goes.
    async fn cost_of_joining(&self, host: &Parlor, load: &Load) -> anyhow::Result<f64> {
        let url = host.url();
        let joins = 2 * self.arguments.rooms as usize;
        // What the resting players cost, once their pings have begun, is taken off.
        sleep(Duration::from_millis(2500)).await;
        let resting = cpu_during(&host.process, Duration::from_millis(2500)).await?.as_secs_f64() / 2.5;
        let before = host.process.cpu_time()?;
        let start = Instant::now();
        let join = async |&code| watch(&mut greet(&url).await?.0, code).await;
        stream::iter(load.codes.iter().cycle().take(joins)).map(join).buffer_unordered(8).try_collect::<()>().await?;
        Ok((micros(host.process.cpu_time()? - before) - resting * micros(start.elapsed())) / joins as f64)
    }
}

fn side_by_side((first_name, first): (&str, Figures), (second_name, second): (&str, Figures)) -> Figures {
    let mut figures = Figures::default();
    for (name, label) in [("action", CPU), ("join", JOIN), ("room", MEMORY)] {
        figures.add(format!("{second_name} against {first_name}, per {name}, ×"), second.get(label) / first.get(label));
    }
    figures.include(first_name, first);
    figures.include(second_name, second);
    figures
}
