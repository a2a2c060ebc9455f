//! The rules for someone who has never played mahjong. The list of yaku is made from the scorer's own table.

use crate::names;
use crate::rules::Yaku;

const RULES: &str = "\
This is riichi mahjong for two, in which nobody ever takes a new tile. You each build a hand that lacks one tile, and \
then take turns to discard. Whoever discards the tile that the other lacks loses.

THE TILES
Three suits run from 1 to 9: characters, circles and bamboo. The honours are four winds and three dragons. There are \
four of every tile.

A HAND
A complete hand has 14 tiles: four sets and a pair. A set is a run of three in one suit, such as 4 5 6 of bamboo, or \
a triplet of one tile. Honours make no runs. Seven different pairs are complete too.

A WAIT
You get 34 tiles and choose 13, so your hand is one tile short, and it never changes. A tile that would complete it \
is a wait. With three sets, a pair and the 4 and 5 of bamboo, your waits are the 3 and the 6 of bamboo.

MANGAN
A hand is measured in han, which come from the patterns in it, called yaku. It can win only if it is worth mangan: 5 \
han, or 4 han with 30 fu, or 3 han with 60 fu. Fu are small points: seven pairs have 25 and other hands 30 or more. \
Each dora in the hand adds a han. The dora is the tile after the indicator, and has a golden face. Once you have \
chosen 13 tiles, the screen shows your waits and what each is worth.

RON
East discards first, from the 21 tiles that are left over. If a discard is the other player's wait and makes mangan, \
they call ron and win. Hidden dora, the uradora, then add points, but never help to reach mangan. After 17 discards \
each it is a draw.

FURITEN
Once either player has discarded one of your waits, even one that was too cheap, you are in furiten and cannot win. \
So a tile that has been discarded before is always safe.

TIME
When your time and 10 more seconds have run out, a move is made for you. Three of those in a row forfeit the match. \
A match that is played over days has only the room's time for a move.";

const CREDITS: &str = "The game is from Nobuyuki Fukumoto's manga Kaiji. Tile pictures by FluffyStuff (CC0).";

pub(crate) fn text() -> String {
    let mut paragraphs = vec![RULES.to_owned()];
    for group in Yaku::by_worth() {
        let heading = format!("YAKU: {}", names::worth(group[0]).to_uppercase());
        let lines = group.iter().map(|&yaku| format!("\n{}: {}", names::yaku(yaku), names::meaning(yaku)));
        paragraphs.push(heading + &lines.collect::<String>());
    }
    paragraphs.push(CREDITS.into());
    paragraphs.join("\n\n")
}
