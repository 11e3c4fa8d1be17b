//! Game bots in child processes: any language through a JSON Lines protocol, and Python files
//! through an adapter.
//!
//! A game describes its views and actions in a [`Dialect`]. A [`Host`] turns a command or a file
//! into a [`Program`], whose contestants take their seats like any other bot. One that hangs,
//! crashes or floods its output costs only itself.
//!
//! ```
//! let host = bot_host::Host::new(bot_host::Settings::default())?;
//! # drop(host);
//! # Ok::<(), bot_host::Error>(())
//! ```

mod connection;
mod dialect;
mod host;
mod outsider;
mod platform;
mod printed;
mod protocol;
mod python;

pub use dialect::{Clocks, Dialect, Late};
pub use host::{Error, Host, Program, Settings};
pub use protocol::PROTOCOL_VERSION;
pub use python::PythonModules;
