//! The least that a durable relay can cost: one thread that reads what has come, syncs it to a log, and only then sends.
//!
//! It trusts the generator to send whole, short frames, and to read its answers.

use std::collections::HashMap;
use std::io::{self, Read, Write};
use std::os::unix::fs::FileExt;
use std::time::Duration;
use std::{env, mem, net, thread};

use anyhow::Context;
use mio::net::{TcpListener, TcpStream};
use mio::{Events, Interest, Poll, Token};
use tokio_tungstenite::tungstenite::accept_hdr;
use tokio_tungstenite::tungstenite::handshake::server::Request;

const COMMIT_GAP: Duration = Duration::from_millis(2);
/// The log has its size from the start and is written round and round, so a sync has no metadata to write.
const LOG_BYTES: usize = 4 << 20;
const LISTENER: Token = Token(usize::MAX);
const TEXT_FRAME: u8 = 0x81;

struct Peer {
    socket: TcpStream,
    other_seat: usize,
    unsent: Vec<u8>,
}

#[derive(Default)]
struct Floor {
    peers: Vec<Peer>,
    /// The first player of each room, by its path.
    rooms: HashMap<String, usize>,
    unlogged: Vec<u8>,
    /// The peers that have something unsent.
    owed: Vec<usize>,
}

/// The second argument is the folder for the log.
pub(crate) fn main() -> anyhow::Result<()> {
    let mut log = tempfile::tempfile_in(env::args_os().nth(2).context("name a folder")?)?;
    (0..LOG_BYTES / 4096).try_for_each(|_| log.write_all(&[1; 4096]))?;
    log.sync_all()?;
    let (mut poll, mut events) = (Poll::new()?, Events::with_capacity(8192));
    let mut listener = TcpListener::bind((net::Ipv4Addr::LOCALHOST, 0).into())?;
    poll.registry().register(&mut listener, LISTENER, Interest::READABLE)?;
    println!("listening on {}", listener.local_addr()?);
    let (mut floor, mut end, mut buffer) = (Floor::default(), 0, [0; 4096]);
    loop {
        poll.poll(&mut events, None)?;
        for event in &events {
            match event.token() {
                LISTENER => {
                    while let Ok((socket, _)) = listener.accept() {
                        floor.greet(socket.into(), &poll)?;
                    }
                }
                Token(peer) => floor.read(peer, &mut buffer),
            }
        }
        if !floor.unlogged.is_empty() {
            log.write_all_at(&floor.unlogged, end as u64).and_then(|()| log.sync_data())?;
            end = (end + floor.unlogged.len()) % LOG_BYTES;
            floor.unlogged.clear();
            floor.send()?;
            thread::sleep(COMMIT_GAP);
        }
    }
}

impl Floor {
    fn greet(&mut self, socket: net::TcpStream, poll: &Poll) -> anyhow::Result<()> {
        let mut room = String::new();
        socket.set_nodelay(true).and_then(|()| socket.set_nonblocking(false))?;
        let note_room = |request: &Request, response| {
            room = request.uri().path().into();
            Ok(response)
        };
        accept_hdr(&socket, note_room).ok().context("a handshake failed")?;
        socket.set_nonblocking(true)?;
        let (mut socket, own) = (TcpStream::from_std(socket), self.peers.len());
        poll.registry().register(&mut socket, Token(own), Interest::READABLE)?;
        let other_seat = *self.rooms.entry(room).or_insert(own);
        self.peers.push(Peer { socket, other_seat, unsent: Vec::new() });
        self.peers[other_seat].other_seat = own;
        Ok(())
    }

    fn read(&mut self, peer: usize, buffer: &mut [u8]) {
        let length = self.peers[peer].socket.read(buffer).unwrap_or(0);
        let mut frames = &mut buffer[..length];
        while let [_, length, a, b, c, d, rest @ ..] = frames {
            let (text, rest) = rest.split_at_mut(usize::from(*length & 0x7f));
            text.iter_mut().zip([*a, *b, *c, *d].iter().cycle()).for_each(|(byte, mask)| *byte ^= mask);
            self.unlogged.extend_from_slice(text);
            for seat in [peer, self.peers[peer].other_seat] {
                let unsent = &mut self.peers[seat].unsent;
                self.owed.extend(unsent.is_empty().then_some(seat));
                unsent.extend_from_slice(&[TEXT_FRAME, text.len() as u8]);
                unsent.extend_from_slice(text);
            }
            frames = rest;
        }
    }

    fn send(&mut self) -> io::Result<()> {
        for seat in mem::take(&mut self.owed) {
            let Peer { socket, unsent, .. } = &mut self.peers[seat];
            socket.write_all(unsent)?;
            unsent.clear();
        }
        Ok(())
    }
}
