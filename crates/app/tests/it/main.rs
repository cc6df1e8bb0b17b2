//! Runs the `areaway` binary as an operator does.

mod commands;
mod configuration;
mod demo;
mod doctor;
mod observing;
mod program;
mod serving;
mod traces;
