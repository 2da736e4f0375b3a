//! Generates runs of dungeon rooms by weighted choice, backtracking where a rule is broken.
//!
//! `cargo run -p navbake-search --example dungeon -- [SEED]`

use navbake_search::{ChoiceSearch, Choices, Order};

const LENGTH: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Room {
    Hall,
    Fight,
    Trap,
    Key,
    Vault,
    Boss,
}
use Room::*;

struct Dungeon;

impl Choices for Dungeon {
    type State = Vec<Room>;

    fn options(&self, rooms: &Vec<Room>, mut offer: impl FnMut(Vec<Room>, f64)) {
        for (room, weight) in
            [(Hall, 3.0), (Fight, 5.0), (Trap, 2.0), (Key, 1.0), (Vault, 2.0), (Boss, 1.0)]
        {
            let fits = match room {
                _ if rooms.last() == Some(&room) => false,
                Boss => rooms.len() == LENGTH - 1 && rooms.contains(&Vault),
                _ if rooms.len() == LENGTH - 1 => false,
                Key => !rooms.contains(&Key),
                Vault => rooms.contains(&Key) && !rooms.contains(&Vault),
                Hall | Fight | Trap => true,
            };
            if fits {
                offer([rooms.as_slice(), &[room]].concat(), weight);
            }
        }
    }

    fn is_solution(&self, rooms: &Vec<Room>) -> bool {
        rooms.len() == LENGTH
    }

    /// The damage that a player takes.
    fn cost(&self, rooms: &Vec<Room>) -> f64 {
        let damage = |room: &Room| match room {
            Hall | Key | Vault => 0.0,
            Trap => 2.0,
            Fight => 3.0,
            Boss => 10.0,
        };
        rooms.iter().map(damage).sum()
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let seed = std::env::args().nth(1).map_or(Ok(1), |seed| seed.parse());
    let seed = seed.map_err(|_| "the seed must be a whole number")?;
    let mut search = ChoiceSearch::new(Order::Weighted).with_seed(seed);
    // A search's next solution differs only in its last choices, so start afresh for variety.
    for _ in 0..4 {
        if let Some(rooms) = search.solutions(&Dungeon, Vec::new()).next().transpose()? {
            println!("damage {:2}: {rooms:?}", Dungeon.cost(&rooms));
        }
    }
    if let Some(mut path) = search.minimize(&Dungeon, Vec::new())?.path {
        println!("gentlest, damage {}: {:?}", path.cost, path.nodes.pop().unwrap_or_default());
    }
    Ok(())
}
