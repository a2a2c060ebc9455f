//! Gives the program what it needs on Windows.

#[path = "../deploy/windows/program.rs"]
mod program;

fn main() -> std::io::Result<()> {
    program::describe("Parlor host")
}
