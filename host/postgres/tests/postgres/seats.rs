//! A player's list of correspondence rooms, as hosts with other clocks read it.

use parlor_model::HostTime;
use parlor_store::Share;

use crate::behaviour::fixture::Fixture;
use crate::behaviour::seats::{awaited, holding};
use crate::{LONG, cluster};

#[test]
fn a_deadline_is_on_the_askers_clock_whoever_has_the_room() {
    let old = Fixture::new();
    let ann = old.new_player("Ann");
    let mut room = old.found(1);
    old.commit(HostTime(400), &[room.change(1, holding(&[awaited(ann, 1000)]))]).unwrap();
    let [heir, third] = ["heir", "third"].map(|name| old.backend.join(name, LONG));
    let deadline = |store: &dyn parlor_store::Store, clock| {
        store.held_rooms(ann, HostTime(clock)).unwrap()[0].seat.deadline.unwrap().0
    };
    assert_eq!([deadline(&*old, 450), deadline(&*heir, 5000)], [1000, 5600]);

    cluster(&*old).leave().unwrap();
    assert_eq!(deadline(&*heir, 7000), 7600, "an orphan's clock stands still");
    let adopted_at = heir.clock().unwrap().0 + 9000;
    cluster(&*heir).adopt(HostTime(adopted_at), Share::ALL).unwrap();
    assert_eq!([deadline(&*heir, adopted_at + 50), deadline(&*third, 10)], [adopted_at + 600, 610]);
    heir.commit(HostTime(adopted_at + 100), &[]).unwrap();
    assert_eq!(deadline(&*third, 10), 510);
}
