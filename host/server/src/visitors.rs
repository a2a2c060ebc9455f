//! Who comes in at a port that a host has beside its own.

/// It says what to make of a socket from loopback, which may be a tunnel's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visitors {
    /// It is a program on this machine, as at the host's own port.
    Direct,
    /// It is a tunnel that may pass on whatever its visitors send, so they are all one stranger.
    Unnamed,
    /// It is a tunnel that names each visitor in this header, and replaces what the visitor has put there.
    NamedBy(&'static str),
}
