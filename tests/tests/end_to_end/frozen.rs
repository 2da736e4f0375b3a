//! Files that a release wrote still open, and answer as they did.

use std::fs;
use std::path::{Path, PathBuf};

use navbake::level::Level;
use navbake::{Options, bake};
use navbake_crowd::{AgentHandle, Crowd, State};
use navbake_runtime::{LoadError, Nav, ObstacleId, Overlay, OverlayError, Position};
use navbake_tests::golden_answers;
use serde_json::{Value, from_value};

fn frozen(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("frozen").join(name)
}

fn frozen_json(name: &str) -> Value {
    serde_json::from_str(&fs::read_to_string(frozen(name)).unwrap()).unwrap()
}

fn assert_alike(now: &Value, then: &Value, place: &str) {
    match (now, then) {
        (Value::Number(now), Value::Number(then)) => {
            let (now, then) = (now.as_f64().unwrap(), then.as_f64().unwrap());
            assert!(
                (now - then).abs() <= 1e-4 * then.abs() + 1e-5,
                "{place}: {now}, and was {then}"
            );
        }
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            for (index, (now, then)) in now.iter().zip(then).enumerate() {
                assert_alike(now, then, &format!("{place}[{index}]"));
            }
        }
        (Value::Object(now), Value::Object(then)) => {
            then.iter()
                .for_each(|(key, then)| assert_alike(&now[key], then, &format!("{place}.{key}")));
        }
        _ => assert_eq!(now, then, "{place}"),
    }
}

fn assert_answers_as_they_did(version: u32, names: &[&str]) {
    for name in names {
        let bytes = fs::read(frozen(&format!("v{version}/{name}.nav"))).unwrap();
        let nav = Nav::from_bytes(&bytes).unwrap();
        assert_eq!(nav.format_version(), version);
        let answers = frozen_json(&format!("v{version}/{name}.json"));
        assert_alike(&golden_answers(&nav), &answers, name);
        let saved_again = Nav::copy_from_bytes(&nav.to_bytes()).unwrap();
        assert_alike(&golden_answers(&saved_again), &answers, name);
    }
}

#[test]
fn version_1_files_answer_as_they_did() {
    assert_answers_as_they_did(1, &["dense", "compact", "none", "everything", "waypoints"]);
}

#[test]
fn version_2_files_answer_as_they_did() {
    let names = ["dense", "compact", "none", "everything", "waypoints", "shard", "resaved"];
    assert_answers_as_they_did(2, &names);
}

#[test]
fn version_2_worlds_answer_and_are_edited_as_they_were() {
    assert_answers_as_they_did(2, &["world", "endless", "scenery"]);
}

#[test]
fn a_version_2_saved_game_goes_on() {
    let nav = Nav::copy_from_bytes(&fs::read(frozen("v2/everything.nav")).unwrap()).unwrap();
    let mut game = frozen_json("v2/game.json");
    let overlay = Overlay::restore(&nav, &from_value(game["overlay"].take()).unwrap()).unwrap();
    assert!(!overlay.is_door_open(nav.door("gate").unwrap()));
    assert_eq!(overlay.area_cost(nav.area("mud").unwrap()), Some(7.0));
    let cart = overlay.obstacle(from_value(game["cart"].take()).unwrap()).unwrap();
    assert_eq!((cart.points(), cart.radius()), (&[[7.0, 5.0]][..], 0.8));

    let saved = from_value(game["crowd"].take()).unwrap();
    let mut crowd = Crowd::restore(&nav, Some(&overlay), &saved).unwrap();
    let agents: Vec<(AgentHandle, [f32; 2], [f32; 3])> = from_value(game["agents"].take()).unwrap();
    assert_eq!((crowd.len(), agents.len()), (5, 4));
    for &(agent, place, _) in &agents {
        assert_eq!(crowd.agent(agent).unwrap().position().point, place);
    }
    (0..1200).for_each(|_| crowd.tick(&nav, Some(&overlay), 1.0 / 30.0).unwrap());
    for (agent, _, [x, y, _]) in agents {
        let agent = crowd.agent(agent).unwrap();
        let (at, state) = (agent.position().point, agent.state());
        assert!((at[0] - x).hypot(at[1] - y) < 0.5 && state == State::Arrived, "{state:?}, {at:?}");
    }
}

#[test]
fn a_version_1_level_keeps_its_meaning() {
    let level = Level::from_json(&fs::read_to_string(frozen("everything.json")).unwrap()).unwrap();
    let bytes = bake(&level, &Options::new()).unwrap().to_bytes();
    let nav = Nav::from_bytes(&bytes).unwrap();
    let [deck, road] = [3.0, 0.0].map(|height| Position::new([25.0, 9.0]).with_height(height));
    // Two along the deck, the jump's cost of two, and six back along the road.
    assert!((nav.query().cost(deck, road).unwrap() - 10.0).abs() < 1e-3);
    assert_eq!(nav.query().is_reachable(road, deck), Ok(false));
}

#[test]
fn a_newer_version_is_told_from_damage() {
    let mut bytes = fs::read(frozen("v1/none.nav")).unwrap();
    bytes[8..12].copy_from_slice(&999_u32.to_le_bytes());
    let error = Nav::from_bytes(&bytes).unwrap_err();
    assert!(matches!(error, LoadError::Newer { version: 999, .. }));
    assert!(error.to_string().contains("newer navbake"), "{error}");
}

#[test]
fn a_version_1_saved_overlay_keeps_its_meaning() {
    let bytes = fs::read(frozen("v1/everything.nav")).unwrap();
    let nav = Nav::from_bytes(&bytes).unwrap();
    let json = fs::read_to_string(frozen("overlay.json")).unwrap();
    let overlay = Overlay::restore(&nav, &serde_json::from_str(&json).unwrap()).unwrap();
    assert!(!overlay.is_door_open(nav.door("gate").unwrap()));
    assert!(!overlay.is_link_enabled(nav.link("jump").unwrap()));
    assert_eq!(overlay.area_cost(nav.area("mud").unwrap()), Some(f32::INFINITY));
    let id: ObstacleId = serde_json::from_str("12884901889").unwrap();
    let circle = overlay.obstacle(id).unwrap();
    assert_eq!(
        (circle.points(), circle.radius(), circle.height()),
        (&[[25.0, 10.0]][..], 0.5, Some(3.0))
    );

    let newer =
        serde_json::from_str(&json.replace(r#""version": 1"#, r#""version": 999"#)).unwrap();
    assert_eq!(Overlay::restore(&nav, &newer).err(), Some(OverlayError::Newer));
}
