//! Files in a browser: they come by upload, leave as downloads, and wait in the browser's storage.

use std::cell::Cell;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::DroppedFileHandle;
use js_sys::{Array, Uint8Array};
use rexie::{ObjectStore, Rexie, Store, Transaction, TransactionMode};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::spawn_local;
use web_sys::{Blob, HtmlAnchorElement, Storage, Url};

use super::{Event, Inbox, Purpose};
use crate::model::{Assets, Draft, Project, Result};

/// The name of the database, the key of a tab's draft, and the start of all other keys.
const NAME: &str = "emberlight-editor";
const ASSETS: &str = "assets";
/// Past this many bytes, the assets that no draft names are deleted.
const SPARE_BYTES: usize = 64 << 20;

/// The browser. A tab's own storage has its draft, for a reload. While that has unsaved changes, the storage that
/// outlasts the tab has it too, under a key of its own.
pub struct Platform {
    inbox: Inbox,
    recovered: Option<(Draft, Assets)>,
    lasting_key: String,
    /// The address of the last download, which holds its bytes until it is revoked.
    download: Cell<Option<String>>,
}

impl Platform {
    /// Reads what the tab had before a reload. A new tab takes over the latest unsaved work.
    pub async fn new() -> Self {
        let [own, lasting] = storages();
        let read = |storage: &Option<Storage>, key: &str| storage.as_ref()?.get_item(key).ok()?;
        let parse = |json: String| serde_json::from_str::<Draft>(&json).ok();
        let key_of_key = format!("{NAME}.key");
        let lasting_key =
            read(&own, &key_of_key).unwrap_or_else(|| format!("{NAME}/{}", js_sys::Date::now()));
        own.iter().for_each(|own| drop(own.set_item(&key_of_key, &lasting_key)));

        let keys = lasting
            .iter()
            .flat_map(|it| (0..it.length().unwrap_or(0)).filter_map(|index| it.key(index).ok()?));
        let mut keys = Vec::from_iter(keys.filter(|key| key.starts_with(&format!("{NAME}/"))));
        keys.sort();
        let unsaved = Vec::from_iter(keys.iter().filter_map(|key| read(&lasting, key).and_then(parse)));
        let draft = read(&own, NAME).and_then(parse).or_else(|| {
            let (storage, latest) = lasting.as_ref().zip(keys.last())?;
            let json = read(&lasting, latest)?;
            storage.set_item(&lasting_key, &json).and_then(|()| storage.remove_item(latest)).ok();
            parse(json)
        });
        // Without storage, the draft's own mistake asks for its files again.
        let assets = stored_assets(draft.iter().chain(&unsaved)).await.unwrap_or_default();
        let recovered = draft.map(|draft| (draft, assets));
        Self { inbox: Inbox::default(), recovered, lasting_key, download: None.into() }
    }

    /// Where its events arrive.
    pub fn inbox(&self) -> &Inbox {
        &self.inbox
    }

    /// A scene or a map needs the files that it names, so any number of any kind may be chosen.
    pub(crate) fn pick(&self, purpose: Purpose, _extensions: &[&str], _near: &Path) {
        let inbox = self.inbox.clone();
        spawn_local(async move {
            let mut files = Vec::new();
            for file in rfd::AsyncFileDialog::new().pick_files().await.unwrap_or_default() {
                files.push((file.file_name().into(), file.read().await.into()));
            }
            deliver(&inbox, purpose, files).await;
        });
    }

    pub(crate) fn receive(&self, dropped: Vec<DroppedFileHandle>) {
        let inbox = self.inbox.clone();
        spawn_local(async move {
            let mut files = Vec::new();
            for file in dropped {
                match file.bytes_async().await {
                    Ok(bytes) => files.push((file.path().into(), bytes.into())),
                    Err(cause) => inbox.send(Event::Failed(format!("{}: {cause}", file.path().display()))),
                }
            }
            deliver(&inbox, Purpose::Open, files).await;
        });
    }

    /// Downloads one file as it is, and more as one archive.
    pub(crate) fn write(&self, files: &[(PathBuf, &[u8])]) -> Result<()> {
        let url = match files {
            [] => return Ok(()),
            [(path, bytes)] => download(path, bytes),
            [(first, _), ..] => {
                let stem = first.file_stem().unwrap_or_default().to_string_lossy();
                let stem = stem
                    .rsplit_once('_')
                    .filter(|(_, it)| it.parse::<u32>().is_ok())
                    .map_or(&*stem, |it| it.0);
                download(format!("{stem}.zip").as_ref(), &archive(files).map_err(|cause| cause.to_string())?)
            }
        };
        let url = url.map_err(|cause| format!("The download failed: {cause:?}"))?;
        self.download.replace(Some(url)).iter().for_each(|old| drop(Url::revoke_object_url(old)));
        Ok(())
    }

    /// Only a mark on the paths of an import's textures, as an asset is found by its name alone.
    pub(crate) fn import_folder(&self) -> PathBuf {
        "imported".into()
    }

