//! A knight walks to the treasure of the castle that `navbake demo` writes. The gate shuts on the way.

use navbake_agent::{Navigator, State};
use navbake_runtime::{Nav, Overlay, Scratch};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let bytes = std::fs::read(std::env::args().nth(1).ok_or("name the demo's castle.nav")?)?;
    let nav = Nav::from_bytes(&bytes)?;
    let (mut overlay, mut scratch) = (Overlay::new(&nav), Scratch::new());
    let gate = nav.door("gate").ok_or("no gate")?;
    let mut position = nav.marker("camp").ok_or("no camp")?;
    let mut knight = Navigator::new(6.0);
    knight.set_destination(nav.marker("treasure").ok_or("no treasure")?);

    for frame in 0.. {
        overlay.set_door_open(gate, frame < 120)?;
        let mut query = nav.query_in(&mut scratch).with_overlay(&overlay);
        let tick = knight.tick(&mut query, position, 1.0 / 60.0);
        position = tick.position;
        match tick.state {
            State::OnLink(crossing) => {
                position = crossing.to; // A real game plays its animation first.
                knight.finish_link();
            }
            State::Arrived | State::NoPath(_) => break,
            _ => {}
        }
    }
    println!("{:?} at {:?}", knight.state(), position.point);
    Ok(())
}
