//! The commands about invitation links.

use parlor_connection::Address;
use parlor_model::RoomCode;

#[derive(clap::Subcommand)]
pub(crate) enum InvitationCommand {
    /// Print a new link. It is shown only this once
    Create {
        /// Whom it is for
        label: String,
        /// How long it is good for, such as 2h or "30 days" [default: 7 days]
        #[arg(long = "for", alias = "duration", value_name = "TIME")]
        duration: Option<String>,
        /// How many people it lets in [default: any number]
        #[arg(long, value_name = "N")]
        uses: Option<u32>,
        /// Lead on to this room
        #[arg(long, value_name = "CODE")]
        room: Option<RoomCode>,
        /// Where players reach the host [default: its public URL, or else --server]
        #[arg(long, value_name = "URL")]
        address: Option<Address>,
    },
    /// Show the links, newest first
    List,
    /// Make a link let nobody else in. Those who came by it stay
    Withdraw { id: u64 },
}
