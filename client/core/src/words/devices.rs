//! What a device is called in its player's list.

use parlor_words::say;

/// A browser's agent also names those that it descends from, so the first that fits counts.
const BROWSERS: [(&str, &str); 7] = [
    ("Edg", "Edge"),
    ("OPR/", "Opera"),
    ("Samsung", "Samsung Internet"),
    ("Firefox", "Firefox"),
    ("FxiOS", "Firefox"),
    ("Chrom", "Chrome"),
    ("CriOS", "Chrome"),
];
const SYSTEMS: [(&str, &str); 7] = [
    ("Android", "Android"),
    ("iPhone", "iPhone"),
    ("iPad", "iPad"),
    ("CrOS", "ChromeOS"),
    ("Windows", "Windows"),
    ("Mac", "macOS"),
    ("Linux", "Linux"),
];

/// `Firefox on Android`. No other part of the agent gets into it.
pub fn browser_name(user_agent: &str) -> String {
    let find = |names: &[(&str, &'static str)]| names.iter().find(|(sign, _)| user_agent.contains(sign)).map(|it| it.1);
    let browser = find(&BROWSERS).or(find(&[("Safari", "Safari")])).unwrap_or(say!("device-browser"));
    find(&SYSTEMS).map_or(browser.into(), |system| say!("device-name", program = browser, system))
}

/// `Parlor on Linux`.
pub fn desktop_name() -> String {
    let system = match std::env::consts::OS {
        "linux" => "Linux",
        "macos" => "macOS",
        "windows" => "Windows",
        other => other,
    };
    say!("device-name", program = "Parlor", system)
}
