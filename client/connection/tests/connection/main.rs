mod addresses;
mod clock;
mod modules;
mod reconnecting;
mod screens;
mod sockets;
mod wire;
