//! Astrogator rolls, remembers and draws star systems for tabletop campaigns.
//!
//! A front end turns what someone did into a [`Request`], [`App::handle`] turns that into a [`Reply`], and the front
//! end shows it. Each module imports only from those listed after it here; `docs/architecture.md` says more.

mod cli;

mod config;

mod discord;
mod terminal;

mod commands;

mod present;

mod archive;

mod views;

mod draw;

mod store;

mod queue;

mod rules;
mod travel;

mod access;
mod reply;
mod request;

mod campaign;

pub mod books;

mod dice;

mod cache;

mod model;

pub use self::{
    access::{Actor, Home},
    books::{Recipe, Rules},
    campaign::Limits,
    cli::main,
    commands::{App, Asking, Occasion},
    dice::{Row, Table},
    discord::catalog,
    present::{Audience, Message, Reply},
    request::{Catalog, OptionKind, Request},
    rules::roll,
    store::Store,
};
