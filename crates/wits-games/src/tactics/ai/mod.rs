//! The leaders. Each is given an [`Outlook`](super::outlook::Outlook), and gives a command as a player would.

mod baselines;
mod considerations;
mod forecast;
mod judges;
mod pondering;
mod survey;
mod threats;
mod trial;

pub(super) use self::judges::Judges;
#[cfg(test)]
pub(super) use self::judges::registry;
pub(super) use self::judges::schema;
pub(super) use self::pondering::Pondering;
pub(super) use self::threats::Threats;
