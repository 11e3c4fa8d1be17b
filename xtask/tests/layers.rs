//! The rules of `docs/architecture.md` on which crate may know, and do, what.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Layer {
    Algorithm,
    Contract,
    Game(&'static str),
    Harness,
    Contests,
    /// The commands that all front ends share.
    Commands,
    FrontEnd(&'static str),
    Glue,
    /// The extension module, which goes to PyPI and not to crates.io.
    Python,
    /// For tests, benchmarks and chores. Nothing that is published depends on it.
    Development,
}

use Layer::*;

const LAYERS: &[(Layer, &[&str])] = &[
    (Algorithm, &["finite-mdp", "match-stats", "maze-graph", "tsp-heuristics", "tsplib-io"]),
    (Contract, &["game-core"]),
    (Game("pyrat"), &["pyrat-rules", "pyrat-bots"]),
    (Game("tetris"), &["tetris-rules", "tetris-mdp", "tetris-learned"]),
    (Game("pacman"), &["pacman-rules", "pacman-eval"]),
    (Game("synchro"), &["synchro-rules", "synchro-bots"]),
    (Harness, &["bot-host", "match-runner", "replay-view"]),
    (Contests, &["arena-contest"]),
    (Commands, &["arena-cli"]),
    (FrontEnd("pyrat"), &["arena-pyrat"]),
    (FrontEnd("tetris"), &["arena-tetris"]),
    (FrontEnd("pacman"), &["arena-pacman"]),
    (FrontEnd("synchro"), &["arena-synchro"]),
    (FrontEnd("routes"), &["arena-routes"]),
    (Glue, &["arena"]),
    (Python, &["arena-python"]),
    (Development, &["arena-benches", "mangle", "xtask"]),
];

impl Layer {
    fn of(name: &str) -> Option<Self> {
        LAYERS.iter().find(|(_, names)| names.contains(&name)).map(|&(layer, _)| layer)
    }

    fn may_use(self, other: Self) -> bool {
        match (self, other) {
            (Development, _) | (Glue, Commands | FrontEnd(_)) => true,
            (Python, other) => other != Development,
            (Glue, _) => false,
            (_, Algorithm) => true,
            (Game(_) | Harness | Contests | Commands | FrontEnd(_), Contract) => true,
            (Game(own) | FrontEnd(own), Game(game)) => own == game,
            (Harness | Contests | Commands | FrontEnd(_), Harness) => true,
            (Commands | FrontEnd(_), Contests) | (FrontEnd(_), Commands) => true,
            _ => false,
        }
    }

    /// Whether it is barred from clap, from printing and from exiting.
    fn is_library(self) -> bool {
        matches!(self, Algorithm | Contract | Game(_) | Harness | Contests)
    }
}

/// What each package needs in order to build. What only its tests need is left out.
type Graph<'a> = BTreeMap<&'a str, BTreeSet<&'a str>>;

fn breaches(members: &[&str], graph: &Graph) -> Vec<String> {
    let mut breaches = Vec::new();
    for &name in members {
        let Some(layer) = Layer::of(name) else {
            breaches.push(format!("{name} is in no layer"));
            continue;
        };
        for used in graph.get(name).into_iter().flatten() {
            if Layer::of(used).is_some_and(|other| !layer.may_use(other)) {
                breaches.push(format!("{name} must not use {used}"));
            }
        }
        if layer.is_library() && compiled_for(name, graph).contains("clap") {
            breaches.push(format!("{name} compiles clap"));
        }
    }
    breaches
}

fn compiled_for<'a>(name: &'a str, graph: &Graph<'a>) -> BTreeSet<&'a str> {
    let mut seen = BTreeSet::new();
    let mut waiting = vec![name];
    while let Some(next) = waiting.pop() {
        if seen.insert(next) {
            waiting.extend(graph.get(next).into_iter().flatten());
        }
    }
    seen
}

fn prints_or_exits(code: &str) -> bool {
    let signs = ["print!", "println!", "dbg!", "stdout()", "stderr()", "exit(", "process::abort"];
    // The start of a longer name, as in `ghost_exit(`, or a method of our own does not count.
    let is_own = |before: &str| before.ends_with(['_', '.']) || before.ends_with("fn ");
    signs.iter().any(|sign| code.match_indices(sign).any(|(at, _)| !is_own(&code[..at])))
}

/// Whether code takes over what belongs to the whole program: its arguments, name, signals or panics.
fn assumes_the_program(code: &str) -> bool {
    let signs = ["env::args", "args_os", "current_exe", "ctrlc", "signal_hook", "set_hook"];
    signs.iter().any(|sign| code.contains(sign))
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

static METADATA: LazyLock<Value> = LazyLock::new(|| {
    let arguments = "metadata --format-version 1 --all-features --filter-platform host-tuple";
    let mut cargo = Command::new(env!("CARGO"));
    let output = cargo.args(arguments.split(' ')).current_dir(root()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
});

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().unwrap().iter()
}

fn package(id: &Value) -> &'static Value {
    list(&METADATA["packages"]).find(|package| package["id"] == *id).unwrap()
}

fn members() -> impl Iterator<Item = &'static Value> {
    list(&METADATA["workspace_members"]).map(package)
}

fn name(package: &Value) -> &str {
    package["name"].as_str().unwrap()
}

fn folder(package: &Value) -> &Path {
    Path::new(package["manifest_path"].as_str().unwrap()).parent().unwrap()
}

fn graph() -> Graph<'static> {
    let mut graph = Graph::new();
    for node in list(&METADATA["resolve"]["nodes"]) {
        let needed = |edge: &&Value| list(&edge["dep_kinds"]).any(|kind| kind["kind"] != "dev");
        let used = list(&node["deps"]).filter(needed).map(|edge| name(package(&edge["pkg"])));
        graph.entry(name(package(&node["id"]))).or_default().extend(used);
    }
    graph
}

