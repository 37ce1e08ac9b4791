//! Network play with no sockets: whole peers, on wires whose delays, splits and cuts are seeded.

mod door;
mod fuzz;
mod guests;
mod hosts;
mod lan;
mod rounds;
mod texts;
