//! The rules, the players and the cheese.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use arena_cli::{
    BotKind, Error, FrontEnd, Identity, NewControls, Seating, SharedDialect, read_text,
};
use clap::{Args, ValueEnum, value_parser};
use pyrat_rules::{Cell, FixedMaze, Mazes, PyRat, Setup, Start};

use crate::dialect::PyRatDialect;
use crate::maze_options::MazeOptions;
use crate::names::Names;

pub(crate) const MAX_TURNS: i64 = 100_000_000;
const MAZE_FILE_LIMIT_MB: u64 = 16;
pub(crate) const PLACES: [(&str, Start); 7] = [
    ("center", Start::Center),
    ("random", Start::Random),
    ("top-left", Start::TopLeft),
    ("top-right", Start::TopRight),
    ("bottom-left", Start::BottomLeft),
    ("bottom-right", Start::BottomRight),
    ("same", Start::Same),
];
const CORNERS: [Start; 4] =
    [Start::TopLeft, Start::BottomRight, Start::TopRight, Start::BottomLeft];

/// PyRat's options.
#[derive(Args)]
pub struct Options {
    /// The rule set, with its maze generator [default: current, or legacy for a legacy maze file]
    #[arg(long, ignore_case = true)]
    rules: Option<RuleSet>,
    /// Pieces of cheese [default: 21; legacy: 41]
    #[arg(long, value_name = "N")]
    cheese: Option<usize>,
    /// center, corners or random; or one a seat, also from top-left, top-right, bottom-left,
    /// bottom-right, same and cell numbers [default: center alone, random against a rival;
    /// legacy: corners]
    #[arg(long, value_name = "PLACE", value_delimiter = ',')]
    start: Vec<String>,
    /// A team for each seat, such as a,a,b,b [default: each for itself]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    teams: Vec<String>,
    /// What outside bots call the players, in the order given [default: each bot's own name for
    /// itself, and "opponent" for its rival]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    names: Vec<String>,
    /// Call the postprocessing function of legacy Python files
    #[arg(long)]
    postprocessing: bool,
    /// Cut a game short after this many turns [default: 100000; legacy: 2000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MAX_TURNS))]
    max_turns: Option<u32>,
    /// A legacy maze file, or a fixed maze as a Python or JSON literal
    #[arg(long, value_name = "FILE", alias = "maze", conflicts_with = "MazeOptions")]
    maze_file: Option<PathBuf>,
    #[command(flatten)]
    maze: MazeOptions,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum RuleSet {
    Current,
    Legacy,
}

impl FrontEnd for Options {
    type Game = PyRat;

    const CONTROLS: Option<NewControls<PyRat>> = Some(|_| Box::new(crate::controls::Steering));
    const STARTER: Option<&'static str> = Some(crate::python::STARTER);

    fn bots() -> Vec<BotKind<PyRat>> {
        crate::bots::all()
    }

    fn game(&self, bots: usize) -> Result<PyRat, Error> {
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
        self.place_players(&mut setup)?;
        self.form_teams(&mut setup)?;
        self.check_names(&setup)?;
        PyRat::new(setup).map_err(Error::input)
    }

    fn identify(&self, game: &PyRat, identity: &mut Identity) -> Result<(), Error> {
        crate::identity::describe(game.setup(), identity);
        identity.set("--postprocessing", self.postprocessing);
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
    let (given, seats) = (values.len(), setup.seats.len());
    if given == seats {
        return Ok(());
    }
    Err(Error::input(format!("{flag} has {given} value(s), but each game has {seats} player(s)")))
}

pub(crate) fn read_maze(path: &Path) -> Result<FixedMaze, Error> {
    let text = read_text(path, MAZE_FILE_LIMIT_MB)?;
    text.parse().map_err(|error| Error::input(format!("{}, {error}", path.display())))
}
