//! The command line.

use std::net::SocketAddr;
use std::path::PathBuf;

use parlor_model::Nick;

/// Play games with friends, or against bots.
#[derive(Clone, Debug, clap::Parser)]
#[command(name = "parlor", version)]
pub struct Launch {
    /// A host's address, an invitation, a replay's file or link, or a game (.wasm) to install
    #[arg(value_name = "ADDRESS|INVITATION|FILE")]
    pub target: Option<String>,

    /// Your nick, which is kept for next time
    #[arg(long)]
    pub nick: Option<Nick>,

    /// The folder for settings, tokens, games and your own host's matches
    #[arg(long, value_name = "DIR", env = "PARLOR_CLIENT_DATA")]
    pub data: Option<PathBuf>,

    /// Where compiled games are kept, if not in the data folder
    #[arg(long, value_name = "DIR")]
    pub code_cache: Option<PathBuf>,

    /// Where to listen when you host for friends [default: 0.0.0.0, and the port on the Host page]
    #[arg(long, value_name = "IP:PORT")]
    pub listen: Option<SocketAddr>,

    /// Neither look for hosts on the local network nor announce yours (mDNS)
    #[arg(long)]
    pub no_discovery: bool,

    /// Never ask the router to forward a port (UPnP)
    #[arg(long)]
    pub no_upnp: bool,

    /// The folder that has cloudflared or tailscale [default: PATH, and where their installers put them]
    #[arg(long, value_name = "DIR")]
    pub tunnel_programs: Option<PathBuf>,

    /// Play no sound, and open no audio device
    #[arg(long)]
    pub no_sound: bool,

    /// The size of the window [default: as you left it]
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = size)]
    pub size: Option<[f32; 2]>,
    /// The best first. The real window fills them in.
    #[arg(skip)]
    pub system_languages: Vec<String>,
}

impl Launch {
    /// Of the window at the first start.
    pub const DEFAULT_SIZE: [f32; 2] = [1180.0, 760.0];
}

fn size(typed: &str) -> Result<[f32; 2], &'static str> {
    let side = |side: &str| side.trim().parse::<u16>().ok().map(f32::from);
    let sides = typed.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or("a size looks like 1280x720")
}
