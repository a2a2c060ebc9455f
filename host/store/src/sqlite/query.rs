//! The store's statements and failures, in SQLite's terms.

use rusqlite::ffi::{SQLITE_IOERR_SHMSIZE, SQLITE_IOERR_WRITE};
use rusqlite::types::{Assign, ValueRef};
use rusqlite::{Connection, ErrorCode, ToSql, params_from_iter};

use crate::sql::{Failure, Result, Row, Sql, Value};

impl Sql for Connection {
    fn run(&self, sql: &str, params: &[Value]) -> Result<()> {
        self.prepare_cached(sql)?.execute(params_from_iter(params))?;
        Ok(())
    }

    fn each(&self, sql: &str, params: &[Value], visit: &mut dyn FnMut(&Row) -> Result<()>) -> Result<()> {
        let mut statement = self.prepare_cached(sql)?;
        let columns = statement.column_count();
        let mut rows = statement.query(params_from_iter(params))?;
        while let Some(row) = rows.next()? {
            visit(&Row((0..columns).map(|column| read(row.get_ref(column)?)).collect::<Result<_>>()?))?;
        }
        Ok(())
    }
}

fn read(value: ValueRef<'_>) -> Result<Value<'_>> {
    Ok(match value {
        ValueRef::Null => Value::Null,
        ValueRef::Integer(number) => number.into(),
        ValueRef::Real(number) => number.into(),
        ValueRef::Text(text) => str::from_utf8(text).map_err(Failure::damaged)?.into(),
        ValueRef::Blob(bytes) => bytes.into(),
    })
}

impl ToSql for Value<'_> {
    fn to_sql(&self, to: Assign) -> rusqlite::Result<()> {
        let value = match self {
            Self::Null => ValueRef::Null,
            Self::Integer(number) => ValueRef::Integer(*number),
            Self::Real(number) => ValueRef::Real(*number),
            Self::Text(text) => ValueRef::Text(text.as_bytes()),
            Self::Bytes(bytes) => ValueRef::Blob(bytes),
        };
        value.to_sql(to)
    }
}

impl From<rusqlite::Error> for Failure {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error().map(|error| (error.code, error.extended_code.get())) {
            Some((ErrorCode::DiskFull, _) | (_, SQLITE_IOERR_SHMSIZE)) => Self::DiskFull,
            Some((_, SQLITE_IOERR_WRITE)) => Self::Other(
                "a write was refused: a limit on file size (ulimit -f) or a quota is reached, or the disk fails".into(),
            ),
            Some((ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase, _)) => Self::damaged(error),
            _ => Self::Other(error.to_string()),
        }
    }
}
