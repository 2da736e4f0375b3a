//! Choice search: orders, further solutions and `minimize`.

use navbake_search::*;

/// "A then (A or B), or B", with a weight for each letter.
struct Letters([f64; 2]);

impl Choices for Letters {
    type State = &'static str;

    fn options(&self, state: &&'static str, mut offer: impl FnMut(&'static str, f64)) {
        let next = if state.is_empty() { ["A", "B"] } else { ["AA", "AB"] };
        offer(next[0], self.0[0]);
        offer(next[1], self.0[1]);
    }

    fn is_solution(&self, state: &&'static str) -> bool {
        SOLUTIONS.contains(state)
    }
}

const SOLUTIONS: [&str; 3] = ["AA", "AB", "B"];

fn assert_shares(order: Order, weights: [f64; 2], expected: [f64; 3]) {
    const DRAWS: u64 = 20_000;
    let mut shares = [0.0; 3];
    for seed in 0..DRAWS {
        let mut search = ChoiceSearch::new(order).with_seed(seed);
        let first = search.solutions(&Letters(weights), "").next().unwrap().unwrap();
        shares[SOLUTIONS.iter().position(|&s| s == first).unwrap()] += 1.0 / DRAWS as f64;
    }
    // About four standard deviations.
    assert!(shares.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.015), "{shares:?}");
}

#[test]
fn uniform_order_gives_a_quarter_a_quarter_and_a_half() {
    assert_shares(Order::Uniform, [3.0, 1.0], [0.25, 0.25, 0.5]);
}

#[test]
fn weights_shift_the_shares_in_proportion() {
    assert_shares(Order::Weighted, [3.0, 1.0], [9.0 / 16.0, 3.0 / 16.0, 0.25]);
    assert_shares(Order::Weighted, [1e-310, 4e-310], [0.04, 0.16, 0.8]);
    assert_shares(Order::Weighted, [0.0, 1.0], [0.0, 0.0, 1.0]);
    assert_shares(Order::Fixed, [1.0, 9.0], [1.0, 0.0, 0.0]);
}

#[test]
fn every_order_lists_each_solution_once_and_a_seed_repeats_itself() {
    for order in [Order::Fixed, Order::Uniform, Order::Weighted] {
        for seed in 0..20 {
            let list = || -> Vec<_> {
                let mut search = ChoiceSearch::new(order).with_seed(seed);
                search.solutions(&Letters([0.0, 2.0]), "").map(Result::unwrap).collect()
            };
            let mut all = list();
            assert_eq!(all, list());
            all.sort_unstable();
            assert_eq!(all, SOLUTIONS);
        }
    }
}

#[test]
fn a_bad_weight_is_an_error_that_ends_the_list() {
    let mut search = ChoiceSearch::new(Order::Weighted);
    let all: Vec<_> = search.solutions(&Letters([1.0, -1.0]), "").collect();
    assert_eq!(all, [Err(SearchError::Weight(-1.0))]);
}

/// Reach a sum in steps of 1, 3, 4 or -1: an infinite tree. A state is the sum and the steps taken.
struct Steps(i32);

impl Choices for Steps {
    type State = (i32, u32);

    fn options(&self, &(sum, steps): &(i32, u32), mut offer: impl FnMut((i32, u32), f64)) {
        for step in [-1, 1, 3, 4] {
            offer((sum + step, steps + 1), 1.0);
        }
    }

    fn is_solution(&self, state: &(i32, u32)) -> bool {
        state.0 == self.0
    }

    fn cost(&self, state: &(i32, u32)) -> f64 {
        f64::from(state.1)
    }
}

#[test]
fn minimize_finds_the_least_cost_in_an_infinite_tree() {
    for order in [Order::Fixed, Order::Uniform, Order::Weighted] {
        for (sum, steps) in [(0, 0.0), (6, 2.0), (10, 3.0), (-2, 2.0), (17, 5.0)] {
            let outcome = ChoiceSearch::new(order).minimize(&Steps(sum), (0, 0)).unwrap();
            assert_eq!(outcome.cost(), Some(steps));
        }
    }
}

#[test]
fn minimizing_goes_on_to_dearer_solutions_without_repeats() {
    let mut search = ChoiceSearch::new(Order::Uniform);
    search.start_minimizing((0, 0));
    let costs = [(); 4].map(|()| {
        while search.run(&Steps(4), 1).unwrap() == Status::Paused {}
        search.outcome().cost().unwrap()
    });
    // 4, then 1 + 3 and 3 + 1, then three steps.
    assert_eq!(costs, [1.0, 2.0, 2.0, 3.0]);
}
