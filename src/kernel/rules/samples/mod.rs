//! Single draws and runs, what their independence gives, and martingales.

mod independence;
mod martingale;
mod parts;

pub use martingale::Process;
