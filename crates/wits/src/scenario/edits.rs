//! Takes up edits while a run goes on.

use std::sync::Arc;

use wits_core::{Error, Name};
use wits_decide::{Behavior, Reloaded};

use super::roles::unmet_parameters;
use super::{Run, Scenario};

impl Run {
    /// Reads the behaviors again whose files have changed, and has their agents go over to them in
    /// the next step. For one that is [broken](Reloaded::Broken), they keep the version that they
    /// have. It reads every file in use, so call it a few times a second at most.
    pub fn reload(&mut self) -> Vec<Reloaded> {
        let mut changes = Arc::make_mut(&mut self.library).refresh();
        for change in &mut changes {
            let Reloaded::Behavior(behavior) = change else { continue };
            match self.lacks(behavior) {
                Some(error) => *change = Reloaded::Broken(error),
                None => {
                    self.world.reload(behavior);
                    let outlines = Arc::make_mut(&mut self.outlines);
                    outlines.insert(behavior.name().to_owned(), behavior.outline());
                }
            }
        }
        changes
    }

    /// The parameters of an edited behavior that the scenario gives no value.
    fn lacks(&self, behavior: &Behavior) -> Option<Error> {
        let users = self.script.members.iter().filter(|member| {
            member.role.as_ref().is_some_and(|role| role.behavior.name() == behavior.name())
        });
        Error::all(users.flat_map(|member| {
            unmet_parameters(behavior, |name: Name| {
                member.keys.iter().any(|(key, _)| name == key.as_str())
            })
        }))
    }

    /// Goes over to the behaviors, formations, speeds and senses of its scenario as that has been loaded
    /// anew. If anything else in the scenario or its level has changed, this gives false and does nothing.
    pub fn adopt(&mut self, scenario: &Scenario) -> bool {
        let script = &scenario.0;
        if script.layout != self.script.layout {
            return false;
        }
        for (old, new) in self.script.world.agents().zip(script.world.agents()) {
            // These fail only for an agent that has been removed.
            if old.limits() != new.limits() {
                let _ = self.world.set_limits(new.id(), new.limits());
            }
            if old.senses() != new.senses() {
                let _ = self.world.set_senses(new.id(), new.senses().copied());
            }
        }
        for role in script.members.iter().filter_map(|member| member.role.as_ref()) {
            self.world.reload(&role.behavior);
        }
        for company in script.world.companies() {
            if self
                .world
                .company(company.id())
                .is_ok_and(|it| it.formation() != company.formation())
            {
                // The company is there.
                let _ = self.world.set_formation(company.id(), company.formation());
            }
        }
        (self.library, self.outlines) = (script.library.clone(), script.outlines.clone());
        self.script = script.clone();
        true
    }
}
