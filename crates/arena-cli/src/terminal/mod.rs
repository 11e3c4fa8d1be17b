//! The user's terminal: printing, progress, Ctrl-C, the viewer and the keyboard.

mod console;
mod explain;
mod human;
pub(crate) mod interrupt;
mod printing;
mod progress;
mod watch;

pub(crate) use console::console;
pub(crate) use explain::Explainer;
pub(crate) use human::{Humans, seat_humans};
pub use printing::{exit_code, print, print_json, show_incidents, show_output, tell, warn};
pub use progress::{EventPrinter, progress_bar};
pub use watch::Watch;
