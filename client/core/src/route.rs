//! Which host of a deployment to try next.

use crate::Address;

pub(crate) struct Route {
    /// The one that the user named.
    home: Address,
    /// What the deployment has said its hosts are.
    others: Vec<Address>,
    /// The one being tried, or in use.
    pub(crate) target: Address,
    /// The last that gave a welcome.
    pub(crate) connected: Address,
    /// It has failed since it last gave a welcome, or the deployment has stopped naming it.
    is_home_gone: bool,
    /// A balancer's address never is.
    is_home_listed: bool,
    /// Since a host last answered a ping.
    hops: usize,
}

impl Route {
    pub(crate) fn new(home: Address, others: &[String]) -> Self {
        let target = home.clone();
        let connected = home.clone();
        let mut route =
            Self { home, others: Vec::new(), target, connected, is_home_gone: false, is_home_listed: false, hops: 0 };
        route.learn(others);
        route
    }

    /// Any other address has to prove itself before it gets the token.
    pub(crate) fn is_at_home(&self) -> bool {
        self.target == self.home
    }

    /// Players keep their tokens by the address that they came in at, so that one serves friends best while it works.
    pub(crate) fn entrance(&self) -> &Address {
        if self.is_home_gone { &self.connected } else { &self.home }
    }

    pub(crate) fn arrive(&mut self, hosts: &[String]) {
        self.learn(hosts);
        self.connected = self.target.clone();
        self.is_home_gone &= !self.is_at_home();
    }

    pub(crate) fn learn(&mut self, urls: &[String]) {
        self.others = urls.iter().filter_map(|url| self.safe(url)).collect();
        let is_listed = self.others.contains(&self.home);
        self.others.retain(|other| *other != self.home);
        if is_listed != std::mem::replace(&mut self.is_home_listed, is_listed) {
            self.is_home_gone = !is_listed;
        }
    }

    /// The token must not leave an encrypted connection for a plain one.
    pub(crate) fn safe(&self, url: &str) -> Option<Address> {
        url.parse::<Address>().ok().filter(|address| address.is_secure() || !self.home.is_secure())
    }

    pub(crate) fn advance(&mut self) {
        self.is_home_gone |= self.is_at_home();
        // The target may be one that a host has sent the client to.
        let next = self.others.iter().position(|other| *other == self.target).map_or(0, |place| place + 1);
        self.target = self.others.get(next).unwrap_or(&self.home).clone();
    }

    pub(crate) fn knows_others(&self) -> bool {
        !self.others.is_empty()
    }

    /// Counts a try. Returns whether there have been as many as there are hosts, so that it is time for a rest.
    pub(crate) fn hop(&mut self) -> bool {
        self.hops += 1;
        self.hops.is_multiple_of(self.others.len() + 1)
    }

    pub(crate) fn settle(&mut self) {
        self.hops = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_entrance_is_the_address_that_the_user_named_for_as_long_as_that_works() {
        let (home, other): (Address, Address) = ("home:1".parse().unwrap(), "other:1".parse().unwrap());
        let both = [home.socket_url(), other.socket_url()];
        let mut route = Route::new(home.clone(), &[]);
        route.arrive(&both);
        route.target = other.clone();
        route.arrive(&both);
        assert_eq!(route.entrance(), &home);
        route.learn(&both[1..]);
        assert_eq!(route.entrance(), &other);
        route.learn(&both);
        assert_eq!(route.entrance(), &home);

        route.target = home;
        route.advance();
        route.arrive(&both);
        assert_eq!(route.entrance(), &other);
    }

    #[test]
    fn the_host_that_has_just_failed_is_tried_last() {
        let mut route = Route::new("home:1".parse().unwrap(), &["ws://a:1/ws".into(), "ws://b:1/ws".into()]);
        route.target = route.safe("ws://a:1/ws").unwrap();
        for next in ["b:1", "home:1", "a:1"] {
            route.advance();
            assert_eq!(route.target, next.parse().unwrap());
        }
    }
}
