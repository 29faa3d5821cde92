//! Finding saved nodes again in a behavior that may have been edited.
//!
//! A node with a name is known by it. Others are known by their sort and settings, and among like
//! siblings by what they hold and what they follow, so authors need not name every node.

use super::save::{Progress, SavedNode};
use crate::Host;
use crate::program::{Id, Program};

pub(super) struct Matcher<'a, H: Host> {
    program: &'a Program<H>,
    nodes: &'a [SavedNode],
    /// For each saved node, the first after it that is not below it.
    ends: Vec<usize>,
}

impl<'a, H: Host> Matcher<'a, H> {
    pub(super) fn new(program: &'a Program<H>, nodes: &'a [SavedNode]) -> Self {
        let (mut ends, mut open) = (vec![nodes.len(); nodes.len()], Vec::<usize>::new());
        for (index, node) in nodes.iter().enumerate() {
            while let Some(above) = open.pop_if(|above| nodes[*above].depth >= node.depth) {
                ends[above] = index;
            }
            open.push(index);
        }
        Self { program, nodes, ends }
    }

    pub(super) fn children(&self, index: usize) -> impl Iterator<Item = usize> + Clone {
        let within = move |child: usize| (child < self.ends[index]).then_some(child);
        std::iter::successors(within(index + 1), move |&child| within(self.ends[child]))
    }

    /// The saved children of a node, each with the new child that it is.
    pub(super) fn pair_children(&self, index: usize, id: Id) -> Vec<(usize, Id)> {
        let children: Vec<Id> = self.program.children(id).collect();
        if self.nodes[index].content == self.program.detail(id).content {
            let same = |saved: usize| {
                let child = *children.get(usize::from(self.nodes[saved].place))?;
                (self.program.detail(child).head == self.nodes[saved].head)
                    .then_some((saved, child))
            };
            let mut pairs: Vec<_> = self.children(index).filter_map(same).collect();
            pairs.sort_by_key(|&(_, child)| child);
            pairs.dedup_by_key(|&mut (_, child)| child);
            return pairs;
        }
        let mut offers: Vec<_> =
            self.children(index).flat_map(|saved| self.offers(saved, &children)).collect();
        offers.sort_by(|a, b| b.0.cmp(&a.0));
        let mut pairs: Vec<(usize, Id)> = Vec::new();
        for (_, saved, child) in offers {
            if pairs.iter().all(|pair| pair.0 != saved && pair.1 != child) {
                pairs.push((saved, child));
            }
        }
        pairs
    }

    /// The new siblings that a saved node may be, each with how likely that is.
    fn offers(&self, index: usize, siblings: &[Id]) -> Vec<(impl Ord + use<H>, usize, Id)> {
        let saved = &self.nodes[index];
        let offer = |(place, &id): (usize, &Id)| {
            let detail = self.program.detail(id);
            if detail.head != saved.head {
                return None;
            }
            let after = place
                .checked_sub(1)
                .map_or(0, |place| self.program.detail(siblings[place]).content);
            let (is_same, likeness) = (detail.content == saved.content, self.likeness(index, id));
            let has_stayed = place == saved.place.into() && siblings.len() == saved.siblings.into();
            // One sequence is not another just because both are sequences.
            (is_same || likeness > 0 || has_stayed || detail.is_named).then(|| {
                let nearness = std::cmp::Reverse(place.abs_diff(saved.place.into()));
                let is_running = saved.progress == Progress::Running;
                ((is_same, likeness, after == saved.after, nearness, is_running), index, id)
            })
        };
        siblings.iter().enumerate().filter_map(offer).collect()
    }

    /// How many of the nodes that the save knows of below one node are unchanged below another.
    fn likeness(&self, index: usize, id: Id) -> usize {
        let children = self.program.children(id);
        let of_child = |saved: usize| {
            let node = &self.nodes[saved];
            let below = |child: Id| match self.program.detail(child) {
                detail if detail.content == node.content => self.ends[saved] - saved,
                detail if detail.head == node.head => {
                    usize::from(detail.is_named) + self.likeness(saved, child)
                }
                _ => 0,
            };
            let has_forerunner =
                children.clone().any(|child| self.program.detail(child).content == node.after);
            children.clone().map(below).max().unwrap_or(0) + usize::from(has_forerunner)
        };
        self.children(index).map(of_child).sum()
    }
}
