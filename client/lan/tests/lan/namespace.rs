//! Multicast must not reach a real network, so a test that needs one runs itself again in a namespace of its own.

use std::process::Command;

const INSIDE: &str = "PARLOR_TEST_IN_NAMESPACE";
const NETWORK: &str = "ip link set lo up && ip link add name near type veth peer name far \
    && ip address add 192.168.77.1/24 dev near && ip link set near up && ip link set far up \
    && until ip link show near | grep -q 'state UP'; do sleep 0.05; done && exec \"$@\"";

/// True inside, where this computer is 192.168.77.1 on the interface `near`. Outside, it has run the test by then.
pub(crate) fn is_inside() -> bool {
    if std::env::var_os(INSIDE).is_some() {
        return true;
    }
    let output = Command::new("unshare")
        .args(["--map-root-user", "--net", "sh", "-c", NETWORK, "sh"])
        .arg(std::env::current_exe().expect("a path"))
        .args(["--exact", std::thread::current().name().expect("a test's thread has its name")])
        .env(INSIDE, "1")
        .output()
        .expect("unshare is installed");
    let said = [output.stdout, output.stderr].map(|said| String::from_utf8_lossy(&said).into_owned()).concat();
    assert!(said.contains("ok. 1 passed"), "this needs `ip`, and the right to make a network namespace:\n{said}");
    false
}
