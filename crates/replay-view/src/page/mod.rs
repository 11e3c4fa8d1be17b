//! Self-contained web pages: each is one file that loads nothing and works offline.
//!
//! # How it works
//!
//! A page is a string of HTML, with its styles, its script and its data inside it. The charts of a
//! report are drawn here, as SVG. A game is drawn in the browser: its replay is compressed into an
//! attribute of an `<arena-player>` element, which the script unpacks and plays. Whatever text
//! comes from a bot or a user is escaped, and the page's policy lets no other script run.
//!
//! # Terms
//!
//! - The *document* is the frame that all pages share.
//! - A [`Sheet`] is a page of results: a headline, and then *sections*.
//! - The *player* is the element that plays one game. A page may hold several.
//! - A *tone* is the CSS class that gives a bot its colour in the charts.
//! - A thought is *abridged* if its worst choices or the end of its route were left out, to keep
//!   the page small.
//!
//! # Reading the source
//!
//! 1. `document.rs` makes the frame, and escapes text.
//! 2. `replay.rs` packs a game for the player. In the `assets` folder, `timeline.js` unpacks it,
//!    and `player.js` keeps the board and the panels at the same turn.
//! 3. `sheet.rs` puts sections together, and `chart/axis.rs` begins the charts that go in them.
//! 4. `report/mod.rs` lists the sections of a contest's page. Each is a function of the
//!    `RankedContest` in `report/ranked.rs`.

mod chart;
mod class;
mod document;
#[doc(hidden)] // Shared with the drawing of `arena tsp --svg`, and no part of our interface.
pub mod marks;
mod replay;
mod report;
mod sheet;

pub use chart::{LineChart, RouteMap};
pub use replay::replay;
pub use report::{ReportPage, report};
pub use sheet::Sheet;
