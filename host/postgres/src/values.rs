//! The store's values in PostgreSQL's types.

use std::error::Error;

use bytes::BytesMut;
use parlor_store::sql::Value;
use tokio_postgres::types::{FromSql, IsNull, ToSql, Type, to_sql_checked};

type Converted<T> = Result<T, Box<dyn Error + Sync + Send>>;

#[derive(Debug)]
pub(crate) struct Wire<'a>(pub(crate) Value<'a>);

impl ToSql for Wire<'_> {
    fn to_sql(&self, kind: &Type, out: &mut BytesMut) -> Converted<IsNull> {
        match (&self.0, kind) {
            (Value::Null, _) => Ok(IsNull::Yes),
            (Value::Integer(number), &Type::BOOL) => (*number != 0).to_sql(kind, out),
            (Value::Integer(number), &Type::INT4) => i32::try_from(*number)?.to_sql(kind, out),
            (Value::Integer(number), _) => number.to_sql_checked(kind, out),
            (Value::Real(number), _) => number.to_sql_checked(kind, out),
            // Its text cannot hold a NUL. Nothing stored has one, but a client can ask for a game by any name.
            (Value::Text(text), _) => text.replace('\0', "\u{fffd}").to_sql_checked(kind, out),
            (Value::Bytes(bytes), _) => (&**bytes).to_sql_checked(kind, out),
        }
    }

    fn accepts(_: &Type) -> bool {
        true
    }

    to_sql_checked!();
}

impl<'a> FromSql<'a> for Wire<'a> {
    fn from_sql(kind: &Type, raw: &'a [u8]) -> Converted<Self> {
        Ok(Self(match *kind {
            Type::BOOL => bool::from_sql(kind, raw)?.into(),
            Type::INT4 => i32::from_sql(kind, raw)?.into(),
            Type::INT8 => i64::from_sql(kind, raw)?.into(),
            Type::FLOAT8 => f64::from_sql(kind, raw)?.into(),
            Type::TEXT | Type::NAME => <&str>::from_sql(kind, raw)?.into(),
            Type::BYTEA => raw.into(),
            Type::VOID => Value::Null,
            _ => return Err(format!("a column has the type {kind}").into()),
        }))
    }

    fn from_sql_null(_: &Type) -> Converted<Self> {
        Ok(Self(Value::Null))
    }

    fn accepts(_: &Type) -> bool {
        true
    }
}

/// Many values as one parameter, for `string_to_array(?, ',')`.
pub(crate) fn list(items: impl IntoIterator<Item: ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(",")
}
