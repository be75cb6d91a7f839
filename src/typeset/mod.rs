//! A checked file as a document with typeset mathematics: LaTeX, Markdown or HTML.
//!
//! `compose` decides what a report says, once for all formats. The writers decide only how it looks.

mod compose;
mod document;
mod greek;
mod html;
mod latex;
mod latex_text;
mod markdown;
mod math;

pub use compose::compose;
pub use document::Document;
pub use html::html;
pub use latex::latex;
pub use markdown::markdown;
