//! A friend's host that is at another address than last time.

use parlor_test_support::proxy::Proxy;

use crate::friends::Party;
use crate::window::Computer;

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
    // It could be an impostor, or a router whose address the host does not know.
    let proxy = Proxy::to(anns.address.parse().unwrap());
    let bo = bos.start(&[&proxy.address.to_string()]);
    // With the token, the host would have known the nick for his own.
    bo.sees("Choose another nick");
    bo.sees_text("but has not proved it");
    bo.click("Trust this address");
    bo.click("Send");
    ann.sees("2 relayed");
}
