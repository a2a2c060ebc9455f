mod addresses;
mod clock;
mod host_state;
mod hosts;
mod leaving;
mod reconnecting;
mod screens;
mod wire;
