//! Where assets come from.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::{Error, ErrorKind, files};

type Reader = dyn Fn(&str) -> Result<Vec<u8>, Error> + Send + Sync;

/// Asset files by name, from layers of folders, memory and the host's own storage. A later layer's
/// file is read in place of an earlier one's, which is how a mod works.
///
/// ```
/// use wits_core::asset::Files;
///
/// let files = Files::folder("assets").with_file("idle.json", r#"{"do": {"wait": 1}}"#);
/// assert!(files.read("idle.json").is_ok());
/// ```
#[derive(Clone, Default)]
pub struct Files(Vec<Layer>);

#[derive(Clone)]
enum Layer {
    Folder(PathBuf),
    File(String, Arc<[u8]>),
    Host(Arc<Reader>),
}

impl Files {
    /// No files.
    pub fn new() -> Self {
        Self::default()
    }

    /// The files of one folder.
    pub fn folder(path: impl AsRef<Path>) -> Self {
        Self::new().with_folder(path)
    }

    /// With a folder laid on top.
    #[must_use]
    pub fn with_folder(mut self, path: impl AsRef<Path>) -> Self {
        self.0.push(Layer::Folder(path.as_ref().to_owned()));
        self
    }

    /// With one file in memory laid on top.
    #[must_use]
    pub fn with_file(mut self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        self.insert(name, bytes);
        self
    }

    /// With the host's own storage laid on top. Where it gives an error, the layers below are tried.
    #[must_use]
    pub fn with_reader(
        mut self,
        read: impl Fn(&str) -> Result<Vec<u8>, Error> + Send + Sync + 'static,
    ) -> Self {
        self.0.push(Layer::Host(Arc::new(read)));
        self
    }

    /// Lays one file in memory on top, in place of an earlier one of that name.
    pub fn insert(&mut self, name: &str, bytes: impl AsRef<[u8]>) {
        let name = resolve("", name);
        self.0.retain(|layer| !matches!(layer, Layer::File(old, _) if *old == name));
        self.0.push(Layer::File(name, bytes.as_ref().into()));
    }

    /// The path that errors call a file by, and its bytes.
    pub fn read(&self, name: &str) -> Result<(PathBuf, Vec<u8>), Error> {
        let mut failure = None;
        for layer in self.0.iter().rev() {
            let found = match layer {
                Layer::File(own, bytes) if own == name => Ok((name.into(), bytes.to_vec())),
                Layer::File(..) => continue,
                Layer::Host(read) => read(name).map(|bytes| (name.into(), bytes)),
                Layer::Folder(folder) => {
                    let path = files::as_saved(folder.join(name));
                    match files::read(&path) {
                        // A mod's file that cannot be read must not be passed over in silence.
                        Err(error) if path.exists() => return Err(error),
                        read => read.map(|bytes| (path, bytes)),
                    }
                }
            };
            match found {
                Ok(found) => return Ok(found),
                Err(error) if error.help().is_some() => failure = Some(error),
                Err(error) => failure = failure.or(Some(error)),
            }
        }
        let missing = || Error::new(ErrorKind::Io, "cannot read the file: it does not exist");
        Err(failure.unwrap_or_else(missing).in_file(name))
    }
}

impl fmt::Debug for Files {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let describe = |layer: &Layer| match layer {
            Layer::Folder(path) => format!("{}/", path.display()),
            Layer::File(name, _) => name.clone(),
            Layer::Host(_) => "the host's storage".to_owned(),
        };
        f.debug_list().entries(self.0.iter().map(describe)).finish()
    }
}

/// The one name of the file that `from` calls `name`: with forward slashes, and no needless dots.
pub fn resolve(from: &str, name: &str) -> String {
    let name = name.replace('\\', "/");
    let folder = from.rsplit_once('/').filter(|_| !Path::new(&name).is_absolute());
    let mut parts: Vec<&str> = Vec::new();
    for part in folder.iter().flat_map(|(folder, _)| folder.split('/')).chain(name.split('/')) {
        match (part, parts.last()) {
            (".", _) | ("", Some(_)) => {}
            ("..", Some(&last)) if !matches!(last, ".." | "") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}
