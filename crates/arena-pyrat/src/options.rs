//! The rules, the players and the cheese.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use arena_contest::{
    BotKind, Error, GameOptions, Identity, NewControls, Seating, SharedDialect, read_text,
};
use pyrat_rules::{Cell, FixedMaze, Mazes, PyRat, Setup, Start};

use crate::dialect::PyRatDialect;
use crate::identity::PLACES;
use crate::maze_options::MazeOptions;
use crate::names::Names;

pub(crate) const MAX_TURNS: i64 = 100_000_000;
const USUAL_STALL: u32 = 1000;
const CLASS_STALL: u32 = 100;
const MAZE_FILE_LIMIT_MB: u64 = 16;
const CORNERS: [Start; 4] =
    [Start::TopLeft, Start::BottomRight, Start::TopRight, Start::BottomLeft];

/// PyRat's options. Start from `Options::default()`, and set the fields that differ.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[non_exhaustive]
pub struct Options {
    /// The rule set, with its maze generator [default: current, or legacy for a legacy maze file]
    #[cfg_attr(feature = "cli", arg(long, ignore_case = true))]
    pub rules: Option<RuleSet>,
    /// Pieces of cheese [default: 21; legacy: 41]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub cheese: Option<usize>,
    /// center, corners or random; or one a seat, also from top-left, top-right, bottom-left,
    /// bottom-right, same and cell numbers [default: center alone, random against a rival;
    /// legacy: corners]
    #[cfg_attr(feature = "cli", arg(long, value_name = "PLACE", value_delimiter = ','))]
    pub start: Vec<String>,
    /// A team for each seat, such as a,a,b,b [default: each for itself]
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAMES", value_delimiter = ','))]
    pub teams: Vec<String>,
    /// What outside bots call the players, in the order given [default: each bot's own name for
    /// itself, and "opponent" for its rival]
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAMES", value_delimiter = ','))]
    pub names: Vec<String>,
    /// Call the postprocessing function of legacy Python files
    #[cfg_attr(feature = "cli", arg(long))]
    pub postprocessing: bool,
    /// Cut a game short after this many turns [default: 100000; legacy: 2000]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub max_turns: Option<u32>,
    /// End a game after this many turns in which nobody moves; 0 is never [default: 1000, or 0 with
    /// --max-turns; in a class: 100]
    #[cfg_attr(feature = "cli", arg(long, value_name = "TURNS"))]
    pub stall: Option<u32>,
    /// A legacy maze file, or a fixed maze as a Python or JSON literal
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE", alias = "maze"))]
    pub maze_file: Option<PathBuf>,
    /// The options of the maze generators.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub maze: MazeOptions,
}

/// A generation of PyRat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum RuleSet {
    /// The rules of the `pyrat` library
    Current,
    /// The rules of the older `pyrat.py`
    Legacy,
}

impl GameOptions for Options {
    type Game = PyRat;

    const CONTROLS: Option<NewControls<PyRat>> = Some(|_| Box::new(crate::controls::Steering));
    const STARTER: Option<&'static str> = Some(crate::python::STARTER);

    fn bots() -> Vec<BotKind<PyRat>> {
        crate::bots::all()
    }

    fn game(&self, bots: usize) -> Result<PyRat, Error> {
        self.check()?;
        let fixed = self.maze_file.as_deref().map(read_maze).transpose()?;
        let legacy_file = fixed.as_ref().is_some_and(|fixed| fixed.starts().is_some());
        let legacy = self.rules.map_or(legacy_file, |rules| rules == RuleSet::Legacy);
        let mut setup = if legacy { Setup::legacy() } else { Setup::current() }.players(bots);

        setup.mazes = match fixed {
            Some(fixed) if self.cheese.is_some() && !fixed.cheese().is_empty() => {
                return Err(Error::input(
                    "--cheese cannot be used with a maze file that places its own cheese",
                ));
            }
            Some(fixed) => Mazes::Fixed(Box::new(fixed)),
            None if legacy => Mazes::Legacy(self.maze.legacy()?),
            None => Mazes::Current(self.maze.current()?),
        };
        setup.cheese = self.cheese.unwrap_or(setup.cheese);
        setup.max_turns = self.max_turns.unwrap_or(setup.max_turns);
        setup.stall = self.stall.unwrap_or(if self.max_turns.is_some() { 0 } else { USUAL_STALL });
        self.place_players(&mut setup)?;
        self.form_teams(&mut setup)?;
        self.check_names(&setup)?;
        PyRat::new(setup).map_err(Error::input)
    }

