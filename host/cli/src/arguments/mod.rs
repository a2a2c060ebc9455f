//! The commands and flags of `parlor-host`, with their help.

mod invitations;
mod moderation;

use std::net::SocketAddr;
use std::path::PathBuf;

use clap::builder::{BoolishValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};
use parlor_command_line::Shell;
use parlor_connection::Address;
use parlor_server::admin::TargetKind;
use parlor_server::listen_address;

pub(crate) use self::invitations::InvitationCommand;
pub(crate) use self::moderation::{
    ChatCommand, ModerationCommand, ModeratorCommand, PageArguments, RangeCommand, ReportCommand,
};

/// Hosts Parlor games, and manages a running host.
#[derive(Parser)]
#[command(name = "parlor-host", version)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub(crate) command: Command,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Serve the bundled games and those that you have installed
    Serve(Serve),
    /// Copy a stopped host's data folder into an empty PostgreSQL database
    Import {
        /// The folder, which stays usable
        #[arg(long, value_name = "DIR", env = "PARLOR_DATA")]
        data: PathBuf,
        /// Such as postgres://USER@HOST/DATABASE
        #[arg(long, value_name = "URL", env = "PARLOR_DATABASE", hide_env_values = true)]
        database: String,
    },
    /// Check a backup, and make it the data of a stopped host
    Restore {
        file: PathBuf,
        /// The host's folder. Its present database is kept in a folder within it [default: parlor-data]
        #[arg(long, value_name = "DIR", env = "PARLOR_DATA")]
        data: Option<PathBuf>,
        /// The host's TOML file of settings, for its `data` and `database`, which the flags override
        #[arg(long, value_name = "FILE")]
        config: Option<PathBuf>,
        /// Restore into this empty PostgreSQL database instead
        #[arg(long, value_name = "URL", env = "PARLOR_DATABASE", hide_env_values = true)]
        database: Option<String>,
    },
    /// Show the connections, rooms, actions and commit times of a running host, or of all that share its database
    Status {
        /// Print all that the host gives, with the last minutes' figures
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        connection: Connection,
    },
    /// Install, list, roll back and remove games while people play
    Module {
        #[command(flatten)]
        connection: Connection,
        #[command(subcommand)]
        command: ModuleCommand,
    },
    /// Make, list and withdraw the links that let people into a host with a password
    Invitation {
        #[command(flatten)]
        connection: Connection,
        #[command(subcommand)]
        command: InvitationCommand,
    },
    /// Print a room's public messages until its match is over
    Watch {
        /// A room's code, or an invitation
        #[arg(value_name = "CODE")]
        room: String,
        /// The host of a bare code [default: 127.0.0.1:7420]
        #[arg(long, value_name = "URL", env = "PARLOR_SERVER")]
        server: Option<Address>,
        /// That of a closed host, unless the invitation has a key
        #[arg(long, env = "PARLOR_PASSWORD", hide_env_values = true)]
        password: Option<String>,
        /// Print each message as one line of JSON
        #[arg(long)]
        json: bool,
    },
    #[command(flatten)]
    Admin(AdminCommand),
    #[command(flatten)]
    Moderation(ModerationCommand),
    /// Print a shell's script for completing these commands
    Completions { shell: Shell },
}

#[derive(Args, Clone)]
pub(crate) struct Serve {
    /// An address and port, or a port alone [default: 0.0.0.0:7420]
    #[arg(long, value_name = "ADDR", value_parser = listen_address)]
    pub(crate) listen: Option<SocketAddr>,
    /// The folder for the database, the modules and the admin token [default: parlor-data]
    #[arg(long, value_name = "DIR", env = "PARLOR_DATA")]
    pub(crate) data: Option<PathBuf>,
    /// A TOML file of settings, which the flags override
    #[arg(long, value_name = "FILE")]
    pub(crate) config: Option<PathBuf>,
    /// A PostgreSQL to share with other hosts, such as postgres://USER@HOST/DATABASE [default: SQLite in the folder]
    #[arg(long, value_name = "URL", env = "PARLOR_DATABASE", hide_env_values = true)]
    pub(crate) database: Option<String>,
    /// Where clients reach this one of several hosts [default: the address that it listens on]
    #[arg(long, value_name = "URL", env = "PARLOR_PUBLIC_URL")]
    pub(crate) public_url: Option<String>,
}

/// How an admin command reaches its host.
#[derive(Args)]
pub(crate) struct Connection {
    /// The running host
    #[arg(long, global = true, value_name = "URL", env = "PARLOR_SERVER", default_value = "http://127.0.0.1:7420")]
    pub(crate) server: Address,
    /// The host's data folder, to read the admin token from. PARLOR_ADMIN_TOKEN can hold the token instead
    #[arg(long, global = true, value_name = "DIR", env = "PARLOR_DATA")]
    pub(crate) data: Option<PathBuf>,
    /// Send the admin token without TLS to another machine, on a network that you trust
    #[arg(long, global = true, env = "PARLOR_ALLOW_PLAIN_HTTP", value_parser = BoolishValueParser::new())]
    pub(crate) allow_plain_http: bool,
}

