//! The fast simulator. It jumps from pickup to pickup, and works out where a runner stands in
//! between only when somebody needs to know.

use pyrat_rules::View;

use super::atlas::{Atlas, Spot};
use super::pieces::{PerPiece, Piece, Pieces, slot};

/// The most players in a simulation: the bot, and those nearest to it.
pub(super) const MAX_RUNNERS: usize = 4;
/// The time at which a piece is worth half, in [spacings](Atlas::spacing).
const HORIZON: f32 = 20.0;
const NEVER: i32 = i32::MAX;
/// Longer waits in mud are capped, so that times stay within 32 bits.
const LONGEST_WAIT: u32 = 1 << 23;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Runner {
    /// A cell on its way, and when it is there.
    pub(super) spot: Spot,
    pub(super) time: i32,
    pub(super) target: Option<Piece>,
    /// The first piece on its way to the target, and when it is there.
    pub(super) stop: Piece,
    pub(super) due: i32,
    /// Its team's place in the scores. The bot's is 0.
    team: u8,
}

/// A position. Runner 0 is the bot, runner 1 its nearest rival, and time counts from the real turn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Race {
    pub(super) runners: [Runner; MAX_RUNNERS],
    pub(super) count: usize,
    pub(super) left: Pieces,
    pub(super) now: i32,
    pub(super) scores: [f32; MAX_RUNNERS],
    /// The scores again, with each piece worth less the later it is eaten.
    early: [f32; MAX_RUNNERS],
    /// The time at which a piece is worth half.
    horizon: f32,
}

impl Race {
    /// The real position, and the seat of each runner.
    pub(super) fn new(atlas: &Atlas, view: &View) -> (Self, Vec<usize>) {
        let (state, seats) = (view.state(), line_up(atlas, view));
        let teams = state.board().teams();
        let mut race = Self {
            runners: [Runner::default(); MAX_RUNNERS],
            count: seats.len(),
            left: atlas.left(state),
            now: 0,
            scores: [f32::MIN; MAX_RUNNERS],
            early: [f32::MIN; MAX_RUNNERS],
            horizon: atlas.spacing * HORIZON,
        };
        for (runner, &seat) in race.runners.iter_mut().zip(&seats) {
            let player = &state.players()[seat];
            let team = seats.iter().position(|&other| teams[other] == teams[seat]).unwrap_or(0);
            *runner = Runner {
                spot: atlas.spot(player.destination).unwrap_or(0),
                time: player.wait.min(LONGEST_WAIT) as i32,
                due: NEVER,
                team: team as u8,
                ..Runner::default()
            };
            // With cheese out of sight the end is too, so only the gain counts.
            let score = if atlas.partial { 0.0 } else { state.team_score(teams[seat]) as f32 };
            (race.scores[team], race.early[team]) = (score, score);
        }
        (race, seats)
    }

    /// Two rivals who are free to move, with no score yet.
    pub(super) fn duel(own: Spot, rival: Spot, left: Pieces) -> Self {
        let mut runners = [Runner { spot: own, due: NEVER, ..Runner::default() }; MAX_RUNNERS];
        (runners[1].spot, runners[1].team) = (rival, 1);
        let scores = [0.0; MAX_RUNNERS];
        Self { runners, count: 2, left, now: 0, scores, early: scores, horizon: HORIZON }
    }

    /// Whether a runner is on the bot's side.
    pub(super) fn is_friend(&self, runner: usize) -> bool {
        self.runners[runner].team == 0
    }

    /// The piece that a runner is heading for, unless it is gone.
    #[inline(always)]
    pub(super) fn target(&self, runner: usize) -> Option<Piece> {
        self.runners[runner].target.filter(|&piece| self.left.contains(piece))
    }

    /// Brings a runner up to the present, and gives the cell from which it will next move.
    #[inline(always)]
    pub(super) fn locate(&mut self, atlas: &Atlas, runner: usize) -> Spot {
        let runner = &mut self.runners[runner];
        if runner.time < self.now {
            if let Some(target) = runner.target {
                let arrival = runner.time + atlas.distance(runner.spot, target);
                while runner.time < self.now {
                    runner.spot = atlas.at(runner.spot).next[slot(target)];
                    runner.time = arrival - atlas.distance(runner.spot, target);
                }
            }
            runner.time = runner.time.max(self.now);
        }
        runner.spot
    }

    /// [Locates](Self::locate) the bot and its nearest rival.
    #[inline(always)]
    pub(super) fn locate_duel(&mut self, atlas: &Atlas) {
        self.locate(atlas, 0);
        self.locate(atlas, 1);
    }

    /// The pieces that a located runner can reach, less the one that `rival` is about to beat it
    /// to. At the start it cannot know which that is.
    #[inline(always)]
    pub(super) fn hopeful(&self, atlas: &Atlas, runner: usize, rival: usize) -> Pieces {
        let (runner, rival) = (&self.runners[runner], &self.runners[rival]);
        let among = self.left.and(atlas.at(runner.spot).reachable);
        let lost = rival.due < runner.time + atlas.distance(runner.spot, rival.stop);
        let others = among.without(rival.stop);
        if lost && self.now > 0 && rival.target.is_some() && !others.is_empty() {
            others
        } else {
            among
        }
    }

