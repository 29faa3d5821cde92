//! The twenty actions. The JSON and the code by hand are both made from this table.

use super::game::Input::{self, *};
use Curve::*;

#[derive(Clone, Copy)]
pub enum Curve {
    Linear,
    Square,
    Root,
    Logistic,
    Logit,
    Bell,
    Sine,
    Step,
}

#[derive(Clone, Copy)]
pub struct Consideration {
    pub input: Input,
    pub range: [f32; 2],
    pub curve: Curve,
    /// The output where the curve is lowest. At 0 it can veto.
    pub floor: f32,
}

pub struct Action {
    pub name: &'static str,
    pub weight: f32,
    pub considerations: [Consideration; 5],
}

const fn needs(input: Input, from: f32, to: f32, curve: Curve) -> Consideration {
    Consideration { input, range: [from, to], curve, floor: 0.0 }
}

const fn likes(input: Input, from: f32, to: f32, curve: Curve) -> Consideration {
    Consideration { input, range: [from, to], curve, floor: 0.25 }
}

const HEALTHY: Consideration = likes(Health, 0.0, 1.0, Logistic);
const HURT: Consideration = needs(Health, 1.0, 0.0, Square);
const MANA: Consideration = needs(Mana, 10.0, 100.0, Root);
const FULL_MANA: Consideration = needs(Mana, 0.0, 100.0, Step);
const FRESH: Consideration = needs(Stamina, 0.0, 80.0, Linear);
const BOLD: Consideration = likes(Morale, 0.0, 1.0, Sine);
const AFRAID: Consideration = needs(Morale, 1.0, 0.0, Linear);
const ARROWS: Consideration = needs(Arrows, 0.0, 4.0, Linear);
const EXPOSED: Consideration = likes(Cover, 1.0, 0.0, Linear);

const CLOSE: Consideration = needs(Distance, 14.0, 2.0, Square);
const NEAR: Consideration = needs(Distance, 30.0, 0.0, Logistic);
const MID_RANGE: Consideration = needs(Distance, 0.0, 30.0, Bell);
const FAR: Consideration = needs(Distance, 5.0, 30.0, Linear);
const AHEAD: Consideration = likes(Ahead, -1.0, 1.0, Linear);
const UNAWARE: Consideration = needs(Behind, -0.5, 1.0, Sine);
const BELOW: Consideration = likes(Height, -3.0, 3.0, Linear);
const DANGEROUS: Consideration = likes(Threat, 0.0, 1.0, Logit);
const HARMLESS: Consideration = likes(Threat, 1.0, 0.0, Square);
const WEAK: Consideration = likes(TargetHealth, 1.0, 0.0, Square);
const STRONG: Consideration = likes(TargetHealth, 0.0, 1.0, Linear);
const ARMORED: Consideration = needs(TargetArmor, 0.0, 20.0, Logistic);
const BARE: Consideration = likes(TargetArmor, 20.0, 0.0, Linear);
const SLOW: Consideration = likes(TargetSpeed, 6.0, 0.0, Root);
const FAST: Consideration = needs(TargetSpeed, 0.0, 6.0, Square);
const IN_THE_OPEN: Consideration = needs(TargetCover, 1.0, 0.0, Logistic);
const HIDING: Consideration = needs(TargetCover, 0.0, 1.0, Linear);
const CROWDED: Consideration = needs(TargetAllies, 0.0, 5.0, Linear);
const ALONE: Consideration = likes(TargetAllies, 5.0, 0.0, Square);
const CASTING: Consideration = needs(TargetCasting, 0.0, 1.0, Linear);

const fn action(name: &'static str, weight: f32, considerations: [Consideration; 5]) -> Action {
    Action { name, weight, considerations }
}

/// By falling weight, which is the best order for an early exit.
pub const ACTIONS: [Action; 20] = [
    action("flee", 1.3, [HURT, AFRAID, NEAR, DANGEROUS, SLOW]),
    action("interrupt", 1.3, [CASTING, NEAR, FRESH, DANGEROUS, AHEAD]),
    action("backstab", 1.2, [CLOSE, UNAWARE, ALONE, FRESH, BOLD]),
    action("finish_off", 1.2, [CLOSE, WEAK, BARE, AHEAD, FRESH]),
    action("drain", 1.2, [HURT, MANA, NEAR, STRONG, IN_THE_OPEN]),
    action("fireball", 1.1, [FULL_MANA, MID_RANGE, CROWDED, SLOW, AHEAD]),
    action("take_cover", 1.1, [EXPOSED, HURT, FAR, DANGEROUS, STRONG]),
    action("parry", 1.1, [CLOSE, AHEAD, DANGEROUS, FRESH, EXPOSED]),
    action("slash", 1.0, [CLOSE, AHEAD, BARE, FRESH, HEALTHY]),
    action("smash", 1.0, [FRESH, CLOSE, ARMORED, SLOW, BOLD]),
    action("charge", 1.0, [HEALTHY, BOLD, MID_RANGE, AHEAD, ALONE]),
    action("shoot", 1.0, [ARROWS, MID_RANGE, IN_THE_OPEN, BARE, WEAK]),
    action("snipe", 1.0, [ARROWS, FAR, BELOW, SLOW, IN_THE_OPEN]),
    action("lightning", 1.0, [MANA, NEAR, ARMORED, CROWDED, DANGEROUS]),
    action("freeze", 1.0, [MANA, FAST, NEAR, DANGEROUS, STRONG]),
    action("grenade", 0.9, [HIDING, MID_RANGE, CROWDED, BELOW, FRESH]),
    action("curse", 0.9, [MANA, STRONG, DANGEROUS, FAR, AFRAID]),
    action("flank", 0.8, [FRESH, HIDING, MID_RANGE, ALONE, HEALTHY]),
    action("taunt", 0.7, [BOLD, HEALTHY, HARMLESS, NEAR, AHEAD]),
    action("approach", 0.6, [FAR, HEALTHY, HARMLESS, WEAK, AHEAD]),
];
