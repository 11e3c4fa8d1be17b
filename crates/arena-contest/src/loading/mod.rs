//! Loading bots: from a [`BotSpec`](crate::BotSpec) to an entrant that can play.

mod field;
mod folders;
mod host_options;
mod loader;
mod outside;
mod privacy;

pub(crate) use field::{Field, Required};
pub(crate) use folders::FolderSearch;
pub use host_options::HostOptions;
pub use loader::Loader;
pub(crate) use loader::{Loaded, find_kind, path_of};
pub(crate) use outside::java_adapter;
pub(crate) use privacy::sandbox_warning;
