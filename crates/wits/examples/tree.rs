//! A behavior tree alone, on the game's own structs. It needs only the feature `decide`.

use wits::prelude::*;

#[derive(Debug, Default)]
struct Miner {
    ore: u32,
    coins: u32,
}

enum Order {
    Dig,
    Sell,
}

struct Mine;

impl Host for Mine {
    type Context<'a> = Miner;
    type Command = Order;
}

const MINER: &str = r#"{"do": {"selector": [
    {"if": {"ore": {}, "at_least": 3}, "do": [{"wait": 2}, "sell"]},
    [{"wait": 1}, "dig"]
]}}"#;

fn main() -> Result<(), Error> {
    // Inputs read the game. Actions cannot change it: they give commands.
    let mut registry = Registry::<Mine>::new();
    registry.input("ore", |miner, _| miner.ore as f32);
    registry.action_fn("dig", |_, act| {
        act.command(Order::Dig);
        Status::Succeeded
    });
    registry.action_fn("sell", |_, act| {
        act.command(Order::Sell);
        Status::Succeeded
    });
    let behavior = Library::new(registry).parse("miner", MINER)?;

    let (mut miner, mut hub) = (Miner::default(), Hub::default());
    let mut brain = Brain::new(&behavior, AgentId::from_bits(0));
    for _ in 0..11 * 60 {
        brain.tick(&mut hub.next_turn(&miner));
        for (_, order) in hub.drain_commands() {
            match order {
                Order::Dig => miner.ore += 1,
                Order::Sell => miner.coins += std::mem::take(&mut miner.ore),
            }
        }
    }
    println!("After 11 seconds: {miner:?}");
    assert_eq!(miner.coins, 6);
    Ok(())
}
