mod behaviour;
mod sqlite;

use self::sqlite::Backend;
