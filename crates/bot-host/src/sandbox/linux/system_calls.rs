//! Seccomp's part: the network, other processes' settings, and files' attributes.

use std::collections::BTreeMap;
use std::error::Error;

use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule,
};

/// Each system call, with the cases that are caught. None means all.
type Calls = BTreeMap<i64, Vec<SeccompRule>>;

/// Ways to reach a network or another program.
const REFUSED: [libc::c_long; 12] = [
    libc::SYS_socket,
    libc::SYS_io_uring_setup,
    libc::SYS_keyctl,
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_msgget,
    libc::SYS_semget,
    libc::SYS_mq_open,
    libc::SYS_ioprio_set,
    libc::SYS_setpriority,
];

/// These take a process's number first, where 0 is the caller.
const ONLY_ON_ITSELF: [libc::c_long; 5] = [
    libc::SYS_prlimit64,
    libc::SYS_sched_setaffinity,
    libc::SYS_sched_setattr,
    libc::SYS_sched_setparam,
    libc::SYS_sched_setscheduler,
];

/// Landlock does not guard a file's attributes. These calls succeed and do nothing, so that a bot
/// can still copy a file into its scratch folder.
const IGNORED: &[libc::c_long] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    // `fchmodat2`, `setxattrat`, `removexattrat` and `file_setattr`, on every processor.
    452,
    463,
    466,
    469,
];
#[cfg(target_arch = "x86_64")]
const ALSO_IGNORED: &[libc::c_long] = &[
    libc::SYS_chmod,
    libc::SYS_chown,
    libc::SYS_lchown,
    libc::SYS_utime,
    libc::SYS_utimes,
    libc::SYS_futimesat,
];
#[cfg(not(target_arch = "x86_64"))]
const ALSO_IGNORED: &[libc::c_long] = &[];

/// On x86-64, each call has a second number with this bit set.
const X32_BIT: i64 = 1 << 30;
/// The bits of a socket's type that are no flags.
const SOCKET_KIND: u64 = 0xf;

#[allow(clippy::useless_conversion, reason = "`c_long` is narrower on some processors")]
pub(super) fn restrict() -> Result<(), Box<dyn Error>> {
    let mut refused: Calls = REFUSED.map(|call| (call.into(), Vec::new())).into();
    for call in ONLY_ON_ITSELF {
        refused.insert(call.into(), vec![argument(0, SeccompCmpOp::Ne, 0)?]);
    }
    // A pair of streams is only a pipe, but a datagram can be sent to any local socket.
    let mut datagrams = Vec::new();
    for kind in [libc::SOCK_DGRAM, libc::SOCK_RAW] {
        datagrams.push(argument(1, SeccompCmpOp::MaskedEq(SOCKET_KIND), kind as u64)?);
    }
    refused.insert(libc::SYS_socketpair.into(), datagrams);
    answer_with(libc::EACCES, refused)?;

    let ignored = IGNORED.iter().chain(ALSO_IGNORED);
    answer_with(0, ignored.map(|&call| (call.into(), Vec::new())).collect())
}

fn argument(index: u8, test: SeccompCmpOp, value: u64) -> Result<SeccompRule, BackendError> {
    SeccompRule::new(vec![SeccompCondition::new(index, SeccompCmpArgLen::Dword, test, value)?])
}

/// From now on, these calls return this error number at once.
fn answer_with(error: i32, mut calls: Calls) -> Result<(), Box<dyn Error>> {
    calls.extend(calls.clone().into_iter().map(|(call, rules)| (call | X32_BIT, rules)));
    let answer = SeccompAction::Errno(error as u32);
    let processor = std::env::consts::ARCH.try_into()?;
    let filter = SeccompFilter::new(calls, SeccompAction::Allow, answer, processor)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}