/// The Rust files of these layers in which a line that is no comment matches.
fn files_with(layers: fn(Layer) -> bool, matches: fn(&str) -> bool) -> Vec<PathBuf> {
    let chosen = members().filter(|package| Layer::of(name(package)).is_some_and(layers));
    let mut waiting: Vec<PathBuf> = chosen.map(|package| folder(package).join("src")).collect();
    let mut found = Vec::new();
    while let Some(path) = waiting.pop() {
        if path.is_dir() {
            waiting.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(&path).unwrap();
            if text.lines().filter(|line| !line.trim_start().starts_with("//")).any(matches) {
                found.push(path.strip_prefix(root()).unwrap().to_owned());
            }
        }
    }
    found
}

#[test]
fn the_workspace_keeps_to_its_layers() {
    let members: Vec<&str> = members().map(name).collect();
    let graph = graph();
    assert!(compiled_for("arena", &graph).is_superset(&["clap", "maze-graph"].into()));
    assert_eq!(breaches(&members, &graph), [""; 0]);
    for placed in LAYERS.iter().flat_map(|&(_, names)| names) {
        assert!(members.contains(placed), "{placed} has a layer, but is no member");
    }
}

#[test]
fn a_made_up_workspace_breaks_each_rule() {
    let graph = Graph::from([
        ("maze-graph", ["game-core", "tsplib-io"].into()),
        ("finite-mdp", ["match-runner", "handy"].into()),
        ("handy", ["clap"].into()),
        ("pyrat-bots", ["pyrat-rules", "tetris-rules", "bot-host"].into()),
        ("replay-view", ["game-core", "pacman-rules", "mangle"].into()),
        ("arena-contest", ["arena-cli", "bot-host", "pyrat-rules"].into()),
        ("arena-cli", ["clap", "synchro-rules"].into()),
        ("arena-tetris", ["arena-cli", "arena-pyrat", "pyrat-rules", "tetris-mdp"].into()),
        ("arena", ["arena-tetris", "tetris-mdp"].into()),
    ]);
    let members: Vec<&str> = graph.keys().copied().collect();
    let expected = [
        "arena must not use tetris-mdp",
        "arena-cli must not use synchro-rules",
        "arena-contest must not use arena-cli",
        "arena-contest must not use pyrat-rules",
        "arena-contest compiles clap",
        "arena-tetris must not use arena-pyrat",
        "arena-tetris must not use pyrat-rules",
        "finite-mdp must not use match-runner",
        "finite-mdp compiles clap",
        "handy is in no layer",
        "maze-graph must not use game-core",
        "pyrat-bots must not use bot-host",
        "pyrat-bots must not use tetris-rules",
        "replay-view must not use mangle",
        "replay-view must not use pacman-rules",
    ];
    assert_eq!(breaches(&members, &graph), expected);
}

#[test]
fn libraries_neither_print_nor_exit() {
    // The terminal viewer draws when a front end asks it to.
    let (viewer, others): (Vec<_>, Vec<_>) = files_with(Layer::is_library, prints_or_exits)
        .into_iter()
        .partition(|file| file.starts_with("crates/replay-view/src/terminal"));
    assert!(!viewer.is_empty(), "the search misses even the viewer");
    assert!(others.is_empty(), "these print or exit: {others:?}");
}

#[test]
fn libraries_leave_arguments_and_signals_to_the_program() {
    assert!(!files_with(|layer| layer == Commands, assumes_the_program).is_empty());
    let mut files = files_with(Layer::is_library, assumes_the_program);
    // The terminal viewer must put the terminal back, however the program ends.
    files.retain(|file| !file.starts_with("crates/replay-view/src/terminal"));
    assert!(files.is_empty(), "these assume the program: {files:?}");
}

#[test]
fn a_games_options_need_no_clap() {
    for game in ["arena-pyrat", "arena-tetris", "arena-pacman", "arena-synchro"] {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["tree", "--no-default-features", "--edges", "normal", "--package", game]);
        let tree = String::from_utf8(cargo.current_dir(root()).output().unwrap().stdout).unwrap();
        assert!(tree.contains("arena-contest") && !tree.contains("clap"), "{tree}");
    }
}

#[test]
fn printing_and_exiting_are_told_from_their_lookalikes() {
    for code in ["eprintln!(\"a\")", "print!(\"a\")", "io::stderr().lock()", "process::exit(1)"] {
        assert!(prints_or_exits(code), "{code}");
    }
    for code in ["writeln!(file)", "child.stdout(pipe)", "board.exit(cell)", "fn exit(&self)"] {
        assert!(!prints_or_exits(code), "{code}");
    }
}

#[test]
fn one_module_knows_bincode() {
    let files = files_with(|layer| layer != Development, |code| code.contains("bincode"));
    assert_eq!(files.len(), 1, "{files:?}");
}

#[test]
fn each_published_crate_has_a_description_and_a_readme() {
    let mut faults = Vec::new();
    for package in members() {
        let is_published = package["publish"].is_null();
        if is_published == matches!(Layer::of(name(package)), Some(Development | Python)) {
            faults.push(format!("{} has the wrong `publish`", name(package)));
        }
        if is_published && package["description"].as_str().is_none_or(str::is_empty) {
            faults.push(format!("{} has no description", name(package)));
        }
        let readme = package["readme"].as_str().map(|file| folder(package).join(file));
        if is_published && !readme.is_some_and(|readme| readme.is_file()) {
            faults.push(format!("{} has no README", name(package)));
        }
    }
    assert_eq!(faults, [""; 0]);
}
