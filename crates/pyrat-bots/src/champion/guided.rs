//! The tree search of [`tree`](super::tree), with two changes. The [network](super::network) takes
//! the place of random games: it values each new position, and says which targets to try first.
//! And the rival may be played by a [`Mimic`], instead of searching for its own best moves.

use rustc_hash::FxHashMap;

use super::arms::Arms;
use super::atlas::{Atlas, Spot};
use super::mimic::{Crowd, Mimic};
use super::network::features::squash;
use super::network::{Network, Pass};
use super::pieces::{Piece, Pieces};
use super::race::Race;

/// How much worse than its position an untried target is taken to be, in pieces.
const WARINESS: f32 = 0.5;

/// What a search is guided by.
#[derive(Clone, Copy, Debug)]
pub(super) struct Guide<'a> {
    pub(super) network: &'a Network,
    pub(super) atlas: &'a Atlas,
    /// What the network is told of the chance that the rival plays in a simple style.
    pub(super) predictability: f32,
    /// How far the bot and its rival each keep to the network's advice, in pieces.
    pub(super) exploration: [f32; 2],
    /// What a sure win is worth beyond its lead, in pieces.
    pub(super) stakes: f32,
}

#[derive(Clone, Debug)]
pub(super) struct Node {
    /// The bot's, and its rival's.
    pub(super) arms: [Arms; 2],
    visits: f32,
    /// The sums of what the descents were worth, and of the leads that they ended in.
    worth: f32,
    lead: f32,
}

/// What tells positions apart. The turn does not, so a later search finds an earlier one's work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Key {
    left: Pieces,
    spots: [Spot; 2],
    waits: [i32; 2],
    lead_in_halves: i32,
}

/// The positions of a duel that have been searched. In each, both runners are located.
#[derive(Clone, Debug, Default)]
pub(super) struct Positions {
    nodes: Vec<Node>,
    places: FxHashMap<Key, u32>,
    room: usize,
    pass: Box<Pass>,
    /// The nodes of one descent, and the arms taken. A mimicked rival takes none.
    path: Vec<(usize, usize, Option<usize>)>,
}

impl Positions {
    /// Sets the most nodes, and takes their memory at once since growing would stall a move.
    pub(super) fn reserve(&mut self, room: usize) {
        self.room = self.room.max(room);
        self.nodes.reserve(self.room - self.nodes.len());
        self.places.reserve(self.room - self.nodes.len());
    }

    pub(super) fn free(&self) -> usize {
        self.room - self.nodes.len()
    }

    pub(super) fn clear(&mut self) {
        self.nodes.clear();
        self.places.clear();
    }

    /// The lead that the network expects against a rival as good as itself.
    pub(super) fn sound_lead(&mut self, network: &Network, atlas: &Atlas, race: &Race) -> f32 {
        self.pass.read(atlas, race, 0.0);
        self.pass.run(network, &atlas.links);
        race.lead(0.0) + self.pass.gain(network)
    }

    /// The node of a position, which is added if it is new.
    pub(super) fn root(&mut self, guide: &Guide, race: &Race) -> &mut Node {
        let place = self.places.get(&Key::of(race)).map(|&place| place as usize);
        let place = place.unwrap_or_else(|| {
            self.room = self.room.max(self.nodes.len() + 1);
            self.judge(guide, race);
            self.nodes.len() - 1
        });
        &mut self.nodes[place]
    }

    /// Goes down to one new position, and tells the nodes on the way what it is worth.
    pub(super) fn descend(
        &mut self,
        guide: &Guide,
        mut race: Race,
        mimic: Option<&Mimic>,
        mut crowd: Crowd,
    ) {
        let atlas = guide.atlas;
        let (worth, lead) = loop {
            let Some(&place) = self.places.get(&Key::of(&race)) else {
                break self.judge(guide, &race);
            };
            let node = &self.nodes[place as usize];
            let ([own, rival], mean) = (&node.arms, node.worth / node.visits);
            let answer = match mimic {
                Some(mimic) => {
                    mimic.steer(atlas, &mut race, 1, &mut crowd);
                    None
                }
                None => {
                    let arm = rival.select(-mean - WARINESS, guide.exploration[1]);
                    race.aim(atlas, 1, rival.target(arm));
                    Some(arm)
                }
            };
            let arm = own.select(mean - WARINESS, guide.exploration[0]);
            race.aim(atlas, 0, own.target(arm));
            self.path.push((place as usize, arm, answer));
            if !race.advance(atlas) || race.left.is_empty() {
                break (guide.worth(race.lead(0.0), 0), race.lead(0.0));
            }
            race.locate_duel(atlas);
        };
        for (place, arm, answer) in self.path.drain(..) {
            let node = &mut self.nodes[place];
            node.visits += 1.0;
            node.worth += worth;
            node.lead += lead;
            node.arms[0].reward(arm, worth);
            if let Some(arm) = answer {
                node.arms[1].reward(arm, -worth);
            }
        }
    }

    /// The pieces that the bot goes to if both keep to their likeliest targets, after `first`.
    pub(super) fn line(&self, atlas: &Atlas, mut race: Race, first: Piece) -> Vec<Piece> {
        let mut line = vec![first];
        while let Some(&place) = self.places.get(&Key::of(&race)) {
            for (runner, arms) in self.nodes[place as usize].arms.iter().enumerate() {
                let most = arms.tally().reduce(|most, arm| if arm.1 > most.1 { arm } else { most });
                let forced = (runner == 0 && race.left.contains(first)).then_some(first);
                race.aim(atlas, runner, forced.or(most.map(|arm| arm.0)));
            }
            if !race.advance(atlas) {
                break;
            }
            let eaten = race.runners[0].target.filter(|_| race.runners[0].time == race.now);
            line.extend(eaten.filter(|&piece| piece != first && !race.left.contains(piece)));
            race.locate_duel(atlas);
        }
        line
    }

    /// Asks the network what a new position is worth and what lead it will end in, and keeps the
    /// position if there is room.
    fn judge(&mut self, guide: &Guide, race: &Race) -> (f32, f32) {
        let &Guide { network, atlas, .. } = guide;
        self.pass.read(atlas, race, guide.predictability);
        self.pass.run(network, &atlas.links);
        let left = race.left.len();
        let lead = race.lead(0.0) + self.pass.gain(network).clamp(-(left as f32), left as f32);
        let worth = guide.worth(lead, left);
        if self.free() > 0 {
            let arms = |runner| Arms::new(network, &self.pass, atlas, race, runner);
            self.places.insert(Key::of(race), self.nodes.len() as u32);
            self.nodes.push(Node { arms: [arms(0), arms(1)], visits: 1.0, worth, lead });
        }
        (worth, lead)
    }
}

impl Guide<'_> {
    /// What an expected lead is worth. The fewer pieces are `left`, the surer it is.
    fn worth(&self, lead: f32, left: usize) -> f32 {
        lead + self.stakes * squash(lead / (0.5 + 0.5 * (left as f32).sqrt()))
    }
}

impl Node {
    /// The lead that the bot expects once all the cheese is eaten.
    pub(super) fn lead(&self) -> f32 {
        self.lead / self.visits
    }
}

impl Key {
    fn of(race: &Race) -> Self {
        let [own, rival, ..] = &race.runners;
        Self {
            left: race.left,
            spots: [own.spot, rival.spot],
            waits: [own.time - race.now, rival.time - race.now],
            lead_in_halves: (2.0 * race.lead(0.0)) as i32,
        }
    }
}
