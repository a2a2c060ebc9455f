mod modules;
mod sockets;
