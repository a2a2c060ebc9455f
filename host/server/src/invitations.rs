//! Carries one player's invitation to another, on whichever host, and the refusal back. The inviter's host watches over
//! it, and tells both when it has ended unanswered. Nothing of it is stored.

use std::collections::BTreeMap;
use std::mem;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use parlor_model::{DeviceId, Nick, PlayerId, RoomCode, RoomListing, limits};
use parlor_protocol::{Error, ErrorCode, HostMessage, RoomInvitation};
use parlor_room::Person;
use tokio::task::AbortHandle;
use tokio::time::{Instant, sleep};

use crate::notices::{Notice, Notices};
use crate::rooms::Directory;
use crate::sessions::{Identity, Session, Sessions};
use crate::tasks::Tasks;

const LOOK_INTERVAL: Duration = Duration::from_millis(500);
/// Every host hears the question whether someone is still online, so it is asked only on one look in so many.
const LOOKS_PER_SEEK: u32 = 20;

pub(crate) struct Invitations {
    pub(crate) sessions: Arc<Sessions>,
    pub(crate) directory: Arc<Directory>,
    pub(crate) notices: Notices,
    pub(crate) tasks: Tasks,
    /// By inviter and guest.
    pub(crate) watchers: Mutex<BTreeMap<(PlayerId, PlayerId), AbortHandle>>,
}

struct Invitation {
    from: Person,
    to: Identity,
    room: RoomListing,
    /// When the guest's connections to this host opened. A client forgets invitations with its connection.
    connections: Vec<Instant>,
}

impl Invitations {
    pub(crate) async fn invite(self: &Arc<Self>, from: &Person, to: Nick, room: RoomListing) -> Result<(), Error> {
        if room.free_seats == 0 {
            return Err(ErrorCode::RoomFull.because(format!("room {} has no free seat for {to}", room.code)));
        }
        let to = self.find(&to).await.ok_or_else(|| ErrorCode::NoSuchPlayer.because(format!("{to} is not online")))?;
        let pair = (from.id, to.player);
        let connections = self.connections(to.player);
        self.send(to.player, HostMessage::Invited(RoomInvitation { nick: from.nick.clone(), room: room.clone() }));
        let invitation = Invitation { from: from.clone(), to, room, connections };
        let watcher = self.tasks.spawn_abortable(self.clone().watch(invitation));
        let mut watchers = self.watchers.lock();
        watchers.retain(|_, watcher| !watcher.is_finished());
        if let Some(earlier) = watchers.insert(pair, watcher) {
            earlier.abort();
        }
        Ok(())
    }

    /// It is no error that the inviter has gone meanwhile.
    pub(crate) async fn decline(&self, guest: &Person, device: DeviceId, inviter: Nick) {
        let Some(inviter) = self.find(&inviter).await else { return };
        if let Some(watcher) = self.watchers.lock().remove(&(inviter.player, guest.id)) {
            watcher.abort();
        }
        self.send(inviter.player, HostMessage::Declined { nick: guest.nick.clone() });
        for &code in &inviter.rooms {
            self.withdraw(guest.id, &inviter.nick, code, |session| session.device == device);
        }
    }

    /// Ends an invitation on the guest's other devices. The one that has answered it is connected to this host.
    fn withdraw(&self, guest: PlayerId, inviter: &Nick, code: RoomCode, has_answered: impl Fn(&Session) -> bool) {
        let reason = "you have answered it on another device".into();
        let ended = HostMessage::InvitationEnded { nick: inviter.clone(), code, reason };
        self.sessions.of(guest).iter().filter(|it| !has_answered(it)).for_each(|it| it.outbound.send(ended.clone()));
        self.notices.tell(Notice::Forward(guest, Box::new(ended)));
    }

    async fn watch(self: Arc<Self>, invitation: Invitation) {
        let ended = tokio::select! {
            reason = self.obstacle(&invitation) => reason,
            () = sleep(Duration::from_millis(limits::INVITATION_MILLIS)) => Some("it was not answered in time".into()),
            () = self.tasks.stopped() => None,
        };
        let Some(reason) = ended else { return };
        let Invitation { from, to, room, .. } = invitation;
        for (player, nick) in [(from.id, to.nick), (to.player, from.nick)] {
            self.send(player, HostMessage::InvitationEnded { nick, code: room.code, reason: reason.clone() });
        }
    }

