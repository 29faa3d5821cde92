//! The interpreter's account of an edit. A node is the same as before if its parent is, and it has
//! the same sort, job and name; a leaf or a subtree must have the same parameters too.

use super::tree::Node;
use super::values::World;

impl Node {
    fn place_of(&self, old: &Self) -> Option<usize> {
        let is_same =
            |new: &Self| (new.sort, new.role, &new.name) == (old.sort, old.role, &old.name);
        self.children.iter().position(is_same)
    }

    /// Calls on each topmost running node that the edited tree does not have.
    pub(super) fn each_lost(&mut self, new: &Self, lose: &mut dyn FnMut(&mut Self)) {
        for child in self.children.iter_mut().filter(|child| child.state.is_running) {
            match new.place_of(child) {
                Some(place) => child.each_lost(&new.children[place], lose),
                None => lose(child),
            }
        }
    }

    pub(super) fn running_names(&self) -> String {
        let children = self.children.iter().filter(|child| child.state.is_running);
        children.fold(self.name.clone(), |names, child| names + &child.running_names())
    }

    pub(super) fn running_actions(&self, ids: &mut Vec<u32>) {
        if self.state.is_running {
            ids.extend((self.sort == "act").then(|| self.id()));
            self.children.iter().for_each(|child| child.running_actions(ids));
        }
    }

    pub(super) fn take_over(&mut self, old: &Self, world: &mut World) {
        self.state = old.state.clone();
        for (key, old) in self.keys.iter().zip(&old.keys) {
            if old.get() != old.default {
                key.set(old.get());
            }
        }
        for child in &old.children {
            if let Some(place) = self.place_of(child) {
                self.children[place].take_over(child, world);
            }
        }
        let Some(at) = old.state.at.filter(|_| old.state.is_running) else { return };
        self.state.at = self.place_of(&old.children[at]);
        if self.state.at.is_some_and(|place| place != at) {
            world.see("a running node that has moved");
        } else if self.state.at.is_none() && self.sort.ends_with("sequence") {
            world.see("a sequence that has lost its child");
            let before = old.children[..at].last().map(|child| child.text);
            let before = self.children.iter().position(|child| Some(child.text) == before);
            let place = before.map_or(at, |before| before + 1);
            self.state.at = (place < self.children.len()).then_some(place);
        } else if self.state.at.is_none() {
            world.see(match self.sort {
                "utility" => "a utility node that has lost its option",
                "machine" => "a machine that has lost its state",
                _ => "a selector that has lost its child",
            });
            (self.state.is_running, self.state.is_due) = (false, true);
        }
    }
}
