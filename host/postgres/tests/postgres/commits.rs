//! A transaction that is interrupted is kept whole and once, or not at all.

use parlor_postgres::Postgres;
use parlor_store::params;
use parlor_store::sql::{Access, Database};
use parlor_test_database::psql;

use crate::Backend;

#[test]
fn a_value_that_cannot_be_sent_keeps_its_whole_transaction_out() {
    let backend = Backend::new();
    let database = Postgres::open(&backend.url).unwrap();
    let insert = "INSERT INTO documents (name, json, revision) VALUES (?1, '', ?2)";
    for statements in [1, 100] {
        let written = database.transact(Access::Write, |sql| {
            (0..statements).try_for_each(|number: u32| sql.run(insert, params![number.to_string(), 1_u32]))?;
            sql.run(insert, params!["last", "not a number"])
        });
        assert!(written.is_err());
        // The lock waits for the transaction to end.
        assert_eq!(psql(&backend.url, "LOCK documents; SELECT count(*) FROM documents"), "0");
    }
}
