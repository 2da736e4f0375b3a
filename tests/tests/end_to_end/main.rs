//! navbake from a level to an answer, against known lengths and brute force.

mod oracle;
