//! What comes from the ordinary clients: a player's report of a line, and a moderator's order.

use parlor_model::RoomCode;
use parlor_protocol::{Error, Measure, Moderate};
use parlor_room::{ChatEntry, Person};
use parlor_store::{Report, ReportError, ReportedLine};

use super::measures::{Measures, Order, Subject, missing, not_allowed, place_of, read_reason};
use crate::admin::TargetKind;
use crate::audit::Actor;
use crate::storage::store_failed;

const LINES_BEFORE: usize = 10;
const LINES_AFTER: usize = 5;

impl Measures {
    /// Returns the chat, and the line's place in it.
    pub(super) async fn find_line(&self, room: Option<RoomCode>, id: u64) -> Result<(Vec<ChatEntry>, usize), Error> {
        let lines = self.reach.chat(room).await?;
        let place = lines.iter().position(|line| line.id == id);
        Ok((lines, place.ok_or_else(|| missing("the host no longer has that line".into()))?))
    }

    /// Returns what the reporter is told.
    pub(crate) async fn report(
        &self,
        reporter: Person,
        room: Option<RoomCode>,
        line: u64,
        reason: Option<String>,
    ) -> Result<String, Error> {
        let reason = read_reason(reason)?;
        let (chat, place) = self.find_line(room, line).await?;
        let ChatEntry { nick, text, .. } = &chat[place];
        let news = format!("{} reports {nick} {}: {}", reporter.nick, place_of(room), text.as_str());
        let context = chat.into_iter().take(place + 1 + LINES_AFTER).skip(place.saturating_sub(LINES_BEFORE));
        let keep = |ChatEntry { id, player, nick, text }| ReportedLine { id, player, nick, text: text.as_str().into() };
        let lines = context.map(keep).collect();
        let report = Report { reporter: reporter.id, reporter_nick: reporter.nick, reason, room, line, lines };
        let at = self.audit.clock.wall_seconds();
        match self.moderation.storage.run(move |store| store.add_report(at, &report)).await.map_err(store_failed)? {
            Ok(()) => self.tell_moderators(news),
            Err(ReportError::Repeated) => {}
            Err(ReportError::TooOften) => return Err(not_allowed("you have reported much of late; wait ten minutes")),
            Err(ReportError::TooMany) => return Err(not_allowed("too many reports are waiting for the admin")),
        }
        Ok("Your report has been passed on.".into())
    }

    /// Returns what the moderator is told.
    pub(crate) async fn moderate(&self, sender: Person, request: Moderate) -> Result<String, Error> {
        // The store is asked, so that a removal through another host counts at once.
        if !self.roles.current().await.map_err(store_failed)?.moderators.contains(&sender.id) {
            return Err(not_allowed("you are not a moderator of this host"));
        }
        let Moderate { measure, nick, room, line, duration, new_nick, reason } = request;
        let order = Order::new(Actor::Moderator(sender.id, sender.nick.clone()), reason, duration.as_deref())?;
        let subject = match (line, &nick) {
            (Some(line), _) => self.speaker(room, line).await?,
            (None, Some(nick)) if matches!(measure, Measure::Unmute | Measure::Unban) => self.holder(nick).await.ok(),
            (None, Some(nick)) => Some(self.holder(nick).await?),
            (None, None) => return Err(not_allowed("name a nick or a line")),
        };
        let is_tidying = |player| measure == Measure::DeleteLine && player == sender.id;
        if let Some((player, nick)) = &subject
            && self.beyond_reach_of(&order).contains(player)
            && !is_tidying(*player)
        {
            return Err(not_allowed(format!("{nick} is a moderator, and only the admin can act on one")));
        }
        if let Some(subject) = &subject
            && matches!(measure, Measure::Kick | Measure::Ban | Measure::BanWithAddress)
        {
            self.spare_rival((sender.id, sender.nick), subject).await?;
        }
        let who = subject.as_ref().map(|(_, nick)| nick.to_string()).or(nick).unwrap_or_default();
        let subject = subject.ok_or_else(|| missing("whoever said that has gone for good".into()));
        match measure {
            Measure::DeleteLine => {
                self.delete_line(&order, room, line.ok_or_else(|| not_allowed("name a line"))?).await
            }
            Measure::Mute => self.mute(&order, subject?).await,
            Measure::Kick => self.kick(&order, subject?).await.map(|_| format!("Disconnected {who}.")),
            Measure::Ban | Measure::BanWithAddress => {
                // Who else was thrown out would tell who shares an address.
                let note = self.ban(&order, subject?, measure == Measure::BanWithAddress).await?.note;
                Ok(format!("Banned {who}.{}", note.map_or_else(String::new, |note| format!(" {note}"))))
            }
            Measure::Rename => self.rename(&order, subject?, &new_nick.unwrap_or_default()).await,
            Measure::Unmute => self.unmute(&order, &who).await,
            Measure::Unban => {
                self.unban(&order, &who, Some(TargetKind::Nick)).await.map(|_| format!("{who} can come in again."))
            }
        }
    }

    /// Whoever is thrown out loses their match, which a moderator must not gain by.
    async fn spare_rival(&self, moderator: Subject, subject: &Subject) -> Result<(), Error> {
        let both = [moderator.0, subject.0];
        let (own, theirs) = (self.seats_of(moderator).await?, self.seats_of(subject.clone()).await?);
        for room in own {
            if !theirs.contains(&room) {
                continue;
            }
            let rated = self.reach.rated_players(room).await?;
            if both.iter().all(|player| rated.contains(player)) {
                let remedy = "mute them, or ask another moderator or the admin";
                return Err(not_allowed(format!("you are in a rated match with {}; {remedy}", subject.1)));
            }
        }
        Ok(())
    }

    /// They may have taken another nick since.
    async fn speaker(&self, room: Option<RoomCode>, id: u64) -> Result<Option<Subject>, Error> {
        let (lines, place) = self.find_line(room, id).await?;
        match lines[place].player {
            Some(player) => self.subject(player).await,
            None => Ok(self.holder(lines[place].nick.as_str()).await.ok()),
        }
    }
}
