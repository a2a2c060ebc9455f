//! A friend's host that is at another address than last time.

use std::io;
use std::net::{Shutdown, TcpListener, TcpStream};
use std::thread;

use crate::friends::Party;
use crate::window::Computer;

/// Passes each connection on to `host`, as an impostor would, or a router whose address the host does not know.
fn relay(host: String) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").expect("a free port");
    let address = listener.local_addr().expect("an address").to_string();
    thread::spawn(move || -> io::Result<()> {
        for near in listener.incoming() {
            let near = near?;
            let far = TcpStream::connect(&host)?;
            for (mut from, mut to) in [(near.try_clone()?, far.try_clone()?), (far, near)] {
                thread::spawn(move || io::copy(&mut from, &mut to).and(to.shutdown(Shutdown::Write)));
            }
        }
        Ok(())
    });
    address
}

#[test]
fn a_player_keeps_their_nick_and_seat_when_the_host_has_a_new_address() {
    let Party { ann, bo, anns, bos, .. } = Party::playing();
    drop((bo, ann));
    let anns = Computer { address: Computer::new().address, ..anns };
    let ann = anns.start(&[]);
    ann.sees("Hosting");
    // A name for the address does as well as the address.
    let bo = bos.start(&[&anns.address.replace("127.0.0.1", "localhost")]);
    bo.click("Send");
    ann.sees("2 relayed");
}

#[test]
fn whoever_passes_the_challenge_on_gets_the_token_only_on_the_players_word() {
    let Party { ann, bo, anns, bos, .. } = Party::playing();
    drop(bo);
    let bo = bos.start(&[&relay(anns.address.clone())]);
    // With the token, the host would have known the nick for his own.
    bo.sees("Choose another nick");
    bo.sees_text("but has not proved it");
    bo.click("Trust this address");
    bo.click("Send");
    ann.sees("2 relayed");
}