    /// Sends a runner that has been [located](Self::locate) to a remaining piece within its reach.
    #[inline(always)]
    pub(super) fn aim(&mut self, atlas: &Atlas, runner: usize, target: Option<Piece>) {
        let runner = &mut self.runners[runner];
        runner.target = target;
        let Some(target) = target else {
            runner.due = NEVER;
            return;
        };
        let stop = first_stop(atlas, runner.spot, self.left, target);
        (runner.stop, runner.due) = (stop, runner.time + atlas.distance(runner.spot, stop));
    }

    /// The pieces that a located runner can reach without meeting another on the way.
    #[inline]
    pub(super) fn options(&self, atlas: &Atlas, runner: usize) -> Pieces {
        let spot = self.runners[runner].spot;
        let among = self.left.and(atlas.at(spot).reachable);
        among.iter().filter(|&piece| first_stop(atlas, spot, self.left, piece) == piece).collect()
    }

    /// [Advances](Self::advance) a duel, and marks what was eaten: 1 if by runner 0, -1 if by runner
    /// 1, and 0 if by both.
    #[inline(always)]
    pub(super) fn advance_and_mark(&mut self, atlas: &Atlas, owners: &mut PerPiece<f32>) -> bool {
        let [own, rival, ..] = self.runners;
        if own.due <= rival.due && own.due != NEVER {
            owners[slot(own.stop)] += 1.0;
        }
        if rival.due <= own.due && rival.due != NEVER {
            owners[slot(rival.stop)] -= 1.0;
        }
        self.advance(atlas)
    }

    /// Jumps to the next arrival at a piece, and says whether there was one. Every runner must have
    /// a remaining target or none.
    #[inline(always)]
    pub(super) fn advance(&mut self, atlas: &Atlas) -> bool {
        let runners = &self.runners[..self.count.min(MAX_RUNNERS)];
        let (mut first, mut now, mut together) = (0, NEVER, false);
        for (index, runner) in runners.iter().enumerate() {
            together = runner.due == now || (together && runner.due > now);
            first = if runner.due < now { index } else { first };
            now = now.min(runner.due);
        }
        if now == NEVER {
            return false;
        }
        self.now = now;
        if together {
            self.arrive_together(atlas);
        } else {
            let piece = self.runners[first].stop;
            self.arrive(atlas, first, f32::from(self.left.contains(piece)));
            self.left = self.left.without(piece);
            self.walk_on(atlas, first);
        }
        true
    }

    fn arrive_together(&mut self, atlas: &Atlas) {
        let (before, now) = (*self, self.now);
        let arrivals = || (0..before.count).filter(|&runner| before.runners[runner].due == now);
        for runner in arrivals() {
            let piece = before.runners[runner].stop;
            let eaters = arrivals().filter(|&other| before.runners[other].stop == piece).count();
            self.arrive(atlas, runner, f32::from(before.left.contains(piece)) / eaters as f32);
            self.left = self.left.without(piece);
        }
        arrivals().for_each(|runner| self.walk_on(atlas, runner));
    }

    #[inline(always)]
    fn arrive(&mut self, atlas: &Atlas, runner: usize, share: f32) {
        let runner = &mut self.runners[runner];
        (runner.spot, runner.time) = (atlas.home(runner.stop), self.now);
        let team = usize::from(runner.team) % MAX_RUNNERS;
        self.scores[team] += share;
        self.early[team] += share * self.horizon / (self.horizon + self.now as f32);
    }

    #[inline(always)]
    fn walk_on(&mut self, atlas: &Atlas, runner: usize) {
        self.aim(atlas, runner, self.target(runner));
    }

    /// The bot's team's lead over the best other, in pieces. `haste` is the share of it that is
    /// counted with late pieces worth less.
    pub(super) fn lead(&self, haste: f32) -> f32 {
        let lead = |scores: &[f32; MAX_RUNNERS]| {
            scores[0] - scores[1..].iter().fold(0.0, |best, &score| score.max(best))
        };
        (1.0 - haste) * lead(&self.scores) + haste * lead(&self.early)
    }
}

/// The first of the pieces `left` on the way to `target`.
#[inline(always)]
fn first_stop(atlas: &Atlas, from: Spot, left: Pieces, target: Piece) -> Piece {
    let signpost = atlas.at(from);
    // A runner in mud cannot turn back from the piece at the far end.
    let ahead = signpost.here.and(left).iter().next();
    let mut stop = ahead.unwrap_or(signpost.first[slot(target)]);
    while !left.with(target).contains(stop) {
        stop = atlas.at(atlas.home(stop)).first[slot(target)];
    }
    stop
}

/// The bot's seat, its nearest rival's, then the nearest of the others.
fn line_up(atlas: &Atlas, view: &View) -> Vec<usize> {
    let (players, teams) = (view.state().players(), view.state().board().teams());
    let (row, column) = view.maze().row_column(view.me().destination);
    let mut seats: Vec<usize> = (0..players.len())
        .filter(|&seat| seat != view.seat() && atlas.spot(players[seat].destination).is_some())
        .collect();
    seats.sort_by_key(|&seat| {
        let (their_row, their_column) = view.maze().row_column(players[seat].destination);
        row.abs_diff(their_row) + column.abs_diff(their_column)
    });
    if let Some(rival) = seats.iter().position(|&seat| teams[seat] != teams[view.seat()]) {
        seats[..=rival].rotate_right(1);
    }
    seats.insert(0, view.seat());
    seats.truncate(MAX_RUNNERS);
    seats
}
