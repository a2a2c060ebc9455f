mod addresses;
mod clock;
mod host_state;
mod hosts;
mod reconnecting;
mod screens;
mod wire;