    /// Waits until the invitation cannot be accepted any more, and says why. None if it has been.
    async fn obstacle(&self, Invitation { from, to, room, connections }: &Invitation) -> Option<String> {
        let mut looks = 0;
        let mut is_here = !connections.is_empty();
        loop {
            sleep(LOOK_INTERVAL).await;
            looks += 1;
            let present = self.connections(to.player);
            let is_online = if is_here && !present.is_empty() {
                present.iter().any(|opened| connections.contains(opened))
            } else {
                // Once they have gone from here, they may still have a device on another host.
                let is_due = mem::take(&mut is_here) || looks % LOOKS_PER_SEEK == 0;
                !is_due || self.find(&to.nick).await.is_some()
            };
            let is_in_room = self.sessions.of(from.id).iter().any(|session| session.room() == Some(room.code));
            let keeps_seat = |now: &RoomListing| now.days_per_move.is_some() && now.players.contains(&from.nick);
            let reason = match self.directory.listing(room.code).filter(|now| is_in_room || keeps_seat(now)) {
                None => format!("{} has left the room", from.nick),
                Some(now) if now.players.contains(&to.nick) => {
                    self.withdraw(to.player, &from.nick, room.code, |session| session.room() == Some(room.code));
                    return None;
                }
                Some(now) if now.terms != room.terms => "the game or its options have changed".into(),
                Some(now) if now.free_seats == 0 => "the room has no free seat".into(),
                Some(_) if !is_online => format!("{} has gone offline", to.nick),
                Some(_) => continue,
            };
            return Some(reason);
        }
    }

    fn connections(&self, player: PlayerId) -> Vec<Instant> {
        self.sessions.of(player).iter().map(|session| session.opened).collect()
    }

    /// None if nobody with this nick is online.
    async fn find(&self, nick: &Nick) -> Option<Identity> {
        match self.sessions.find(nick) {
            None => self.notices.seek(nick.clone(), |found| found.dropped_out_of.is_none()).await,
            found => found,
        }
    }

    fn send(&self, player: PlayerId, message: HostMessage) {
        self.sessions.send_to(player, message.clone());
        self.notices.tell(Notice::Forward(player, Box::new(message)));
    }
}

#[cfg(test)]
mod tests {
    use parlor_protocol::decode_frame;
    use parlor_store::RoomSummary;

    use super::*;
    use crate::fixtures::{code, listing, session};
    use crate::outbound::RoomLink;

    #[tokio::test(start_paused = true)]
    async fn both_are_told_when_an_invitation_has_waited_five_minutes() {
        let directory = Arc::new(Directory::new(Arc::default()));
        directory.add_stored(vec![RoomSummary { listing: listing(1, 1), wake_at: None }], Vec::new());
        let invitations = Arc::new(Invitations {
            sessions: Arc::default(),
            directory,
            notices: Notices::new().0,
            tasks: Tasks::new(),
            watchers: Mutex::default(),
        });
        let [ann, bo] = [(1, "Ann"), (2, "Bo")].map(|(id, nick)| {
            let session = session(nick, None);
            let link = (id == 1).then(|| RoomLink::new(code(1), session.outbound.clone()));
            invitations.sessions.begin(PlayerId(id), session.clone(), |_| link);
            session
        });
        let heard = |session: &Session| -> Vec<HostMessage> {
            session.outbound.take(true).0.iter().flat_map(|frame| decode_frame(frame)).flatten().collect()
        };
        let inviter = Person { id: PlayerId(1), nick: ann.nick.clone(), loads: false, revision: 0, address: None };
        invitations.invite(&inviter, bo.nick.clone(), listing(1, 1)).await.unwrap();

        sleep(Duration::from_millis(limits::INVITATION_MILLIS - 1)).await;
        assert!(matches!((&heard(&ann)[..], &heard(&bo)[..]), ([], [HostMessage::Invited(_)])));
        sleep(Duration::from_millis(2)).await;
        for (session, other) in [(&ann, &bo), (&bo, &ann)] {
            let reason = "it was not answered in time".into();
            let ended = HostMessage::InvitationEnded { nick: other.nick.clone(), code: code(1), reason };
            assert_eq!(heard(session), [ended]);
        }
    }
}
