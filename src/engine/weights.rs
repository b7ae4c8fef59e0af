//! The weights and parameters that an engine plays with.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use crate::engine::eval::nnue::{self, Network, NetworkWeights};
use crate::engine::eval::patterns::{self, PatternWeights, Patterns};
use crate::engine::eval::weights_file::{MAX_FILE_MIB, stated_checksum};
use crate::engine::search::{History, Parameters, Report, Search};
use crate::game::{Position, Rule};

/// What judges positions.
#[derive(Clone, Default)]
enum Source {
    /// The built-in network wherever it applies, and the patterns elsewhere.
    #[default]
    BuiltIn,
    /// The same with another network.
    Network(Arc<NetworkWeights>),
    /// Patterns everywhere: these, or the built-in ones.
    Patterns(Option<Arc<PatternWeights>>),
}

/// By default, all is built in.
#[derive(Clone, Default)]
pub(crate) struct Weights {
    source: Source,
    /// That of the file which they came from, if any.
    checksum: u64,
    parameters: Option<Parameters>,
}

impl Weights {
    /// Reads a weights file of any kind. The name `patterns` stands for the built-in patterns.
    pub(super) fn load(path: &Path) -> Result<Self> {
        if path == Path::new("patterns") {
            return Ok(Self { source: Source::Patterns(None), ..Self::default() });
        }
        let read = || {
            let mut file = Vec::new();
            let length = File::open(path)?.take((MAX_FILE_MIB << 20) + 1).read_to_end(&mut file)?;
            ensure!(length as u64 <= MAX_FILE_MIB << 20, "it is larger than {MAX_FILE_MIB} MiB");
            let source = if file.starts_with(&PatternWeights::FORMAT.magic) {
                Source::Patterns(Some(PatternWeights::read(&file)?.into()))
            } else {
                Source::Network(NetworkWeights::read(&file)?.into())
            };
            anyhow::Ok(Self { source, checksum: stated_checksum(&file), parameters: None })
        };
        read().with_context(|| format!("cannot use the weights {}", path.display()))
    }

    /// Names the weights, wherever they were read from.
    pub fn checksum(&self) -> u64 {
        match self.source {
            Source::BuiltIn => stated_checksum(nnue::file::BUILT_IN),
            Source::Patterns(None) => stated_checksum(patterns::BUILT_IN),
            _ => self.checksum,
        }
    }

    pub fn with_parameters(&self, parameters: Parameters) -> Self {
        Self { parameters: Some(parameters), ..self.clone() }
    }

    fn network(&self) -> Option<&NetworkWeights> {
        match &self.source {
            Source::BuiltIn => Some(NetworkWeights::built_in()),
            Source::Network(weights) => Some(weights),
            Source::Patterns(_) => None,
        }
    }

    pub(super) fn patterns(&self) -> &PatternWeights {
        match &self.source {
            Source::Patterns(Some(weights)) => weights,
            _ => PatternWeights::built_in(),
        }
    }

    /// Unpacks the weights that a usual game under this rule needs.
    pub(super) fn prepare(&self, rule: Rule) {
        match self.network() {
            Some(weights) => weights.prepare(rule),
            None => _ = self.patterns(),
        }
    }

    pub(super) fn network_for(&self, position: &Position) -> Option<&NetworkWeights> {
        nnue::covers(position).then(|| self.network()).flatten()
    }

    pub fn parameters(&self, position: &Position) -> Parameters {
        let has_network = self.network_for(position).is_some();
        self.parameters.unwrap_or(if has_network {
            Parameters::NETWORK
        } else {
            Parameters::PATTERNS
        })
    }

    pub(super) fn run(
        &self,
        position: &Position,
        search: &Search,
        histories: &mut [History],
        progress: &mut dyn FnMut(&Report),
    ) -> Option<Report> {
        match self.network_for(position) {
            Some(weights) => {
                search.run(histories, &|| Network::new(weights, search.board), progress)
            }
            None => {
                search.run(histories, &|| Patterns::new(self.patterns(), search.board), progress)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn built_in_weights_are_named_like_their_files() {
        let checksum = |path: &str| Weights::load(path.as_ref()).unwrap().checksum();
        assert_eq!(checksum("patterns"), checksum("weights/patterns.bin"));
        assert_eq!(Weights::default().checksum(), checksum("weights/network.bin"));
    }
}