    pub(crate) fn made_import_folder(&self) -> Result<PathBuf> {
        Ok(self.import_folder())
    }

    /// Keeps files as if they had been dropped. Returns those that are on no disk.
    pub(crate) fn store(&self, files: &[(PathBuf, Vec<u8>)]) -> Result<Assets> {
        let asset =
            |(path, bytes): &(PathBuf, Vec<u8>)| Some((path.file_name()?.to_owned(), bytes[..].into()));
        let assets: Assets = files.iter().filter_map(asset).collect();
        let files = Vec::from_iter(assets.iter().map(|(name, bytes)| (name.into(), bytes.clone())));
        let inbox = self.inbox.clone();
        spawn_local(async move { keep_assets(&inbox, files).await });
        Ok(assets)
    }

    pub(crate) fn watch<'a>(&self, _files: impl Iterator<Item = &'a Path>) {}

    /// Keeps a draft, saved or not, since a page cannot open the file again by itself.
    pub(crate) fn keep(&mut self, draft: Option<&Draft>) -> Result<()> {
        let Some(draft) = draft else { return Ok(()) };
        let json = serde_json::to_string(draft).map_err(|cause| cause.to_string())?;
        let [Some(own), Some(lasting)] = storages() else {
            return Err("the browser's storage is turned off".into());
        };
        let key = &self.lasting_key;
        let lasts =
            if draft.text == draft.saved { lasting.remove_item(key) } else { lasting.set_item(key, &json) };
        own.set_item(NAME, &json).and(lasts).map_err(|_| "the browser's storage is full".into())
    }

    pub(crate) fn recover(&mut self, _file: Option<&Path>) -> Option<(Draft, Assets)> {
        self.recovered.take()
    }
}

/// The tab's own, and the one that outlasts it.
fn storages() -> [Option<Storage>; 2] {
    web_sys::window()
        .map(|it| [it.session_storage(), it.local_storage()].map(|it| it.ok()?))
        .unwrap_or_default()
}

async fn deliver(inbox: &Inbox, purpose: Purpose, files: Vec<(PathBuf, Arc<[u8]>)>) {
    inbox.send(Event::Files(
        purpose,
        files.iter().map(|(path, bytes)| (path.clone(), Some(bytes.clone()))).collect(),
    ));
    keep_assets(inbox, files).await;
}

async fn keep_assets(inbox: &Inbox, files: Vec<(PathBuf, Arc<[u8]>)>) {
    let store = async {
        let (transaction, store) = open_assets().await?;
        for (path, bytes) in &files {
            store.put(&Uint8Array::from(&bytes[..]), Some(&path.to_string_lossy().as_ref().into())).await?;
        }
        transaction.done().await
    };
    if let Err(cause) = store.await {
        inbox.send(Event::Failed(format!("The browser cannot keep these files over a reload: {cause}")));
    }
}

async fn open_assets() -> rexie::Result<(Transaction, Store)> {
    let database = Rexie::builder(NAME).version(1).add_object_store(ObjectStore::new(ASSETS)).build().await?;
    let transaction = database.transaction(&[ASSETS], TransactionMode::ReadWrite)?;
    transaction.store(ASSETS).map(|store| (transaction, store))
}

async fn stored_assets(drafts: impl Iterator<Item = &Draft>) -> rexie::Result<Assets> {
    let entries = open_assets().await?.1.scan(None, None, None, None).await?;
    let asset = |(name, bytes): &(JsValue, JsValue)| {
        Some((name.as_string()?.into(), Uint8Array::new(bytes).to_vec().into()))
    };
    let assets: Assets = entries.iter().filter_map(asset).collect();
    if assets.values().map(|bytes| bytes.len()).sum::<usize>() <= SPARE_BYTES {
        return Ok(assets);
    }
    let mut spare = assets.clone();
    for mut project in drafts.cloned().map(Project::restore) {
        project.set_assets(assets.clone());
        // A mistake may hide the names of files.
        spare.retain(|name, _| {
            project.mistake().is_none() && project.named_files().all(|it| it.file_name() != Some(name))
        });
    }
    let (transaction, store) = open_assets().await?;
    for name in spare.keys() {
        store.delete(name.to_string_lossy().as_ref().into()).await?;
    }
    transaction.done().await.map(|_| assets)
}

fn archive(files: &[(PathBuf, &[u8])]) -> zip::result::ZipResult<Vec<u8>> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        archive.start_file(path.to_string_lossy(), zip::write::SimpleFileOptions::default())?;
        archive.write_all(bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}

/// Returns the address that it gave the bytes.
fn download(name: &Path, bytes: &[u8]) -> Result<String, JsValue> {
    let page = web_sys::window().and_then(|window| window.document()).ok_or("there is no page")?;
    let url = Url::create_object_url_with_blob(&Blob::new_with_u8_array_sequence(&Array::of1(
        &Uint8Array::from(bytes),
    ))?)?;
    let link: HtmlAnchorElement = page.create_element("a")?.unchecked_into();
    link.set_href(&url);
    link.set_download(&name.to_string_lossy());
    link.click();
    Ok(url)
}
