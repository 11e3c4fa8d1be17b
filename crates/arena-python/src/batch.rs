//! A batch of episodes of one game, which are stepped together.

use std::sync::Arc;

use arena_contest::{Error, Event, GameOptions, Loader, Observer, Side};
use game_core::{Failure, Status};
use serde::Deserialize;

use crate::background::Job;
use crate::episode::{Episode, Occupant};
use crate::games::{Agent, Encoded};
use crate::request::{Bot, Setup};
use crate::state::{Rules, State};

/// The most numbers in one batch of observations, which is then 1 GB.
const MAX_OBSERVED: usize = 1 << 28;
const MAX_EPISODES: usize = 1 << 16;

#[derive(Deserialize)]
pub(crate) struct Request {
    pub(crate) setup: Setup,
    /// For each seat, its bot, or nothing if it learns.
    seats: Vec<Option<Bot>>,
    episodes: usize,
    max_steps: Option<u64>,
}

/// The sizes of a batch's arrays.
pub(crate) struct Layout {
    pub(crate) episodes: usize,
    pub(crate) agents: Vec<Agent>,
    pub(crate) shape: Vec<usize>,
    pub(crate) actions: usize,
}

/// What one step did: a reward for each agent of each episode, and the episodes' two flags.
#[derive(Default)]
pub(crate) struct Stepped {
    pub(crate) rewards: Vec<f64>,
    pub(crate) terminated: Vec<bool>,
    pub(crate) truncated: Vec<bool>,
    /// The first failure of a bot, if it came in this step.
    pub(crate) warning: Option<String>,
}

type Solver = Box<dyn FnOnce(Observer) -> Result<f64, Error> + Send>;

/// A batch of any game.
pub(crate) trait AnyBatch: Send + Sync {
    fn restart(&mut self, episode: usize, seed: Option<u64>) -> Result<(), Error>;
    fn observe(&self, layout: &Layout) -> (Vec<f32>, Vec<i8>);
    fn step(
        &mut self,
        agents: &[Agent],
        numbers: &[usize],
        restarts: bool,
    ) -> Result<Stepped, Error>;
    fn state(&self, episode: usize) -> Option<State>;
    fn solver(&self) -> Solver;
}

struct Batch<G: Encoded> {
    rules: Arc<Rules<G>>,
    seats: Vec<Occupant<G>>,
    episodes: Vec<Episode<G>>,
    max_steps: u64,
    has_warned: bool,
}

pub(crate) fn load<G: Encoded>(
    request: &Request,
    job: &Job,
) -> Result<(Box<dyn AnyBatch>, Layout), Error> {
    let options = request.setup.options::<G>()?;
    let has_two_sides = !options.opponents().is_empty();
    let game = options.game(request.seats.len() - usize::from(has_two_sides))?;
    let opening = game.start(0).map_err(Error::input)?;
    let mut host = request.setup.host::<G>()?;
    host.is_stepped = true;
    let loader = Loader::new(host);
    let mut seats = Vec::new();
    let mut agents = Vec::new();
    for (seat, bot) in request.seats.iter().enumerate() {
        let Some(bot) = bot else {
            let members = game.members(&opening, seat);
            agents.extend((0..members).map(|member| Agent { seat, member }));
            seats.push(Occupant::Agents(members));
            continue;
        };
        let side = if has_two_sides && seat > 0 { Side::Opponent } else { Side::Measured };
        let observer = |event: Event| job.observe(event);
        let entrants = loader.load(&options, &game, &[bot.spec()?], side, &observer)?;
        seats.extend(entrants.into_iter().map(Occupant::Bot));
    }

    let shape = game.shape(&opening);
    let most =
        MAX_EPISODES.min(MAX_OBSERVED / (shape.iter().product::<usize>() * agents.len().max(1)));
    if agents.is_empty() || !(1..=most).contains(&request.episodes) {
        return Err(Error::input(format!(
            "there must be a learner, and from 1 to {most} environments"
        )));
    }
    let layout = Layout { episodes: request.episodes, agents, shape, actions: game.action_count() };
    let episodes = (0..layout.episodes).map(|_| Episode::at(opening.clone(), &seats, 0)).collect();
    let batch = Batch {
        rules: Rules::new(&options, game)?,
        seats,
        episodes,
        max_steps: request.max_steps.unwrap_or(u64::MAX),
        has_warned: false,
    };
    Ok((Box::new(batch), layout))
}

impl<G: Encoded> AnyBatch for Batch<G> {
    fn restart(&mut self, episode: usize, seed: Option<u64>) -> Result<(), Error> {
        let episode =
            self.episodes.get_mut(episode).ok_or(Error::input("there is no such episode"))?;
        episode.restart(&self.rules.game, &self.seats, seed)
    }

    fn observe(&self, layout: &Layout) -> (Vec<f32>, Vec<i8>) {
        let game = &self.rules.game;
        let size: usize = layout.shape.iter().product();
        let count = layout.episodes * layout.agents.len();
        let mut observations = vec![0.0; count * size];
        let mut masks = vec![0; count * layout.actions];
        let mut rows = observations.chunks_mut(size).zip(masks.chunks_mut(layout.actions));
        for episode in &self.episodes {
            for (&agent, (observation, mask)) in layout.agents.iter().zip(&mut rows) {
                game.observe(&episode.state, agent, observation);
                game.mask(&episode.state, agent, mask);
            }
        }
        (observations, masks)
    }

    fn step(
        &mut self,
        agents: &[Agent],
        numbers: &[usize],
        restarts: bool,
    ) -> Result<Stepped, Error> {
        let game = &self.rules.game;
        let status = |episode: &Episode<G>| match game.status(&episode.state) {
            Status::Playing if episode.steps >= self.max_steps => Status::Cut,
            status => status,
        };
        let mut stepped = Stepped::default();
        let mut on_failure = |name: &str, failure: &Failure| {
            if !std::mem::replace(&mut self.has_warned, true) {
                stepped.warning =
                    Some(format!("{name} had a {}: {}", failure.fault, failure.cause));
            }
        };
        for (episode, numbers) in self.episodes.iter_mut().zip(numbers.chunks(agents.len())) {
            let first = stepped.rewards.len();
            if restarts && status(episode) != Status::Playing {
                episode.restart(game, &self.seats, None)?;
                stepped.rewards.resize(first + agents.len(), 0.0);
            } else {
                let total = |state: &G::State, agent: &Agent| game.total_reward(state, agent.seat);
                stepped.rewards.extend(agents.iter().map(|agent| total(&episode.state, agent)));
                episode.step(game, &self.seats, numbers, &mut on_failure);
                for (reward, agent) in stepped.rewards[first..].iter_mut().zip(agents) {
                    *reward = total(&episode.state, agent) - *reward;
                }
            }
            stepped.terminated.push(status(episode) == Status::Over);
            stepped.truncated.push(status(episode) == Status::Cut);
        }
        Ok(stepped)
    }

    fn state(&self, episode: usize) -> Option<State> {
        Some(self.rules.state(self.episodes.get(episode)?.state.clone()))
    }

    fn solver(&self) -> Solver {
        let rules = Arc::clone(&self.rules);
        Box::new(move |observer| rules.game.optimum(observer))
    }
}
