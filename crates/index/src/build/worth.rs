//! How many bytes speed is worth, when the baker chooses by itself.

use super::forecast::Forecast;

/// The baker's own choice stays under this.
pub(super) const AIM: u64 = 256_000_000;

/// A corner indoors takes up to about half of this for its edges and wedges. One that takes more
/// sees so far that reading them all is slower than searching the mesh near the straight line.
const OPEN_BYTES_A_NODE: u64 = 2500;
/// A smaller network is built however open its level is.
const SMALL_NETWORK: u64 = 8_000_000;
/// The same among areas and links, where the straight line tells a search little.
const SMALL_PRICED_NETWORK: u64 = 64_000_000;

/// A search that looks at so many edges and beams takes about a millisecond. An open level needs
/// more where a long wall or a road leads paths far from the straight line, and then landmarks pay.
pub(super) const QUICK_SEARCH: f64 = 10_000.0;

/// Game maps take up to about half of this with a table. A large even grid takes far more.
const TABLE_BYTES_A_NODE: u64 = 3000;
/// A smaller file may have a table however few its nodes are.
const SMALL_FILE: u64 = 30_000_000;

impl Forecast {
    /// Whether its corners see so far that wedges would not pay, and perhaps no index would.
    pub fn is_too_open(self) -> bool {
        let small = if self.has_costs { SMALL_PRICED_NETWORK } else { SMALL_NETWORK };
        self.network_bytes + self.wedge_bytes > small.max(OPEN_BYTES_A_NODE * self.nodes)
    }
}

/// The largest file that a table may make, if the agents have so many nodes in all.
pub(super) fn aim_with_table(nodes: u64) -> u64 {
    (TABLE_BYTES_A_NODE * nodes).clamp(SMALL_FILE, AIM)
}
