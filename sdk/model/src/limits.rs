//! Every limit, in one table. `docs/limits.md` shows the same, and a test keeps the two equal.

const KIB: usize = 1024;
const MIB: usize = 1024 * KIB;

macro_rules! limits {
    ($(#[doc = $doc:literal] $name:ident: $kind:ty = $value:expr;)*) => {
        $(#[doc = $doc] pub const $name: $kind = $value;)*

        /// The name, value and meaning of each limit.
        pub const TABLE: &[(&str, u64, &str)] = &[$((stringify!($name), $name as u64, $doc)),*];
    };
}

limits! {
    /// A frame from a client
    FRAME_BYTES: usize = 64 * KIB;
    /// One action, or a room's options
    ACTION_BYTES: usize = 8 * KIB;
    /// The head of an HTTP request
    REQUEST_HEAD_BYTES: usize = 64 * KIB;
    /// Levels of nesting in a message
    JSON_DEPTH: usize = 32;
    /// Messages from one player each second, sustained
    MESSAGES_PER_SECOND: u32 = 200;
    /// Messages from one player in a burst
    MESSAGE_BURST: u32 = 1000;
    /// Requests other than actions and pings, chat included, from one player each second, sustained
    REQUESTS_PER_SECOND: u32 = 5;
    /// Such requests in a burst
    REQUEST_BURST: u32 = 100;
    /// Requests from one address each second, over HTTP or a WebSocket, for each connection that it may have
    ADDRESS_REQUESTS_PER_SECOND: u32 = 1;
    /// Such requests in a burst
    ADDRESS_REQUEST_BURST: u32 = 10;
    /// Frames from one address each second, for each connection that it may have
    ADDRESS_PER_SECOND_BYTES: usize = 8 * KIB;
    /// Such frames in a burst
    ADDRESS_BURST_BYTES: usize = 64 * KIB;
    /// New players from one address in an hour, for each connection that it may have
    NEW_PLAYERS_PER_HOUR: u32 = 2;
    /// Open connections from one address (default)
    CONNECTIONS_PER_ADDRESS: u32 = 64;
    /// Open rooms made from one address (default)
    ROOMS_PER_ADDRESS: u32 = 32;
    /// Open rooms on a host (default)
    ROOMS: u32 = 200_000;
    /// Rooms in memory, past which no new one is made (default)
    AWAKE_ROOMS: u32 = 10_000;
    /// A nick
    NICK_CHARS: usize = 32;
    /// A line of chat
    CHAT_CHARS: usize = 500;
    /// Lines of chat that a room, or the lobby, keeps
    CHAT_LINES: usize = 50;
    /// Chat, comings and goings in the log of one match; later chat can be lost in a crash
    MATCH_CHAT_BYTES: u64 = 256 * KIB as u64;
    /// Time for a new connection to say hello
    HELLO_MILLIS: u64 = 10_000;
    /// Silence after which either side gives a connection up
    SILENCE_MILLIS: u64 = 8_000;
    /// What may wait to be sent to one connection before it is dropped
    SEND_QUEUE_BYTES: usize = 4 * MIB;
    /// The days for a move in a correspondence room
    DAYS_PER_MOVE: u32 = 14;
    /// Seats that one player holds in correspondence rooms
    HELD_SEATS: usize = 100;
    /// The days that a correspondence room without a match stays open
    IDLE_ROOM_DAYS: u32 = 7;
    /// Devices of one player
    DEVICES: usize = 20;
    /// How long a code that links a device is good for
    DEVICE_CODE_MILLIS: u64 = 300_000;
    /// Spectators in a room
    SPECTATORS: usize = 5000;
    /// Seats in one match, counting those that were left
    SEATS: usize = 64;
    /// Seats that one player may take in one match
    SEATS_PER_PLAYER: usize = 3;
    /// Seats that late joiners from one address may leave in one match
    LEFT_SEATS_PER_ADDRESS: usize = 12;
    /// Actions of one seat that wait for their stamp or for a pause to end
    WAITING_ACTIONS: usize = 1000;
    /// How far ahead of the present a stamp may be and still wait for its time
    STAMP_LEAD_MILLIS: u64 = 250;
    /// A game's rewind window
    REWIND_MILLIS: u32 = 2000;
    /// The least time between two wake-ups of a referee
    WAKE_GAP_MILLIS: u64 = 10;
    /// How long a start waits for clients that load the module
    START_LOADING_MILLIS: u64 = 90_000;
    /// How long a swap waits for them, and a start for a player who has just dropped out
    LOADING_MILLIS: u64 = 15_000;
    /// How long into a match a player who has made no move may abort it
    ABORT_MILLIS: u64 = 60_000;
    /// Rated matches in a day that a player may abort, or be left out of for not moving
    ABORTS_PER_DAY: u32 = 3;
    /// The wait for a match after which a person loses no rating in it unless they move
    ATTENTION_MILLIS: u64 = 10_000;
    /// How long a challenge waits for its answer
    INVITATION_MILLIS: u64 = 300_000;
    /// The countdown before a real-time match goes on after a pause
    COUNTDOWN_MILLIS: u64 = 3000;
    /// Messages that a room keeps for one viewer to resume from, at most
    RESUME_MESSAGES: usize = 256;
    /// The size of those messages
    RESUME_BYTES: usize = 64 * KIB;
    /// Actions that make the referee fail before their seat is removed
    STRIKES: u8 = 3;
    /// The log of one match; past it the match is void, and a seat that writes more than its share is removed
    MATCH_LOG_BYTES: u64 = 256 * MIB as u64;
    /// Tables of high scores that a host keeps for one game; scores for any further table are not entered
    SCORE_TABLES: usize = 32;
    /// The best scores of a table that have a rank
    RANKED_SCORES: usize = 100;
    /// One viewer's timeline of a replay, which a host makes for a browser
    TIMELINE_BYTES: usize = 64 * MIB;
    /// How long a host works on one
    TIMELINE_MILLIS: u64 = 10_000;
    /// One room's events and output that wait for a commit; past it the room waits too
    UNCOMMITTED_BYTES: usize = MIB;
    /// How long the store may stall before all matches pause
    STALL_MILLIS: u64 = 1000;
    /// How long the host may be frozen or asleep before that time is taken off every match's clock
    FREEZE_MILLIS: u64 = 2000;
    /// A module's file
    MODULE_BYTES: usize = 64 * MIB;
    /// The code in it
    CODE_BYTES: usize = 24 * MIB;
    /// One function
    FUNCTION_BYTES: usize = 2 * MIB;
    /// Its functions and their signatures
    FUNCTIONS: usize = 200_000;
    /// The local variables of all its functions
    LOCALS: usize = 5_000_000;
    /// Instantiations of components and core modules, with each nested one counted whenever it is used
    INSTANTIATIONS: usize = 1000;
    /// A module without its code and data, with each type and instance written out whenever it is used
    EXPANDED_BYTES: usize = 4 * MIB;
    /// CPU time to compile a module
    COMPILE_MILLIS: u64 = 5000;
    /// More of that for each MiB of code
    COMPILE_PER_MIB_MILLIS: u64 = 30_000;
    /// Memory to compile a module, beside four times its file
    COMPILE_BYTES: usize = 256 * MIB;
    /// More of that for each MiB of code
    COMPILE_PER_MIB_BYTES: usize = 64 * MIB;
    /// Compiled code that is kept; past it what was used longest ago is deleted
    CODE_CACHE_BYTES: usize = 1024 * MIB;
    /// Core instances in one instance of a module
    CORE_INSTANCES: usize = 256;
    /// Linear memories in it
    MEMORIES: usize = 4;
    /// Tables in it
    TABLES: usize = 64;
    /// The elements of all those tables
    TABLE_ELEMENTS: usize = 100_000;
    /// Handles to resources in it
    HANDLES: usize = 1000;
    /// The memory of one instance of a module
    MEMORY_BYTES: usize = 64 * MIB;
    /// Fuel for a referee to handle one event
    EVENT_FUEL: u64 = 10_000_000;
    /// Fuel for any other call: a start, snapshot, restore or catch-up, and each call of a screen or a bot
    CALL_FUEL: u64 = 100_000_000;
    /// Fuel for each byte of state or of messages that a call works on, where that gives more than the above
    FUEL_PER_BYTE: u64 = 1000;
    /// Memory for each byte of the snapshot that a referee has restored, where that gives more than the above
    MEMORY_PER_BYTE: usize = 64;
    /// Fuel for one room's referee each second, and for each bot; past it they are slowed
    FUEL_PER_SECOND: u64 = 200_000_000;
    /// CPU time for one room's referee each second, and for each bot; past it they are slowed
    CPU_PER_SECOND_MILLIS: u64 = 250;
    /// CPU time to make an instance of a module
    INSTANCE_MILLIS: u64 = 2000;
    /// CPU time for a referee to handle one event
    EVENT_MILLIS: u64 = 2000;
    /// CPU time for any other call
    CALL_MILLIS: u64 = 5000;
    /// CPU time for each million fuel that a call has used, where that gives more
    MILLION_FUEL_MILLIS: u64 = 20;
    /// CPU time past which a screen's call is slow; what slow calls take beyond it adds up to one call's time
    SLOW_SCREEN_MILLIS: u64 = 250;
    /// CPU time for a module to make its assets
    ASSET_MILLIS: u64 = 60_000;
    /// Messages caused by one event
    STEP_MESSAGES: usize = 256;
    /// The size of those messages
    STEP_BYTES: usize = 256 * KIB;
    /// A snapshot
    SNAPSHOT_BYTES: usize = 4 * MIB;
    /// A catch-up
    CATCH_UP_BYTES: usize = MIB;
    /// Messages in a catch-up
    CATCH_UP_MESSAGES: usize = 10_000;
    /// The native stack of one call into a module
    STACK_BYTES: usize = 512 * KIB;
    /// Fuel for a module to make its assets
    ASSET_FUEL: u64 = 5_000_000_000;
    /// How many times the usual fuel a call gets when committed events are run again
    RERUN_FUEL_FACTOR: u64 = 20;
    /// How many times the usual memory a referee gets then
    RERUN_MEMORY_FACTOR: usize = 4;
    /// How many times the usual CPU time it gets then; past it the match waits, and is tried again
    RERUN_TIME_FACTOR: u32 = 20;
    /// Lines that one call into a module may log; the rest are dropped
    LOG_LINES_PER_CALL: usize = 32;
    /// Lines that one instance of a module may log in a minute
    LOG_LINES_PER_MINUTE: usize = 300;
    /// A module's log line, or its reason for a refusal or a void match; the rest is cut
    MODULE_TEXT_CHARS: usize = 1000;
    /// A manifest, as JSON
    MANIFEST_BYTES: usize = 32 * KIB;
    /// Each list in a manifest: options, settings, choices, controls, keys, bot levels
    MANIFEST_ITEMS: usize = 64;
    /// Rows in each half of a manifest's pad, and buttons in a row
    PAD_SIDE: usize = 4;
    /// A game's id, version or title, each key and label in its manifest, and an asset's name
    NAME_CHARS: usize = 80;
    /// A game's summary
    SUMMARY_CHARS: usize = 200;
    /// Actions from one call of a screen or a bot
    REACTION_ACTIONS: usize = 256;
    /// Sounds from one call of a screen
    REACTION_SOUNDS: usize = 256;
    /// Nodes in a view
    VIEW_NODES: usize = 5000;
    /// How long a node's motion takes, and how long it waits
    MOTION_MILLIS: u32 = 10_000;
    /// Nodes that a browser has in motion at once; the others are in their places at once
    VIEW_MOTIONS: usize = 256;
    /// Levels of nesting in a view
    VIEW_DEPTH: usize = 32;
    /// Shapes on all canvases of a view
    VIEW_SHAPES: usize = 20_000;
    /// Points in all paths of a view
    VIEW_POINTS: usize = 100_000;
    /// Cells in all grids of a view
    VIEW_CELLS: usize = 65_536;
    /// All text in a view
    VIEW_TEXT_BYTES: usize = 128 * KIB;
    /// The magnitude of a length, a position or an angle in a view
    VIEW_UNITS: u32 = 1_000_000;
    /// How many times over a view may paint the area that it is shown in
    VIEW_OVERDRAW: u32 = 200;
    /// Vertices in the triangles of a view; a cover gets an eighth
    VIEW_VERTICES: usize = 10_000_000;
    /// Different glyphs in a view, counting each font and size apart
    VIEW_GLYPHS: usize = 8000;
    /// Nodes and bytes of text that the layout of a view measures, counting each time
    VIEW_LAYOUT_STEPS: usize = 2_000_000;
    /// A game's images and sounds
    ASSETS: usize = 1024;
    /// The size of their files together
    ASSET_BYTES: usize = 24 * MIB;
    /// The width or the height of an image
    IMAGE_SIDE_PIXELS: usize = 4096;
    /// All of a game's images together, decoded
    IMAGE_PIXELS: usize = 32 * MIB;
    /// The work of reading and painting all of a game's SVG images, in steps of about a nanosecond
    DRAWING_STEPS: u64 = 4_000_000_000;
    /// Levels of nesting in an SVG image, counting each reference as one
    DRAWING_DEPTH: usize = 32;
    /// One sound
    SOUND_MILLIS: u64 = 60_000;
}
