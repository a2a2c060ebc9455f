//! Statements in one line each, and the conversions that they all need.

use std::borrow::Cow;

use parlor_model::{DeviceId, HostTime, Nick, PlayerId};
use serde::de::DeserializeOwned;

use super::failure::{Failure, Result};
use crate::{Append, HostId};

/// An open transaction. Parameters are written `?1`, `?2` and so on.
pub trait Sql {
    /// It may wait to be sent with later statements, and then its failure is theirs.
    fn run(&self, sql: &str, params: &[Value]) -> Result<()>;

    fn each(&self, sql: &str, params: &[Value], visit: &mut dyn FnMut(&Row) -> Result<()>) -> Result<()>;

    /// For the rest of the transaction, statements walk an index rather than sort or scan a table that seems small.
    /// Only a database that plans by statistics, which may be out of date, needs to be told.
    fn prefer_indexes(&self) -> Result<()> {
        Ok(())
    }

    /// An expression for the last known clock of whichever host has a row of `rooms`, or had it last.
    /// Only a database that hosts share knows another's.
    fn clock_of_room(&self) -> &'static str {
        "NULL"
    }

    /// Waits for any other transaction that has named the same. Only a database with several writers needs to.
    fn take_turn(&self, _name: &str) -> Result<()> {
        Ok(())
    }

    /// The same for these players and for those whom the appends change, in one order, so that no two deadlock.
    fn lock_players(&self, _players: &[PlayerId], _appends: &[Append]) -> Result<()> {
        Ok(())
    }
}

impl dyn Sql + '_ {
    pub fn all<T>(&self, sql: &str, params: &[Value], mut read: impl FnMut(&Row) -> Result<T>) -> Result<Vec<T>> {
        let mut all = Vec::new();
        self.each(sql, params, &mut |row| read(row).map(|item| all.push(item)))?;
        Ok(all)
    }

    /// Runs a statement that gives one row at most.
    pub fn one<T>(&self, sql: &str, params: &[Value], read: impl FnMut(&Row) -> Result<T>) -> Result<Option<T>> {
        Ok(self.all(sql, params, read)?.pop())
    }

    pub fn any(&self, sql: &str, params: &[Value]) -> Result<bool> {
        Ok(self.one(sql, params, |_| Ok(()))?.is_some())
    }
}

/// A statement's parameters, from anything that makes a [`Value`].
#[macro_export]
macro_rules! params {
    ($($value:expr),* $(,)?) => { &[$($crate::sql::Value::from($value)),*] };
}

/// A boolean is 0 or 1.
#[derive(Clone, Debug, PartialEq)]
pub enum Value<'a> {
    Null,
    Integer(i64),
    Real(f64),
    Text(Cow<'a, str>),
    Bytes(Cow<'a, [u8]>),
}

impl Value<'_> {
    pub fn to_static(&self) -> Value<'static> {
        match self {
            Self::Null => Value::Null,
            Self::Integer(number) => Value::Integer(*number),
            Self::Real(number) => Value::Real(*number),
            Self::Text(text) => Value::Text(text.to_string().into()),
            Self::Bytes(bytes) => Value::Bytes(bytes.to_vec().into()),
        }
    }
}

macro_rules! conversions {
    ($($given:ident: $kind:ty => $value:expr;)*) => {
        $(impl<'a> From<$kind> for Value<'a> {
            fn from($given: $kind) -> Self {
                $value
            }
        })*
    };
}

conversions! {
    number: i64 => Self::Integer(number);
    number: i32 => Self::Integer(number.into());
    number: u32 => Self::Integer(number.into());
    // A database's integers are signed. A number past their range means "never" or "all", as the largest of them does.
    number: u64 => Self::Integer(number.try_into().unwrap_or(i64::MAX));
    number: usize => Self::from(number as u64);
    truth: bool => Self::Integer(truth.into());
    number: f64 => Self::Real(number);
    text: &'a str => Self::Text(text.into());
    text: String => Self::Text(text.into());
    bytes: &'a [u8] => Self::Bytes(bytes.into());
    player: PlayerId => Self::from(player.0);
    device: DeviceId => Self::from(device.0);
    host: HostId => Self::Integer(host.0);
    time: HostTime => Self::Integer(time.0.cast_signed());
}

impl<'a, T: Into<Value<'a>>> From<Option<T>> for Value<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

pub struct Row<'a>(pub Vec<Value<'a>>);

impl Row<'_> {
    /// Reads a column that may be null.
    pub fn optional<'a, T>(&'a self, column: usize, read: fn(&'a Self, usize) -> Result<T>) -> Result<Option<T>> {
        (self.0[column] != Value::Null).then(|| read(self, column)).transpose()
    }

    pub fn signed(&self, column: usize) -> Result<i64> {
        if let Value::Integer(number) = self.0[column] { Ok(number) } else { Err(mistyped("a whole number")) }
    }

    pub fn unsigned(&self, column: usize) -> Result<u64> {
        self.signed(column).map(i64::cast_unsigned)
    }

    pub fn small<T: TryFrom<i64>>(&self, column: usize) -> Result<T> {
        self.signed(column)?.try_into().map_err(|_| mistyped("a small number"))
    }

    pub fn truth(&self, column: usize) -> Result<bool> {
        Ok(self.signed(column)? != 0)
    }

    pub fn real(&self, column: usize) -> Result<f64> {
        if let Value::Real(number) = self.0[column] { Ok(number) } else { Err(mistyped("a number")) }
    }

    pub fn text(&self, column: usize) -> Result<&str> {
        if let Value::Text(text) = &self.0[column] { Ok(text) } else { Err(mistyped("text")) }
    }

    pub fn bytes(&self, column: usize) -> Result<&[u8]> {
        if let Value::Bytes(bytes) = &self.0[column] { Ok(bytes) } else { Err(mistyped("bytes")) }
    }

    pub fn json<T: DeserializeOwned>(&self, column: usize) -> Result<T> {
        Ok(serde_json::from_str(self.text(column)?)?)
    }

    pub fn parsed<T: std::str::FromStr<Err: ToString>>(&self, column: usize) -> Result<T> {
        self.text(column)?.parse().map_err(Failure::damaged)
    }

    /// It is not parsed as a new one is, so that stricter rules lock nobody out.
    pub fn nick(&self, column: usize) -> Result<Nick> {
        Ok(serde_json::from_value(self.text(column)?.into())?)
    }
}

fn mistyped(expected: &str) -> Failure {
    Failure::damaged(format!("a column that should hold {expected} does not"))
}
