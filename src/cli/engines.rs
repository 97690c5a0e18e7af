//! The engine of a session, which is started once and only if it is needed.

use std::sync::{Arc, OnceLock};

use super::error::Result;
use super::grammar::EngineOptions;
use crate::engine::{Engine, EngineSettings};
use crate::rules::Variant;

#[derive(Default)]
pub struct Engines {
    /// The options of a command that gives none of its own.
    usual: EngineOptions,
    running: Option<Engine>,
    /// The first start, which the jobs of `each` share; `None` elsewhere.
    trial: Option<Trial>,
    has_failed_to_start: bool,
}

/// How the first start went among jobs that all run one program. The others wait for it, so a
/// program that is no engine is started, and waited for, only once.
pub type Trial = Arc<OnceLock<Result<()>>>;

impl Engines {
    pub fn sharing(trial: &Trial) -> Engines {
        Engines {
            trial: Some(Arc::clone(trial)),
            ..Engines::default()
        }
    }

    pub fn prefer(&mut self, options: &EngineOptions) {
        self.usual = options.clone();
    }

    pub fn has_failed_to_start(&self) -> bool {
        self.has_failed_to_start
    }

    pub fn get(&mut self, options: &EngineOptions) -> Result<&mut Engine> {
        let options = options.or(&self.usual);
        let settings = options.settings();
        let engine = match self.running.take() {
            Some(engine) => Ok(engine),
            None => self.start(&settings),
        };
        self.has_failed_to_start = engine.is_err();
        let engine = self.running.insert(engine?);
        engine.configure(&settings);
        engine.limit_depth(options.depth);
        Ok(engine)
    }

    fn start(&self, settings: &EngineSettings) -> Result<Engine> {
        let mut tried = None;
        if let Some(trial) = &self.trial {
            let try_out = || {
                let engine = tried.insert(Engine::start(settings)?);
                Ok(engine.prepare(Variant::STANDARD)?)
            };
            trial.get_or_init(try_out).clone()?;
        }
        Ok(tried.map_or_else(|| Engine::start(settings), Ok)?)
    }
}
