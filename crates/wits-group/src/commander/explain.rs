//! Writes choices to a trace, as a utility set with one option for each target.

use wits_core::trace::{
    Choice, Event, Identity, Outline, OutlineConsideration, OutlineNode, Record, Scored, Trace,
};
use wits_core::{AgentId, Name, Value, state_hash};

use super::{Appraisal, Commander, Decision, Factor};

const SET: u32 = 0;
const OPTION: u32 = 1;

impl Commander {
    /// Tells a trace who it is, and of its influence layers. Its [`step`](Self::step) does that
    /// every two seconds.
    pub fn describe(&self, trace: &mut Trace) {
        trace.push(Record::Identity(Identity::new(self.id, self.name.clone())));
        self.influence.describe(&self.name, trace);
    }

    pub(super) fn explain_decision(&self, decision: &Decision, trace: &mut Trace) {
        self.describe(trace);
        let squad = decision.squad.number();
        let detail = match decision.options.first() {
            Some(best) => format!("squad {squad} against {}", self.name_of(best.target)),
            None => format!("squad {squad} to wait, as it can reach no target"),
        };
        self.tell("ordered", detail, trace);
        if !trace.follows(self.id) {
            return;
        }
        let outline = state_hash(&self.doctrine.0.text);
        trace.push_outline(outline, || self.outline(outline));
        let scorer = &self.doctrine.0.scorer;
        let scored = |option: &Appraisal| Scored {
            node: OPTION,
            arguments: vec![
                (Name::new("squad"), Value::Number(squad as f32)),
                (Name::new("target"), Value::Name(Name::new(self.name_of(option.target)))),
            ],
            considerations: (0..).zip(option.inputs).map(|(at, x)| scorer.explain(at, x)).collect(),
            tier: 0,
            weight: 1.0,
            bonus: 0.0,
            score: option.score,
            verdict: option.verdict,
        };
        let options = decision.options.iter().map(scored).collect();
        trace.push(Record::Choice(Choice {
            agent: self.id,
            outline,
            node: SET,
            options,
            left_out: 0,
        }));
    }

    pub(super) fn explain_end(&self, index: usize, trace: &mut Trace) {
        let assault = &self.assaults[index];
        let fallen: Vec<&str> = assault.destroyed.iter().map(|&id| self.name_of(id)).collect();
        let detail = format!(
            "assault {} lost {} of {}, did {:.0} damage and destroyed {}",
            index + 1,
            assault.lost,
            assault.sent,
            assault.damage,
            if fallen.is_empty() { "nothing".to_owned() } else { fallen.join(", ") },
        );
        self.tell("reviewed", detail, trace);
    }

    fn tell(&self, kind: &str, detail: String, trace: &mut Trace) {
        let mut event = Event::new(Name::new(kind), Some(self.id));
        event.detail = detail;
        trace.push(Record::Event(event));
    }

    fn name_of(&self, target: AgentId) -> &str {
        self.targets.get(&target).map_or("a removed target", |known| &known.target.name)
    }

    fn outline(&self, id: u64) -> Outline {
        let doctrine = &self.doctrine.0;
        let node = |parent: Option<u32>, kind: &str, name: &str| {
            let mut node = OutlineNode::default();
            (node.parent, node.kind, node.name) = (parent, kind.to_owned(), Some(name.to_owned()));
            (node.label, node.file) = (name.to_owned(), doctrine.name.clone());
            node
        };
        let consideration = |factor: Factor| {
            let (response, mut it) =
                (&doctrine.responses[factor as usize], OutlineConsideration::default());
            it.input = format!("{} (weight {})", factor.name(), response.weight);
            (it.range, it.curve) = (response.range, response.curve.to_string());
            it.plot = (0..=32).map(|step| response.curve.at(step as f32 / 32.0)).collect();
            it
        };
        let mut option = node(Some(SET), "option", "attack");
        option.considerations = Factor::ALL.map(consideration).into();
        let mut outline = Outline::default();
        (outline.id, outline.name) = (id, doctrine.name.clone());
        outline.nodes = vec![node(None, "utility", "targets"), option];
        outline
    }
}
