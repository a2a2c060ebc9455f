//! The commands about moderators, mutes, chat, reports, ranges and the audit log.

use clap::{Args, Subcommand};

use super::{Connection, TargetArguments};

#[derive(Subcommand)]
pub(crate) enum ModerationCommand {
    /// Name the players who can mute, kick and ban from their clients
    Moderator {
        #[command(flatten)]
        connection: Connection,
        #[command(subcommand)]
        command: ModeratorCommand,
    },
    /// Keep a player from chatting
    Mute {
        #[command(flatten)]
        target: TargetArguments,
        /// Such as 10m or "2 hours" [default: for good]
        #[arg(long = "for", alias = "duration", value_name = "DURATION")]
        duration: Option<String>,
    },
    /// Let a player chat again
    Unmute(TargetArguments),
    /// List the mutes
    Mutes(Connection),
    /// Read the chat of the lobby or a room, and delete a line
    Chat {
        #[command(flatten)]
        connection: Connection,
        /// [default: the lobby]
        #[arg(long, global = true, value_name = "CODE")]
        room: Option<String>,
        #[command(subcommand)]
        command: ChatCommand,
    },
    /// List and close the players' reports
    Report {
        #[command(flatten)]
        connection: Connection,
        #[command(subcommand)]
        command: ReportCommand,
    },
    /// Give wider limits to addresses that many people share
    Range {
        #[command(flatten)]
        connection: Connection,
        #[command(subcommand)]
        command: RangeCommand,
    },
    /// Show what admins, moderators and the host have done, newest first
    Audit {
        #[command(flatten)]
        page: PageArguments,
        #[command(flatten)]
        connection: Connection,
    },
}

#[derive(Subcommand)]
pub(crate) enum ModeratorCommand {
    /// Make a player a moderator
    Add { nick: String },
    /// Take that back, at once
    Remove { nick: String },
    /// Show the moderators
    List,
}

#[derive(Subcommand)]
pub(crate) enum ChatCommand {
    /// Show the lines that the host keeps, with their ids
    List,
    /// Delete a line from every screen
    Delete {
        #[arg(value_name = "ID")]
        line: u64,
        #[arg(long)]
        reason: Option<String>,
    },
}

#[derive(Subcommand)]
pub(crate) enum ReportCommand {
    /// Show the open reports with their context, newest first
    List(PageArguments),
    /// Delete a report that has been dealt with
    Close {
        id: u64,
        #[arg(long)]
        reason: Option<String>,
    },
}

#[derive(Subcommand)]
pub(crate) enum RangeCommand {
    /// Multiply the limits of each address in a range, such as 192.0.2.0/24
    Widen {
        range: String,
        #[arg(long, default_value_t = 10)]
        times: u32,
        /// Whose it is
        #[arg(long)]
        note: Option<String>,
    },
    /// Give a range the usual limits again
    Remove { range: String },
    /// Show the ranges that have wider limits
    List,
}

#[derive(Args)]
pub(crate) struct PageArguments {
    /// How many to show
    #[arg(long, default_value_t = 50)]
    pub(crate) limit: usize,
    /// Where the page before has ended
    #[arg(long)]
    pub(crate) after: Option<String>,
}
