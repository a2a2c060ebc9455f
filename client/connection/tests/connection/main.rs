mod addresses;
mod clock;
mod hosts;
mod modules;
mod reconnecting;
mod screens;
mod sockets;
mod wire;
