//! Game bots in child processes: any language through a JSON Lines protocol, and Python files
//! through an adapter.
//!
//! A game describes its views and actions in a [`Dialect`]. A [`Host`] turns a command or a file
//! into a [`Program`], whose contestants take their seats like any other bot. One that hangs,
//! crashes or floods its output costs only itself.
//!
//! ```
//! use std::sync::Arc;
//!
//! use bot_host::{Clocks, Dialect, Host, Late, Settings};
//! use serde_json::{Value, json};
//! # use game_core::{Answer, Game, Metric, SetupError, Status};
//! # struct Count;
//! # impl Game for Count {
//! #     const NAME: &'static str = "count";
//! #     const METRICS: &'static [Metric] = &[Metric::lower("turns")];
//! #     type State = (u32, u32);
//! #     type View<'a> = u32;
//! #     type Action = bool;
//! #     fn seats(&self) -> usize { 1 }
//! #     fn start(&self, _: u64) -> Result<(u32, u32), SetupError> { Ok((0, 0)) }
//! #     fn status(&self, state: &(u32, u32)) -> Status {
//! #         if state.0 < 10 { Status::Playing } else { Status::Over }
//! #     }
//! #     fn view(&self, state: &(u32, u32), _: usize) -> u32 { state.0 }
//! #     fn step(&self, state: &mut (u32, u32), answers: &[Answer<bool>]) {
//! #         *state = (state.0 + 1 + u32::from(answers[0] == Answer::Action(true)), state.1 + 1);
//! #     }
//! #     fn measure(&self, state: &(u32, u32), _: usize) -> Vec<f64> { vec![state.1.into()] }
//! # }
//!
//! /// `Count` is the game on `game_core`'s page: reach ten, by one or two at a time.
//! struct CountDialect;
//!
//! impl Dialect<Count> for CountDialect {
//!     fn board(&self, _count: &u32) -> Value { json!({ "goal": 10 }) }
//!     fn view(&self, count: &u32) -> Value { json!(count) }
//!     fn action(&self, _count: &u32, answer: &Value) -> Result<bool, String> {
//!         answer.as_bool().ok_or("expected true or false".into())
//!     }
//!     fn clocks(&self) -> Clocks { Clocks::from_millis(10_000, 10_000, Late::Dropped) }
//! }
//!
//! // A whole bot: it answers each numbered request with "count two".
//! let bot = r#"n=0; while read -r _; do n=$((n+1)); echo "{\"id\":$n,\"action\":true}"; done"#;
//! # if cfg!(windows) { return Ok(()); }
//! let host = Host::new(Settings::default())?;
//! let program = host.command(vec!["sh".into(), "-c".into(), bot.into()], Arc::new(CountDialect))?;
//!
//! let record = game_core::play_unwatched(&Count, 0, vec![program.contestant()])?;
//! assert_eq!(record.seats[0].metrics, [5.0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # How it works
//!
//! The referee calls a bot and waits for it, so a bot that never returns would stop the whole
//! run. A bot in its own process can be timed and killed. The host writes each request as one line
//! of JSON to the process's standard input, and waits for one line on its standard output. A game
//! is the requests `hello` and `start`, then `turn` for each turn, and `end`. Whatever goes wrong
//! on the way becomes a fault of that bot, and the game goes on.
//!
//! # Terms
//!
//! - A *program* is one bot for a whole run, and a *hosted bot* is that program in one seat of one
//!   game. The *pool* keeps a process between games, if the program allows that.
//! - A *dialect* is one game's views and actions as JSON. An *adapter* is the Python code that
//!   presents them to a player's file in the form that its course uses.
//! - The *bootstrap* is the source of our Python modules, which is sent to a new interpreter before
//!   the first request, so that nothing has to be installed.
//! - A request is *overdue* once it has missed its limit. A bot that then stays silent for that
//!   limit again, and for at least five seconds, has *hung* and is out of the game.
//! - *Core wait* is the time for which a bot was ready to run but had no core. It is not on the
//!   bot's clock.
//!
//! # Reading the source
//!
//! 1. `protocol.rs` and `dialect.rs` define the messages.
//! 2. `hosted_bot.rs` plays one game, and decides what each fault costs.
//! 3. `connection.rs` waits for one reply, until the limit that `deadline.rs` computes.
//! 4. `host.rs`, `program.rs`, `launcher.rs` and `pool.rs` lead from a command to a process.
//! 5. `python.rs` starts an interpreter. In the `python` folder, `arena_boot.py` receives the
//!    bootstrap, `arena_server.py` answers requests, and `arena_forks.py` forks for each game.
//! 6. `platform/portable.rs` is a child process in its plainest form. `platform/unix` adds memory
//!    limits, core waits, a shared core for quick bots, and the cleanup after a run.
//! 7. `sandbox/mod.rs` keeps a bot to its own files.

#[cfg(any(windows, test))]
mod cmd_exe;
mod connection;
mod console;
mod deadline;
mod dialect;
mod error;
mod file_use;
mod host;
mod hosted_bot;
mod launcher;
mod platform;
mod pool;
mod printed;
mod program;
mod protocol;
mod python;
mod sandbox;
mod scratch;
mod settings;

pub use console::Console;
pub use dialect::{Clocks, Dialect, JavaAdapter, Late};
pub use error::Error;
pub use file_use::{Access, FileUse};
pub use host::Host;
pub use program::Program;
pub use protocol::PROTOCOL_VERSION;
pub use python::{PythonBot, PythonModules};
pub use sandbox::Sandbox;
pub use settings::Settings;
