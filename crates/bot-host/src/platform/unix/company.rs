//! Keeps a quick bot on the same core as the thread that asks it.
//!
//! Only one of the two runs at a time, yet the kernel gives each a core, and waking a core that has
//! gone to sleep takes longer than a quick bot's whole turn. All this is only for speed, so a
//! refusal is ignored.

use std::cell::RefCell;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use rustix::process::Pid;
use rustix::thread::{CpuSet, gettid, sched_getaffinity, sched_getcpu, sched_setaffinity};

/// The cores that a thread of ours is tied to. No two are tied to the same.
static TAKEN: Mutex<Vec<usize>> = Mutex::new(Vec::new());

thread_local! {
    /// All the bots of a game share their thread's core.
    static HOME: RefCell<Weak<Home>> = const { RefCell::new(Weak::new()) };
}

/// A bot and the present thread, on one core until this is dropped.
pub(super) struct Company {
    _bot: Tie,
    _home: Arc<Home>,
}

impl Company {
    /// `None` if the core is taken, or the system refuses.
    pub(super) fn keep(bot: u32) -> Option<Self> {
        let home = HOME.with_borrow_mut(|shared| {
            let home = shared.upgrade().or_else(Home::here)?;
            *shared = Arc::downgrade(&home);
            Some(home)
        })?;
        Some(Self { _bot: Tie::new(Pid::from_raw(bot.try_into().ok()?)?, home.core)?, _home: home })
    }
}

struct Home {
    core: usize,
    _thread: Tie,
}

impl Home {
    fn here() -> Option<Arc<Self>> {
        let (core, mut taken) = (sched_getcpu(), TAKEN.lock().ok()?);
        if taken.contains(&core) {
            return None;
        }
        let thread = Tie::new(gettid(), core)?;
        taken.push(core);
        Some(Arc::new(Self { core, _thread: thread }))
    }
}

impl Drop for Home {
    fn drop(&mut self) {
        TAKEN.lock().unwrap_or_else(PoisonError::into_inner).retain(|&core| core != self.core);
    }
}

/// A thread that is tied to one core, and the cores that it gets back.
struct Tie(Pid, CpuSet);

impl Tie {
    fn new(thread: Pid, core: usize) -> Option<Self> {
        let allowed = sched_getaffinity(Some(thread)).ok()?;
        let mut one = CpuSet::new();
        (core < CpuSet::MAX_CPU && allowed.is_set(core)).then(|| one.set(core))?;
        sched_setaffinity(Some(thread), &one).ok().map(|()| Self(thread, allowed))
    }
}

impl Drop for Tie {
    fn drop(&mut self) {
        let _ = sched_setaffinity(Some(self.0), &self.1);
    }
}

#[test]
fn two_bots_share_our_core_and_all_get_theirs_back() {
    let sleeper = || std::process::Command::new("sleep").arg("60").spawn().unwrap();
    let mut bots = [sleeper(), sleeper()];
    let pids = [None, Some(Pid::from_child(&bots[0])), Some(Pid::from_child(&bots[1]))];
    let cores = || pids.map(|pid| sched_getaffinity(pid).unwrap());
    let before = cores();
    let [first, second] = [0, 1].map(|bot| Company::keep(bots[bot].id()).unwrap());
    let one = cores()[0];
    assert_eq!((one.count(), cores()), (1, [one; 3]));
    drop(first);
    assert_eq!(cores(), [one, before[1], one]);
    drop(second);
    assert_eq!(cores(), before);
    for bot in &mut bots {
        bot.kill().and_then(|()| bot.wait()).unwrap();
    }
}
