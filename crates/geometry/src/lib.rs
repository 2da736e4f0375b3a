//! Plane geometry for navigation.
#![no_std]

mod frame;

pub use frame::Frame;
