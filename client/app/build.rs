//! Gives the program what it needs on Windows.

#[path = "../../host/deploy/windows/program.rs"]
mod program;

fn main() -> std::io::Result<()> {
    program::describe("Parlor")
}
