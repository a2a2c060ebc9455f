//! `parlor-host import` copies a single host's data into PostgreSQL.

use std::io::Write;
use std::path::Path;

use parlor_postgres::{Imported, Postgres, import};

use crate::table::write_table;

pub(crate) fn run(data: &Path, database: &str, out: &mut impl Write) -> anyhow::Result<()> {
    let imported = import(data, &Postgres::open(database)?)?;
    write_table(
        out,
        ["TABLE", "ROWS"],
        imported.iter().map(|Imported { table, rows }| [table.to_string(), rows.to_string()]),
    )?;
    Ok(writeln!(out, "Copied {}. Start the hosts with the same --database.", data.display())?)
}
