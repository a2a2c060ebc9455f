//! Cached statements in one line each, and the conversions that they all need.

use rusqlite::{Connection, Params, Row};
use serde::de::DeserializeOwned;

use super::failure::Result;

pub(super) trait Query {
    /// Returns how many rows changed.
    fn run(&self, sql: &str, params: impl Params) -> Result<usize>;

    fn first<T>(&self, sql: &str, params: impl Params, read: impl FnOnce(&Row) -> Result<T>) -> Result<Option<T>>;

    fn each(&self, sql: &str, params: impl Params, visit: impl FnMut(&Row) -> Result<()>) -> Result<()>;

    fn all<T>(&self, sql: &str, params: impl Params, mut read: impl FnMut(&Row) -> Result<T>) -> Result<Vec<T>> {
        let mut all = Vec::new();
        self.each(sql, params, |row| read(row).map(|item| all.push(item)))?;
        Ok(all)
    }
}

impl Query for Connection {
    fn run(&self, sql: &str, params: impl Params) -> Result<usize> {
        Ok(self.prepare_cached(sql)?.execute(params)?)
    }

    fn first<T>(&self, sql: &str, params: impl Params, read: impl FnOnce(&Row) -> Result<T>) -> Result<Option<T>> {
        self.prepare_cached(sql)?.query(params)?.next()?.map(read).transpose()
    }

    fn each(&self, sql: &str, params: impl Params, mut visit: impl FnMut(&Row) -> Result<()>) -> Result<()> {
        let mut statement = self.prepare_cached(sql)?;
        let mut rows = statement.query(params)?;
        while let Some(row) = rows.next()? {
            visit(row)?;
        }
        Ok(())
    }
}

/// SQLite's integers are signed. A number past their range means "never" or "all", and so does the largest of them.
pub(super) fn signed(number: impl TryInto<i64>) -> i64 {
    number.try_into().unwrap_or(i64::MAX)
}

pub(super) fn unsigned(row: &Row, column: usize) -> Result<u64> {
    Ok(row.get::<_, i64>(column)?.cast_unsigned())
}

pub(super) fn bytes<'a>(row: &'a Row, column: usize) -> Result<&'a [u8]> {
    Ok(row.get_ref(column)?.as_bytes().map_err(rusqlite::Error::from)?)
}

pub(super) fn json<T: DeserializeOwned>(row: &Row, column: usize) -> Result<T> {
    Ok(serde_json::from_slice(bytes(row, column)?)?)
}

pub(super) fn parsed<T: std::str::FromStr<Err: ToString>>(row: &Row, column: usize) -> Result<T> {
    row.get::<_, String>(column)?.parse().map_err(super::failure::Failure::damaged)
}
