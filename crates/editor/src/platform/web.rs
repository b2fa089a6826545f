//! Files in a browser: they come by upload, leave as downloads, and wait in the browser's storage.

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

/// The name of the database, and the draft's key.
const NAME: &str = "emberlight-editor";
const ASSETS: &str = "assets";

/// The browser.
pub struct Platform {
    inbox: Inbox,
    recovered: Option<(Draft, Assets)>,
    /// The address of the last download, which holds its bytes until it is revoked.
    download: std::cell::Cell<Option<String>>,
}

impl Platform {
    /// Reads what the page had before it was closed or reloaded.
    pub async fn new() -> Self {
        let json = storages().find_map(|storage| storage.get_item(NAME).ok()?);
        let draft: Option<Draft> = json.and_then(|json| serde_json::from_str(&json).ok());
        // Without storage, the draft's own mistake asks for its files again.
        let assets = stored_assets(draft.clone()).await.unwrap_or_default();
        Self { inbox: Inbox::default(), recovered: draft.map(|draft| (draft, assets)), download: None.into() }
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

    pub(crate) fn watch<'a>(&self, _files: impl Iterator<Item = &'a Path>) {}

    /// Keeps a draft, saved or not, since a page cannot open the file again by itself.
    pub(crate) fn keep(&mut self, draft: Option<&Draft>) -> Result<()> {
        let Some(draft) = draft else { return Ok(()) };
        let json = serde_json::to_string(draft).map_err(|cause| cause.to_string())?;
        let kept = storages().filter(|storage| storage.set_item(NAME, &json).is_ok()).count();
        if kept > 0 { Ok(()) } else { Err("the browser's storage is full, or turned off".into()) }
    }

    pub(crate) fn recover(&mut self, _file: Option<&Path>) -> Option<(Draft, Assets)> {
        self.recovered.take()
    }
}

/// First the tab's own, so that two tabs each get their work back. The other outlasts the tab.
fn storages() -> impl Iterator<Item = Storage> {
    web_sys::window()
        .into_iter()
        .flat_map(|it| [it.session_storage(), it.local_storage()])
        .flatten()
        .flatten()
}

async fn deliver(inbox: &Inbox, purpose: Purpose, files: Vec<(PathBuf, Arc<[u8]>)>) {
    inbox.send(Event::Files(
        purpose,
        files.iter().map(|(path, bytes)| (path.clone(), Some(bytes.clone()))).collect(),
    ));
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

/// Those that a sound draft does not name are deleted, or they would pile up.
async fn stored_assets(draft: Option<Draft>) -> rexie::Result<Assets> {
    let entries = open_assets().await?.1.scan(None, None, None, None).await?;
    let asset = |(name, bytes): &(JsValue, JsValue)| {
        Some((name.as_string()?.into(), Uint8Array::new(bytes).to_vec().into()))
    };
    let assets: Assets = entries.iter().filter_map(asset).collect();
    let mut project = draft.map(Project::restore).unwrap_or_default();
    project.set_assets(assets.clone());
    let (transaction, store) = open_assets().await?;
    for name in assets.keys().filter(|_| project.mistake().is_none()) {
        if project.named_files().all(|file| file.file_name() != Some(name)) {
            store.delete(name.to_string_lossy().as_ref().into()).await?;
        }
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