#[derive(Subcommand)]
pub(crate) enum ModuleCommand {
    /// Make a module the active version of its game, and move the running matches to it
    Install {
        file: PathBuf,
        /// Let the running matches finish on the version that they have
        #[arg(long)]
        new_matches_only: bool,
        /// Report what would happen, and change nothing
        #[arg(long)]
        dry_run: bool,
    },
    /// Show every stored version, with its hash and its live matches
    List,
    /// Go back to the version before, with the running matches
    Rollback {
        game: String,
        /// Go to the stored version whose hash starts so
        #[arg(long, value_name = "HASH")]
        to: Option<String>,
        /// Report what would happen, and change nothing
        #[arg(long)]
        dry_run: bool,
    },
    /// Take a game off the list, and let its running matches finish
    Remove { game: String },
}

#[derive(Subcommand)]
pub(crate) enum AdminCommand {
    /// List and close rooms
    Room {
        #[command(flatten)]
        connection: Connection,
        #[command(subcommand)]
        command: RoomCommand,
    },
    /// List, rename and erase players, help one who has lost their devices, or free a nick
    Player {
        #[command(flatten)]
        connection: Connection,
        #[command(subcommand)]
        command: PlayerCommand,
    },
    /// Disconnect a player, and take their seat
    Kick(TargetArguments),
    /// Keep out a player, an IP address or a range such as 192.0.2.0/24
    Ban {
        #[command(flatten)]
        target: TargetArguments,
        /// Such as 10m or "2 hours" [default: for good]
        #[arg(long = "for", alias = "duration", value_name = "DURATION")]
        duration: Option<String>,
        /// Keep out everyone at the player's address too
        #[arg(long)]
        with_address: bool,
        /// What WHO is, if it can be read either way
        #[arg(long, value_parser = target_kind())]
        kind: Option<TargetKind>,
    },
    /// Lift the bans of a nick, an IP address or a range
    Unban {
        who: String,
        /// What WHO is, if it can be read either way
        #[arg(long, value_parser = target_kind())]
        kind: Option<TargetKind>,
        #[command(flatten)]
        connection: Connection,
    },
    /// List the bans
    Bans(Connection),
    /// Show a line to everyone who is connected
    Announce {
        #[arg(required = true)]
        text: Vec<String>,
        #[command(flatten)]
        connection: Connection,
    },
    /// Delete the high scores of a game, a table or a player, for good
    ClearScores {
        /// The game's id [default with --player: every game]
        #[arg(long, required_unless_present = "player")]
        game: Option<String>,
        /// Only the table of this name
        #[arg(long, value_name = "NAME")]
        table: Option<String>,
        /// Only this player's scores
        #[arg(long, value_name = "NICK")]
        player: Option<String>,
        #[command(flatten)]
        connection: Connection,
    },
    /// Save a consistent copy of the database to a new file while people play
    Backup {
        file: PathBuf,
        #[command(flatten)]
        connection: Connection,
    },
}

#[derive(Subcommand)]
pub(crate) enum RoomCommand {
    /// Show every open room
    List,
    /// Close a room; its running match is void
    Close { code: String },
}

#[derive(Subcommand)]
pub(crate) enum PlayerCommand {
    /// Show the players in the order of their nicks, with the ids that other commands take in place of a nick
    List {
        /// Only those whose nick starts so
        search: Option<String>,
        #[command(flatten)]
        page: PageArguments,
    },
    /// Give a player another nick, which they cannot change for a week
    Rename {
        nick: String,
        new_nick: String,
        /// What the player is told
        #[arg(long)]
        reason: Option<String>,
    },
    /// Print a code that makes one new device this player's, and is good for a day
    Link { nick: String },
    /// Let anyone take a nick that a rating has reserved. Its holder keeps the rating
    FreeNick { nick: String },
    /// Remove a player's devices, nick, ratings, scores and chat for good. Their matches stay, under no name
    Erase { nick: String },
}

#[derive(Args)]
pub(crate) struct TargetArguments {
    pub(crate) who: String,
    /// What the player is told
    #[arg(long)]
    pub(crate) reason: Option<String>,
    #[command(flatten)]
    pub(crate) connection: Connection,
}

fn target_kind() -> impl TypedValueParser<Value = TargetKind> {
    let kinds = PossibleValuesParser::new(["nick", "address"]);
    kinds.map(|kind| if kind == "nick" { TargetKind::Nick } else { TargetKind::Address })
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn the_command_line_is_consistent() {
        Arguments::command().debug_assert();
    }
}
