//! Whose a hello is: that of its token's holder, a new player's, or that of the player whose device code it brings.

use parlor_protocol::{Error, ErrorCode, Password};
use parlor_store::Player;

use super::Handshake;
use crate::client::Client;
use crate::device_codes::DeviceCode;
use crate::door::{Pass, password_needed};
use crate::people::{Signer, bad_device_code};
use crate::sessions::{PlayerGuard, device_removed, renamed};

/// The guard keeps the player's other devices from entering a room, or removing this one, until its session has begun.
type Identified = Result<(Player, Option<PlayerGuard>), Error>;

impl Handshake {
    /// The door comes first, so that a stranger does not even learn which nicks are taken.
    pub(super) async fn come_in(
        &self,
        client: &Client,
        signer: Signer,
        password: Option<&Password>,
    ) -> Result<(Player, Option<PlayerGuard>, Pass), Error> {
        if self.door.is_closed() && self.players.holder_of(signer.token).await?.is_some() {
            let (player, guard) = self.sign_in(client, signer).await?;
            // The token may have been removed just now.
            return if player.new { Err(password_needed()) } else { Ok((player, guard, Pass::Free)) };
        }
        let pass = self.door.admit(client.address, password).await?;
        match self.sign_in(client, signer).await {
            Ok((player, guard)) => Ok((player, guard, pass)),
            Err(error) => {
                self.door.take_back(pass).await;
                Err(error)
            }
        }
    }

    async fn sign_in(&self, client: &Client, signer: Signer) -> Identified {
        let token = signer.token;
        let reservation = client.quotas.reserve_new_player();
        if reservation.is_none() && self.players.holder_of(token).await?.is_none() {
            let text = "too many new players have come from your address; try again in a minute, and keep your token";
            return Err(ErrorCode::RateLimited.because(text));
        }
        // Signing in can change a nick, which the leaderboards show.
        if !self.moderation.bans.players().is_empty()
            && let Some(known) = self.players.holder_of(token).await?
        {
            self.refuse_if_banned(client, Some(known.id))?;
        }
        let player = self.players.sign_in(signer).await?;
        if let Some(reservation) = reservation.filter(|_| player.new) {
            reservation.keep();
        }
        self.refuse_if_banned(client, Some(player.id))?;
        if !player.has_other_devices {
            return Ok((player, None));
        }
        let guard = self.sessions.lock_player(player.id).await?;
        let removed = || {
            client.outbound.close(device_removed());
            device_removed()
        };
        let player = self.players.holder_of(token).await?.ok_or_else(removed)?;
        for other in self.sessions.of(player.id).iter().filter(|other| other.device != player.device) {
            self.sessions.end_if(player.id, other.device, |other| (other.nick != player.nick).then(renamed));
        }
        Ok((player, Some(guard)))
    }

    /// After an error the code is still good.
    pub(super) async fn link(&self, client: &Client, code: &DeviceCode, signer: Signer) -> Identified {
        let too_many = || ErrorCode::RateLimited.because("too many wrong codes have been tried; try again in a minute");
        let guess = client.quotas.reserve_guess(code.is_short()).ok_or_else(too_many)?;
        let Some(player) = self.players.code_holder(code.hash()).await? else {
            guess.keep();
            return Err(bad_device_code());
        };
        self.refuse_if_banned(client, Some(player))?;
        let guard = self.sessions.lock_player(player).await?;
        let player = self.players.link(code.hash(), signer).await?;
        self.devices.announce_change(player.id, player.device).await;
        Ok((player, Some(guard)))
    }
}
