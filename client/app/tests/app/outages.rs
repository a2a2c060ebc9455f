//! A guest whose host is down.

use crate::friends::Party;

#[test]
fn a_start_keeps_trying_for_a_held_seat() {
    let Party { ann, bo, anns, bos, .. } = Party::playing();
    drop((ann, bo));
    let bo = bos.start(&[]);
    bo.sees("Going back to your seat");
    drop(bo);
    let bo = bos.start(&[]);
    bo.sees("Going back to your seat");

    let ann = anns.start(&[]);
    bo.click("Send");
    ann.sees("2 relayed");
}

#[test]
fn leaving_works_at_once_and_the_host_hears_of_it_when_it_is_back() {
    let Party { ann, bo, anns, bos: _bos, .. } = Party::playing();
    drop(ann);
    bo.sees_text("Your seat is held");
    bo.click("Leave the room");
    bo.click("Leave the match");
    bo.sees("Games");

    let _ann = anns.start(&[]);
    bo.sees("Replay Relay · Ann won");
}
