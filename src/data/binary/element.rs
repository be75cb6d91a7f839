//! One number of a stored array.

use std::sync::Arc;

use super::archive::Archive;
use crate::data::address::places;
use crate::data::model::Part;
use crate::data::{Address, Number, Problem};

pub struct Element {
    pub archive: Arc<Archive>,
    pub array: usize,
    pub at: usize,
}

impl Part for Element {
    fn address(&self) -> Address {
        self.archive.origin.address([places(self.array, self.at as u64..self.at as u64 + 1)])
    }

    fn describe(&self) -> String {
        format!("index {} of {}", self.at + 1, self.archive.describe(self.array))
    }

    fn number(&self) -> Result<Number, Problem> {
        let value = self.archive.array(self.array)?.storage().get(self.at);
        let value = value.ok_or_else(|| Problem::new(format!("{} changed while it was read", self.describe())))?;
        Ok(Number { value, last_digit: None })
    }
}
