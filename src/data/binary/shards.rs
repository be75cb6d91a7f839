//! A checkpoint in several safetensors files, with the index that names them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::path::Path;

use serde::Deserialize;

use super::archive::{Reader, Store};
use super::entry;
use super::header::Header;
use super::safetensors::{Safetensors, directory};
use crate::data::origin::Origin;
use crate::data::problem::{quoted, shown};
use crate::data::text::Text;
use crate::data::{Node, Problem};

#[derive(Deserialize)]
struct Index {
    /// The file of each tensor.
    weight_map: BTreeMap<String, String>,
}

struct Shards {
    files: Vec<Safetensors>,
    /// For each tensor, its file and its index there.
    places: Vec<(usize, usize)>,
}

/// The shards lie in `folder`, beside the index.
pub fn open(file: File, origin: Origin, folder: &Path) -> Result<Node, Problem> {
    let Text { origin, content, .. } = Text::read(file, origin)?;
    let name = &origin.name;
    let Index { weight_map } = serde_json::from_str(&content).map_err(|error| {
        Problem::new(format!("{name} is no index of shards: {}", shown(&error.to_string())))
            .with_help("to read it as it is, write `as json`")
    })?;
    let (mut files, mut tensors) = (Vec::new(), BTreeMap::new());
    for shard in weight_map.values().collect::<BTreeSet<_>>() {
        let (path, place) = (folder.join(shard), format!("{}, a shard of {name},", shown(shard)));
        let unreadable = |error| Problem::unreadable(&place, &error);
        if Path::new(shard).file_name() != Some(shard.as_ref()) || !fs::metadata(&path).map_err(unreadable)?.is_file() {
            return Err(Problem::new(format!("{place} is not an ordinary file beside it")));
        }
        let file = File::open(path).map_err(unreadable)?;
        let bytes = file.metadata().map_err(unreadable)?.len();
        let (names, store) = directory(file, &place, bytes)?;
        for (at, tensor) in names.into_iter().enumerate() {
            if weight_map.get(&tensor) != Some(shard) {
                return Err(Problem::new(format!(
                    "{place} has {}, which the index does not put there",
                    quoted(&tensor)
                )));
            }
            tensors.insert(tensor, (files.len(), at));
        }
        files.push(store);
    }
    if let Some((tensor, shard)) = weight_map.iter().find(|(tensor, _)| !tensors.contains_key(*tensor)) {
        return Err(Problem::new(format!("{name} puts {} in {}, which lacks it", quoted(tensor), shown(shard))));
    }
    let (names, places) = tensors.into_iter().unzip();
    entry::named(origin, names, Shards { files, places })
}

impl Store for Shards {
    fn header(&self, at: usize, place: &str) -> Result<Header, Problem> {
        let (file, at) = self.places[at];
        self.files[file].header(at, place)
    }

    fn with_bytes(&self, at: usize, place: &str, read: Reader) -> Result<(), Problem> {
        let (file, at) = self.places[at];
        self.files[file].with_bytes(at, place, read)
    }
}