    fn class_game(&self, bots: usize) -> Result<PyRat, Error> {
        Self { stall: self.stall.or(Some(CLASS_STALL)), ..self.clone() }.game(bots)
    }

    fn identify(&self, game: &PyRat, identity: &mut Identity) -> Result<(), Error> {
        crate::identity::describe(game.setup(), identity);
        identity.set("--postprocessing", self.postprocessing);
        if let Some(turns) = self.stall {
            identity.set("--stall", turns);
        }
        for (flag, names) in [("--names", &self.names), ("--teams", &self.teams)] {
            if !names.is_empty() {
                let names: Vec<&str> = names.iter().map(|name| name.trim()).collect();
                identity.set(flag, names.join(","));
            }
        }
        self.maze_file.iter().try_for_each(|path| identity.set_text_file("--maze-file", path))
    }

    fn dialect(
        &self,
        game: &PyRat,
        seating: Seating,
    ) -> Result<Option<SharedDialect<PyRat>>, Error> {
        let trimmed = |names: &[String]| names.iter().map(|name| name.trim().into()).collect();
        let names = Names {
            players: trimmed(&self.names),
            teams: trimmed(&self.teams),
            own: seating.index,
        };
        Ok(Some(Arc::new(PyRatDialect {
            rules: game.setup().rules,
            names,
            postprocessing: self.postprocessing,
            told_ms: None,
        })))
    }
}

impl Options {
    fn check(&self) -> Result<(), Error> {
        if self.max_turns.is_some_and(|turns| !(1..=MAX_TURNS).contains(&turns.into())) {
            return Err(Error::input(format!("--max-turns must be from 1 to {MAX_TURNS}")));
        }
        if self.maze_file.is_some() && self.maze != MazeOptions::default() {
            return Err(Error::input(
                "--maze-file cannot be used with the options of a maze generator, such as --width",
            ));
        }
        Ok(())
    }

    fn check_names(&self, setup: &Setup) -> Result<(), Error> {
        if !self.names.is_empty() {
            check_one_a_seat("--names", &self.names, setup)?;
        }
        for (index, name) in self.names.iter().map(|name| name.trim()).enumerate() {
            if self.names[..index].iter().any(|earlier| earlier.trim() == name) {
                return Err(Error::input(format!("--names has '{name}' twice")));
            }
        }
        Ok(())
    }

    fn place_players(&self, setup: &mut Setup) -> Result<(), Error> {
        if self.start.len() > 1 {
            check_one_a_seat("--start", &self.start, setup)?;
        }
        // The legacy generator's own starts are corners, which it keeps free of cheese.
        let own_corners = matches!(setup.mazes, Mazes::Legacy(_));
        for (index, (seat, place)) in
            setup.seats.iter_mut().zip(self.start.iter().cycle()).enumerate()
        {
            let corner = if own_corners { Start::Usual } else { CORNERS[index % CORNERS.len()] };
            let mut places = PLACES.into_iter().chain([("corners", corner)]);
            let names = places.clone().map(|(name, _)| name);
            let spelling =
                place.trim().to_lowercase().replace('_', "-").replace("centre", "center");
            let named = places.find(|(name, _)| *name == spelling).map(|(_, start)| start);
            let numbered =
                spelling.parse::<u32>().ok().map(|index| Start::Cell(Cell::new(index as usize)));
            seat.start = named.or(numbered).ok_or_else(|| Error::unknown("start", place, names))?;
        }
        Ok(())
    }

    fn form_teams(&self, setup: &mut Setup) -> Result<(), Error> {
        if !self.teams.is_empty() {
            check_one_a_seat("--teams", &self.teams, setup)?;
        }
        for (seat, team) in setup.seats.iter_mut().zip(&self.teams) {
            seat.team = self.teams.iter().take_while(|other| other.trim() != team.trim()).count();
        }
        Ok(())
    }
}

fn check_one_a_seat(flag: &str, values: &[String], setup: &Setup) -> Result<(), Error> {
    let given = values.len();
    let seats = setup.seats.len();
    if given == seats {
        return Ok(());
    }
    Err(Error::input(format!("{flag} has {given} value(s), but each game has {seats} player(s)")))
}

pub(crate) fn read_maze(path: &Path) -> Result<FixedMaze, Error> {
    let text = read_text(path, MAZE_FILE_LIMIT_MB)?;
    text.parse().map_err(|error| Error::input(format!("{}, {error}", path.display())))
}
