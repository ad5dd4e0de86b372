//! Named texts that outlast a run: files in a folder on the desktop, and web storage in a browser.

/// Who sees a text.
#[derive(Clone, Copy, Debug)]
pub(super) enum Scope {
    Shared,
    /// This window or tab alone.
    Window,
}

#[cfg(target_arch = "wasm32")]
pub(super) use browser::Backend;
#[cfg(not(target_arch = "wasm32"))]
pub(super) use desktop::Backend;

#[cfg(not(target_arch = "wasm32"))]
mod desktop {
    use std::{
        fs::{self, File, TryLockError},
        io,
        path::{Path, PathBuf},
        sync::Arc,
    };

    use super::Scope;
    use crate::platform::files;

    #[derive(Clone, Debug)]
    pub struct Backend {
        folder: PathBuf,
        window: u64,
        _claim: Option<Arc<Lock>>,
    }

    /// A file that is locked until this is dropped or the process ends.
    #[derive(Debug)]
    pub struct Lock(File);

    impl Drop for Lock {
        // A child process that is being started shares the file for a moment, so closing it is not enough.
        fn drop(&mut self) {
            _ = self.0.unlock();
        }
    }

    fn lock_file(folder: &Path, name: &str) -> io::Result<Lock> {
        fs::create_dir_all(folder)?;
        // Not truncated, since Windows may refuse that while another window holds the lock.
        File::options().create(true).write(true).truncate(false).open(folder.join(name)).map(Lock)
    }

    impl Backend {
        pub fn usual() -> Option<Self> {
            directories::ProjectDirs::from("", "", "Legwork").map(|folders| Self::in_folder(folders.data_dir()))
        }

        /// Windows are numbered from 0. Each holds a lock on its number while it is open.
        pub fn in_folder(folder: &Path) -> Self {
            let is_taken = |lock: &Lock| matches!(lock.0.try_lock(), Err(TryLockError::WouldBlock));
            let mut claims = (0..).map(|window| (window, lock_file(folder, &format!("window-{window}.lock")).ok()));
            let (window, claim) =
                claims.find(|(_, claim)| !claim.as_ref().is_some_and(is_taken)).expect("the numbers never run out");
            Self { folder: folder.into(), window, _claim: claim.map(Arc::new) }
        }

        pub fn window(&self) -> u64 {
            self.window
        }

        /// Waits until no other window is between its read and its write.
        pub fn lock(&self) -> Result<Lock, String> {
            let lock = lock_file(&self.folder, "writing.lock");
            // Some network drives have no locks, and saving without one is better than not saving.
            lock.inspect(|lock| _ = lock.0.lock())
                .map_err(|error| format!("cannot write in {}: {error}", self.folder.display()))
        }

        fn path(&self, scope: Scope, name: &str) -> PathBuf {
            match scope {
                Scope::Shared => self.folder.join(name),
                Scope::Window => self.folder.join(format!("window-{}.{name}", self.window)),
            }
        }

        pub fn read(&self, scope: Scope, name: &str) -> Result<Option<Vec<u8>>, String> {
            let path = self.path(scope, name);
            path.exists().then(|| files::read(&path).map_err(|error| error.to_string())).transpose()
        }

        pub fn write(&self, scope: Scope, name: &str, text: &str) -> Result<(), String> {
            files::write(&self.path(scope, name), text.as_bytes()).map_err(|error| error.to_string())
        }

        /// Gives the new place, in words for the user.
        pub fn rename(&self, scope: Scope, from: &str, to: &str) -> Result<String, String> {
            let (from, to) = (self.path(scope, from), self.path(scope, to));
            fs::rename(&from, &to).map_err(|error| format!("cannot set {} aside: {error}", from.display()))?;
            Ok(to.display().to_string())
        }
    }
}

#[cfg(target_arch = "wasm32")]
mod browser {
    use super::Scope;

    const BLOCKED: &str = "the browser does not let this page store anything";

    #[derive(Clone, Debug)]
    pub struct Backend {
        window: u64,
    }

    /// A page's script is never interrupted between its read and its write, so there is nothing to hold.
    pub struct Lock;

    fn storage(scope: Scope) -> Result<web_sys::Storage, String> {
        let storage = web_sys::window().and_then(|window| match scope {
            Scope::Shared => window.local_storage().ok()?,
            Scope::Window => window.session_storage().ok()?,
        });
        storage.ok_or_else(|| BLOCKED.into())
    }

    impl Backend {
        pub fn usual() -> Option<Self> {
            let new = Self { window: crate::platform::random_seed() };
            let earlier = new.read(Scope::Window, "window").ok().flatten();
            let tab =
                Self { window: earlier.and_then(|text| serde_json::from_slice(&text).ok()).unwrap_or(new.window) };
            // If this fails so does every other write, and those are reported.
            _ = tab.write(Scope::Window, "window", &tab.window.to_string());
            Some(tab)
        }

        pub fn window(&self) -> u64 {
            self.window
        }

        pub fn lock(&self) -> Result<Lock, String> {
            storage(Scope::Shared).map(|_| Lock)
        }

        pub fn read(&self, scope: Scope, name: &str) -> Result<Option<Vec<u8>>, String> {
            let text = storage(scope).ok().and_then(|storage| storage.get_item(&format!("legwork/{name}")).ok()?);
            Ok(text.map(String::into_bytes))
        }

        pub fn write(&self, scope: Scope, name: &str, text: &str) -> Result<(), String> {
            storage(scope)?
                .set_item(&format!("legwork/{name}"), text)
                .map_err(|_| "the browser's storage is full".into())
        }

        /// Gives the new place, in words for the user.
        pub fn rename(&self, scope: Scope, from: &str, to: &str) -> Result<String, String> {
            self.write(scope, to, &String::from_utf8_lossy(&self.read(scope, from)?.unwrap_or_default()))?;
            storage(scope)?.remove_item(&format!("legwork/{from}")).map_err(|_| BLOCKED)?;
            Ok(format!("legwork/{to} in the browser's storage"))
        }
    }
}
