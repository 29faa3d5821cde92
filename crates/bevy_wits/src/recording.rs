//! Recording for the viewer and for `wits explain`.

use std::path::PathBuf;
use std::sync::Mutex;

use bevy_ecs::prelude::*;
use wits::Error;
use wits::trace::{Header, Writer};

use crate::Ai;

/// While this resource is there, all that the AI does and why goes into a trace. The file is finished when
/// the resource is removed or dropped. Recording changes no result.
///
/// ```no_run
/// # let mut app = bevy_app::App::new();
/// app.insert_resource(bevy_wits::AiRecorder::new("night.trace"));
/// ```
#[derive(Resource)]
pub struct AiRecorder {
    path: PathBuf,
    writer: Option<Mutex<Writer>>,
}

impl AiRecorder {
    /// One that starts its file in the next tick. If that cannot be written, it reports an
    /// [`AiError`](crate::AiError) and removes itself.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), writer: None }
    }

    fn write(&mut self, ai: &Ai) -> Result<(), Error> {
        let writer = match &mut self.writer {
            Some(writer) => writer,
            none => {
                let name = self.path.file_stem().unwrap_or_default().to_string_lossy();
                let header = Header::new(&*name, ai.seed(), ai.tick_rate());
                none.insert(Mutex::new(Writer::create(&self.path, &header)?))
            }
        };
        let writer = writer.get_mut().unwrap_or_else(std::sync::PoisonError::into_inner);
        writer.write(ai.tick(), ai.trace().into_iter().flat_map(|trace| trace.records()))
    }
}

pub(crate) fn prepare(
    mut ai: ResMut<Ai>,
    recorder: Option<Res<AiRecorder>>,
    mut is_on: Local<bool>,
) {
    // A world tells names and outlines once, so each file needs its tracing to start over.
    let is_new = recorder.as_ref().is_some_and(|it| it.writer.is_none());
    if is_new || *is_on && recorder.is_none() {
        ai.set_tracing(false);
        ai.set_tracing(is_new);
        *is_on = is_new;
    }
}

pub(crate) fn record(
    mut ai: ResMut<Ai>,
    recorder: Option<ResMut<AiRecorder>>,
    mut commands: Commands,
) {
    let Some(mut recorder) = recorder.filter(|_| ai.trace().is_some()) else { return };
    let result = recorder.write(&ai);
    if ai.faults.note(None, result).is_none() {
        commands.remove_resource::<AiRecorder>();
    }
}
