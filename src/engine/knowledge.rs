//! The weights and parameters that an engine plays with.

use std::sync::Arc;

use crate::eval::patterns::{PatternWeights, Patterns};
use crate::search::{History, Parameters, Report, Search};

/// Whatever is not given is built in.
#[derive(Clone, Default)]
pub(crate) struct Knowledge {
    pub patterns: Option<Arc<PatternWeights>>,
    pub parameters: Option<Parameters>,
}

impl Knowledge {
    fn patterns(&self) -> &PatternWeights {
        self.patterns.as_deref().unwrap_or_else(|| PatternWeights::built_in())
    }

    /// Unpacks the built-in weights.
    pub(super) fn prepare(&self) {
        self.patterns();
    }

    pub fn parameters(&self) -> Parameters {
        self.parameters.unwrap_or(Parameters::PATTERNS)
    }

    pub(super) fn run(
        &self,
        search: &Search,
        histories: &mut [History],
        progress: &mut dyn FnMut(&Report),
    ) -> Option<Report> {
        search.run(histories, || Patterns::new(self.patterns(), search.board), progress)
    }
}
