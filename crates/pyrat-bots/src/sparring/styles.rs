use pyrat_rules::Cell;

use super::{Race, Runner, Style};

#[derive(Clone, Copy, Debug, Default)]
pub struct Cautious;

impl Style for Cautious {
    fn target(race: &Race) -> Option<Cell> {
        race.cheese
            .iter()
            .copied()
            .min_by_key(|&cell| (race.is_lost(cell), race.arrival(race.me, cell)))
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Clusters;

impl Style for Clusters {
    fn target(race: &Race) -> Option<Cell> {
        /// Pieces within this many turns of a centre form its cluster.
        const RADIUS: u64 = 10;
        /// The pieces that are tried as centres.
        const CENTRES: usize = 50;

        let cluster = |centre: Cell| {
            let table = race.routes.table(centre);
            let is_near =
                move |&cell: &Cell| table.distance(cell).is_some_and(|turns| turns <= RADIUS);
            race.cheese.iter().copied().filter(is_near)
        };
        let worth = |centre: Cell| {
            let entrance = cluster(centre).min_by_key(|&cell| race.arrival(race.me, cell))?;
            Some((
                cluster(centre).count() as f64 / (race.arrival(race.me, entrance) + 3) as f64,
                entrance,
            ))
        };
        let clusters = nearest_few(race, CENTRES).into_iter().filter_map(worth);
        clusters.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, entrance)| entrance)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Racer;

impl Style for Racer {
    fn target(race: &Race) -> Option<Cell> {
        let theirs = race.rival.and_then(|rival| race.nearest(rival));
        theirs.filter(|&cell| !race.is_lost(cell)).or_else(|| race.nearest(race.me))
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Forecaster;

impl Style for Forecaster {
    fn target(race: &Race) -> Option<Cell> {
        const CANDIDATES: usize = 8;
        nearest_few(race, CANDIDATES)
            .into_iter()
            .rev()
            .max_by_key(|&first| lead_after(race.clone(), first))
    }
}

/// The pieces won less those lost, if we go for `first` and then both take the nearest each time.
fn lead_after(mut race: Race, first: Cell) -> i32 {
    const HORIZON: usize = 50;

    let mut lead = 0;
    for _ in 0..HORIZON {
        let target =
            race.cheese.contains(&first).then_some(first).or_else(|| race.nearest(race.me));
        let reach = |runner, cell| Runner { cell, time: race.arrival(runner, cell) };
        let Some(me) = target.map(|cell| reach(race.me, cell)) else { break };
        let rival = race.rival.and_then(|rival| Some(reach(rival, race.nearest(rival)?)));
        let eaten = match rival.filter(|rival| rival.time < me.time) {
            Some(rival) => {
                (race.rival, lead) = (Some(rival), lead - 1);
                rival.cell
            }
            None => {
                (race.me, lead) = (me, lead + 1);
                me.cell
            }
        };
        race.cheese.retain(|&cell| cell != eaten);
    }
    lead
}

fn nearest_few(race: &Race, count: usize) -> Vec<Cell> {
    let mut cheese = race.cheese.clone();
    cheese.sort_by_cached_key(|&cell| race.arrival(race.me, cell));
    cheese.truncate(count);
    cheese
}
