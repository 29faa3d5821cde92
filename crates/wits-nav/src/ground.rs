//! Kinds of ground, their costs, and what an agent makes of them.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wits_core::Error;

/// The range of a cost per meter. Beyond it, sums of costs lose the cheaper terms.
const COST_RANGE: std::ops::RangeInclusive<f32> = 1e-4..=1e9;

/// Refuses a cost per meter that no search could use.
pub(crate) fn check_cost(cost: f32, owner: &str) -> Result<(), Error> {
    if COST_RANGE.contains(&cost) {
        return Ok(());
    }
    Err(Error::invalid(format!("the cost of {owner} is {cost}, but must be from 0.0001 to 1e9"))
        .with_help("plain ground costs 1; to close ground altogether, use an obstacle or a filter"))
}

/// What the ground is at some place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ground {
    kind: Option<Arc<str>>,
    cost: f32,
}

impl Ground {
    pub(crate) const PLAIN: Self = Self { kind: None, cost: 1.0 };

    pub(crate) fn new(kind: Option<&str>, cost: f32) -> Self {
        Self { kind: kind.map(Arc::from), cost }
    }

    /// The name that an area or a material gave it.
    pub fn kind(&self) -> Option<&str> {
        self.kind.as_deref()
    }

    /// What a meter of it costs an agent with no filter. Plain ground costs 1.
    pub fn cost(&self) -> f32 {
        self.cost
    }

    /// The same kind of ground, so many times as dear.
    pub(crate) fn times(&self, factor: f32) -> Self {
        let cost = (self.cost * factor).clamp(*COST_RANGE.start(), *COST_RANGE.end());
        Self { kind: self.kind.clone(), cost }
    }

    pub(crate) fn is_sound(&self) -> bool {
        COST_RANGE.contains(&self.cost)
    }
}

/// The name of a kind as a number, the same in every mesh and run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Kind(u64);

impl Kind {
    pub(crate) fn of(name: Option<&str>) -> Self {
        Self(name.map_or(0, wits_core::state_hash))
    }
}

/// One agent's own view of ground and links, by their kind. Cloning is cheap.
///
/// ```
/// use wits_nav::Filter;
///
/// let frog = Filter::new().cost("water", 0.5).forbid("ladder");
/// assert_ne!(frog, Filter::new());
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "NamedRules", into = "NamedRules")]
pub struct Filter {
    rules: Option<Arc<[Rule]>>,
}

/// Each kind's cost, or `None` where it is forbidden.
type NamedRules = BTreeMap<String, Option<f32>>;

#[derive(Clone, Debug, PartialEq)]
struct Rule {
    name: String,
    kind: Kind,
    cost: f32,
}

impl Filter {
    /// The filter that takes the mesh as it is.
    pub const fn new() -> Self {
        Self { rules: None }
    }

    /// Ground of this kind costs `cost` a meter, in place of its own cost, and links of this kind
    /// cost `cost` times their own.
    ///
    /// A cost below 0.0001 counts as 0.0001. One above 1e9, or not a number, forbids the kind.
    #[must_use]
    pub fn cost(self, kind: &str, cost: f32) -> Self {
        let mut rules = NamedRules::from(self);
        rules.insert(kind.to_owned(), Some(cost));
        rules.into()
    }

    /// Ground and links of this kind are never used.
    #[must_use]
    pub fn forbid(self, kind: &str) -> Self {
        self.cost(kind, f32::INFINITY)
    }

    /// What the cost of a link of this kind is multiplied by, infinite if it is forbidden.
    pub(crate) fn factor(&self, kind: Option<&str>) -> f32 {
        self.rule(Kind::of(kind)).unwrap_or(1.0)
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.rules.is_none()
    }

    /// The cost set for a kind, infinite if it is forbidden.
    #[inline]
    pub(crate) fn rule(&self, kind: Kind) -> Option<f32> {
        self.rules.as_ref()?.iter().find(|rule| rule.kind == kind).map(|rule| rule.cost)
    }
}

impl From<NamedRules> for Filter {
    fn from(named: NamedRules) -> Self {
        let rule = |(name, cost): (String, Option<f32>)| {
            let usable = cost.filter(|cost| cost <= COST_RANGE.end());
            Rule {
                kind: Kind::of(Some(&name)),
                name,
                cost: usable.map_or(f32::INFINITY, |cost| cost.max(*COST_RANGE.start())),
            }
        };
        Self { rules: (!named.is_empty()).then(|| named.into_iter().map(rule).collect()) }
    }
}

impl From<Filter> for NamedRules {
    fn from(filter: Filter) -> Self {
        let rules = filter.rules.iter().flat_map(|rules| rules.iter());
        rules.map(|rule| (rule.name.clone(), rule.cost.is_finite().then_some(rule.cost))).collect()
    }
}
