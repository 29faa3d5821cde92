//! The names that a game gives its inputs, lists and actions.

mod action;
mod ask;
mod direct;
mod input;

use std::any::Any;
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use wits_core::asset::{Fields, Form, Group, Json, Param, Reading, Term};
use wits_core::{Error, Kind};

pub use self::action::{Action, Ending, Status};
pub(crate) use self::action::{Running, Starter};
use self::action::{Stateful, Stateless};
pub use self::ask::{Act, Ask};
pub(crate) use self::ask::{Call, stored};
pub use self::direct::Direct;
use self::input::Reader;
pub use self::input::{Answer, Targets};
pub(crate) use self::input::{BATCH, Batch, Calm, Input, Lister, Probe, as_number};
use crate::Host;

type AssetReader<H> =
    dyn Fn(&mut Reading<'_>, &Json, &Registry<H>) -> Option<LoadedAsset> + Send + Sync;
type Check = fn(&Fields<'_>) -> Result<(), Error>;
pub(crate) type LoadedAsset = (Arc<dyn Any + Send + Sync>, Vec<Param>);

/// What behaviors may name: the game's inputs, lists and actions. A name that is registered again
/// has its new meaning.
///
/// ```
/// use wits_core::{Kind, asset::Param};
/// use wits_decide::{Host, Registry, Status};
///
/// struct Farm {
///     hunger: Vec<f32>,
/// }
/// impl Host for Farm {
///     type Context<'a> = Farm;
///     type Command = f32;
/// }
///
/// let mut registry = Registry::<Farm>::new();
/// registry.input("hunger", |farm, ask| farm.hunger[ask.me().to_bits() as usize]);
/// registry
///     .action_fn("eat", |_, act| {
///         act.command(act.number("amount"));
///         Status::Succeeded
///     })
///     .about("Takes one bite.")
///     .param(Param::value("amount", Kind::Number, "How much.").default(0.1).range(0.0, 1.0));
/// ```
pub struct Registry<H: Host = ()> {
    pub(crate) entries: Vec<Entry<H>>,
    pub(crate) groups: Vec<Group>,
}

/// A name in a [`Registry`], and what files and the reference are told about it.
pub struct Entry<H: Host> {
    pub(crate) term: Term,
    pub(crate) meaning: Meaning<H>,
    pub(crate) fields: Vec<(&'static str, Kind)>,
    pub(crate) unit: Option<&'static str>,
    pub(crate) asset: Option<(&'static str, Arc<AssetReader<H>>)>,
    pub(crate) check: Check,
}

pub(crate) enum Meaning<H: Host> {
    Input(Arc<dyn Input<H>>),
    List(Arc<Lister<H>>),
    Action(Arc<dyn Starter<H>>),
}

impl<H: Host> Registry<H> {
    /// A registry with no names. The nodes and curves are there in any case.
    pub fn new() -> Self {
        Self { entries: Vec::new(), groups: Vec::new() }
    }

    /// Adds an input. It must only read: it may be called many times in a tick, or not at all.
    pub fn input<T: Answer>(
        &mut self,
        name: &'static str,
        read: impl Fn(&H::Context<'_>, &Ask<'_>) -> T + Send + Sync + 'static,
    ) -> &mut Entry<H> {
        let term = Term::new("Inputs", name, "").gives(T::KIND);
        self.add(term, Meaning::Input(Arc::new(Reader(read))))
    }

    /// Adds a list of targets for utility options. They are agents, unless
    /// [`fields`](Entry::fields) says otherwise.
    pub fn list(
        &mut self,
        name: &'static str,
        list: impl Fn(&H::Context<'_>, &Ask<'_>, &mut Targets<'_>) + Send + Sync + 'static,
    ) -> &mut Entry<H> {
        self.add(Term::new("Lists", name, ""), Meaning::List(Arc::new(list)))
    }

    /// Adds an action.
    pub fn action<A: Action<H>>(&mut self, name: &'static str) -> &mut Entry<H> {
        let starter = Arc::new(Stateful::<A>(PhantomData));
        self.add(Term::new("Actions", name, ""), Meaning::Action(starter))
    }

    /// Adds an action that has no state and needs no end: one function is each of its ticks.
    pub fn action_fn(
        &mut self,
        name: &'static str,
        tick: impl Fn(&H::Context<'_>, &mut Act<'_, H>) -> Status + Send + Sync + 'static,
    ) -> &mut Entry<H> {
        self.add(Term::new("Actions", name, ""), Meaning::Action(Arc::new(Stateless(tick))))
    }

    fn add(&mut self, term: Term, meaning: Meaning<H>) -> &mut Entry<H> {
        self.entries.retain(|entry| entry.term.name != term.name);
        let place = self.entries.len();
        self.entries.push(Entry {
            term,
            meaning,
            fields: vec![("target", Kind::Agent)],
            unit: None,
            asset: None,
            check: |_| Ok(()),
        });
        &mut self.entries[place]
    }

    /// Adds the groups that its entries' [assets](Entry::asset) are written in to its
    /// [`grammar`](Self::grammar).
    #[doc(hidden)]
    pub fn add_grammar(&mut self, groups: impl IntoIterator<Item = Group>) {
        self.groups.extend(groups);
    }

    pub(crate) fn find(&self, name: &str) -> Option<&Entry<H>> {
        self.entries.iter().find(|entry| entry.term.name == name)
    }
}

impl<H: Host> Entry<H> {
    /// Says what it does, for the reference and for editors.
    pub fn about(&mut self, about: &'static str) -> &mut Self {
        self.term.about = about;
        self
    }

    /// Adds a parameter. The first one's value is written right after the name. A default of
    /// `"$target"` stands for that key, wherever the name is used.
    pub fn param(&mut self, param: Param) -> &mut Self {
        self.term.params.push(param);
        self
    }

    /// Says that an input is measured in a unit, such as `"meters"`, and not from 0 to 1. To
    /// consider it without a `range` is then an error.
    pub fn unit(&mut self, unit: &'static str) -> &mut Self {
        self.unit = Some(unit);
        self
    }

    /// Names the values in each row of a list, which an option reads as `$name`. Unless one is
    /// named `target`, the first is `$target` as well.
    pub fn fields(&mut self, fields: impl IntoIterator<Item = (&'static str, Kind)>) -> &mut Self {
        self.fields = fields.into_iter().collect();
        self
    }

    /// Refuses a use whose parameters do not go together, when a behavior is loaded.
    #[doc(hidden)]
    pub fn check(&mut self, check: Check) -> &mut Self {
        self.check = check;
        self
    }

    /// Adds a parameter that is an asset of its own, such as a spatial query, and the key `with` for
    /// that asset's parameters. `read` is called when a behavior is loaded, and gives the asset and
    /// its parameters; see [`Ask::asset`].
    #[doc(hidden)]
    pub fn asset<T: Any + Send + Sync>(
        &mut self,
        param: Param,
        read: impl Fn(&mut Reading<'_>, &Json, &Registry<H>) -> Option<(T, Vec<Param>)>
        + Send
        + Sync
        + 'static,
    ) -> &mut Self {
        let erased = move |reading: &mut Reading<'_>, json: &Json, registry: &Registry<H>| {
            read(reading, json, registry)
                .map(|(asset, params)| -> LoadedAsset { (Arc::new(asset), params) })
        };
        self.asset = Some((param.name, Arc::new(erased)));
        let with = Param::new("with", Form::Value(Kind::Any).map(), "Values for its parameters.");
        self.param(param).param(with.optional())
    }
}

impl<H: Host> Default for Registry<H> {
    fn default() -> Self {
        Self::new()
    }
}

impl<H: Host> fmt::Debug for Registry<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.entries.iter().map(|entry| entry.term.name)).finish()
    }
}
