//! The engine of a session, which is started once and only if it is needed.

use crate::cli::grammar::EngineOptions;
use crate::engine::{Engine, EngineError, EngineSettings};

#[derive(Default)]
pub struct Engines {
    /// What a command gets that gives no options of its own.
    usual: EngineSettings,
    running: Option<Engine>,
}

impl Engines {
    pub fn prefer(&mut self, options: &EngineOptions) {
        self.usual = options.settings(&self.usual);
    }

    pub fn get(&mut self, options: &EngineOptions) -> Result<&mut Engine, EngineError> {
        let settings = options.settings(&self.usual);
        let engine = match &mut self.running {
            Some(engine) => engine,
            none => none.insert(Engine::start(&settings)?),
        };
        engine.configure(&settings);
        Ok(engine)
    }
}
