//! Landlock's part: files, and signals to other processes.

use landlock::{
    ABI, Access, AccessFs, LandlockStatus, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError,
    Scope, path_beneath_rules,
};

use crate::sandbox::Rules;

/// The latest version whose rights we ask for. An older kernel enforces those that it knows.
const WANTED: ABI = ABI::V6;

/// Restricts this thread, and returns the version of Landlock that does so.
pub(super) fn restrict(rules: &Rules) -> Result<ABI, RulesetError> {
    let status = Ruleset::default()
        .handle_access(AccessFs::from_all(WANTED))?
        .scope(Scope::from_all(WANTED))?
        .create()?
        .add_rules(path_beneath_rules(&rules.readable, AccessFs::from_read(WANTED)))?
        .add_rules(path_beneath_rules(&rules.listable, AccessFs::ReadDir))?
        .add_rules(path_beneath_rules(&rules.writable, AccessFs::from_all(WANTED)))?
        .restrict_self()?;
    Ok(match status.landlock {
        LandlockStatus::Available { effective_abi, .. } => effective_abi,
        _ => ABI::Unsupported,
    })
}
