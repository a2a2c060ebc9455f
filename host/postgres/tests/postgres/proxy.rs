//! A link to a new database that breaks at a chosen message.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::thread;

use parking_lot::Mutex;
use parlor_test_database::SHARED;

type Marker = Mutex<Option<Vec<u8>>>;

pub(crate) struct Proxy {
    pub(crate) url: String,
    marker: Arc<Marker>,
}

impl Proxy {
    pub(crate) fn start() -> Self {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).expect("a free port");
        let port = listener.local_addr().expect("an address").port();
        let url = SHARED.database().replace(&format!(":{}/", SHARED.port), &format!(":{port}/"));
        let proxy = Self { url: format!("{url}?sslmode=disable"), marker: Arc::default() };
        let marker = proxy.marker.clone();
        thread::spawn(move || {
            for client in listener.incoming().map_while(Result::ok) {
                let marker = marker.clone();
                thread::spawn(move || serve(&client, &marker));
            }
        });
        proxy
    }

    /// The next message that holds these bytes, in either direction, is lost with its connection.
    pub(crate) fn cut_at<T>(&self, marker: &[u8], work: impl FnOnce() -> T) -> T {
        *self.marker.lock() = Some(marker.to_vec());
        let result = work();
        assert!(self.marker.lock().is_none(), "no message had the marker");
        result
    }
}

fn serve(client: &TcpStream, marker: &Marker) {
    let server = &TcpStream::connect((Ipv4Addr::LOCALHOST, SHARED.port)).expect("the server");
    thread::scope(|scope| {
        for (from, to, type_bytes) in [(client, server, 0), (server, client, 1)] {
            scope.spawn(move || {
                _ = relay(from, to, type_bytes, marker);
                _ = from.shutdown(Shutdown::Both);
                _ = to.shutdown(Shutdown::Both);
            });
        }
    });
}

/// A message is a byte for its type, a length that counts itself, and a body. A client's first has no type.
fn relay(mut from: &TcpStream, mut to: &TcpStream, mut type_bytes: usize, marker: &Marker) -> io::Result<()> {
    to.set_nodelay(true)?;
    loop {
        let header_bytes = type_bytes + size_of::<u32>();
        let mut message = vec![0_u8; header_bytes];
        from.read_exact(&mut message)?;
        let length = u32::from_be_bytes(*message.last_chunk().expect("a length"));
        message.resize(type_bytes + length as usize, 0);
        from.read_exact(&mut message[header_bytes..])?;
        if marker.lock().take_if(|bytes| message.windows(bytes.len()).any(|part| part == bytes.as_slice())).is_some() {
            return Ok(());
        }
        to.write_all(&message)?;
        type_bytes = 1;
    }
}
