//! One value of a JSON document, with the way to it.

use std::sync::Arc;

use super::document::{Document, Id, Kind};
use crate::data::Address;

#[derive(Clone)]
pub(super) struct Value {
    pub(super) document: Arc<Document>,
    pub(super) id: Id,
    /// The way here from the root, such as `runs[2].kl`.
    pub(super) path: String,
}

impl Value {
    pub(super) fn kind(&self) -> Kind {
        self.document.kind(self.id)
    }

    pub(super) fn address(&self) -> Address {
        self.document.text.origin.address([self.document.places(self.id)])
    }

    pub(super) fn describe(&self) -> String {
        let name = &self.document.text.origin.name;
        if self.path.is_empty() { name.clone() } else { format!("`{}` of {name}", self.path) }
    }

    pub(super) fn is_list_of_records(&self) -> bool {
        let mut kinds = self.document.members(self.id).map(|item| self.document.kind(item));
        self.kind() == Kind::List && kinds.find(|&kind| kind != Kind::Broken) == Some(Kind::Object)
    }
}
