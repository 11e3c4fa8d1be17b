//! Java projects as bots. `source.rs` reads one file, `project.rs` gathers a player's files, and
//! `compiler.rs` builds them. The game's own adapter stands in for the course's platform.

mod compiler;
mod project;
mod source;

pub(crate) use compiler::JavaBot;
pub(crate) use project::{Project, is_java, may_be_project, players_in};
