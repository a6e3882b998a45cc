//! The studies that the browser keeps, in IndexedDB.
//!
//! A study is a label and four blobs: its setup as a study file of its own, and the three large
//! parts, which are written only when they change.

use js_sys::{Array, Date, Promise};
use natmal_core::study::{Error, Setup, StudyFile};
use natmal_frontend::{Errand, Label, Outcome, Refusal};
use wasm_bindgen::{JsCast, JsValue, closure::Closure};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, IdbDatabase, IdbObjectStore, IdbRequest, IdbTransaction, IdbTransactionMode};

use crate::{
    blobs::{blob_of, read},
    scope,
};

const LABELS: &str = "labels";
const BLOBS: &str = "blobs";
const SETUP: &str = "setup";
const PARTS: [&str; 3] = ["text", "learnt", "model"];

enum Trouble {
    Browser(JsValue),
    Missing,
    Study(Error),
}

impl From<JsValue> for Trouble {
    fn from(error: JsValue) -> Self {
        Self::Browser(error)
    }
}

type Done = (Outcome, Vec<Blob>);

pub async fn run(errand: Errand, blobs: &[Blob]) -> Result<Done, Error> {
    let refusal = match on_shelf(errand, blobs).await {
        Ok(done) => return Ok(done),
        Err(Trouble::Study(error)) => return Err(error),
        Err(Trouble::Missing) => Refusal::Missing,
        Err(Trouble::Browser(error)) => match error.dyn_into::<js_sys::Error>() {
            Ok(error) if error.name() == "QuotaExceededError" => Refusal::Full,
            _ => Refusal::Denied,
        },
    };
    Ok((Outcome::Refused(refusal), Vec::new()))
}

async fn on_shelf(errand: Errand, blobs: &[Blob]) -> Result<Done, Trouble> {
    let shelf = Shelf::open().await?;
    match errand {
        Errand::Fetch(id) => return shelf.fetch(&id).await,
        Errand::List => return Ok((Outcome::Labels(shelf.labels().await?), Vec::new())),
        Errand::Keep { id, setup, changed } => shelf.keep(&id, *setup, blobs, changed).await?,
        Errand::Remove(id) => shelf.remove(&id).await?,
    }
    Ok((Outcome::Done, Vec::new()))
}

struct Shelf(IdbDatabase);

impl Drop for Shelf {
    fn drop(&mut self) {
        self.0.close();
    }
}

fn key(id: &str, part: &str) -> JsValue {
    format!("{id}/{part}").into()
}

impl Shelf {
    async fn open() -> Result<Self, JsValue> {
        let request = scope().indexed_db()?.ok_or(JsValue::NULL)?.open("natmal-studies")?;
        let first = request.clone();
        let furnish = Closure::once_into_js(move || -> Result<(), JsValue> {
            let database: IdbDatabase = first.result()?.unchecked_into();
            [LABELS, BLOBS].iter().try_for_each(|name| database.create_object_store(name).map(drop))
        });
        request.set_onupgradeneeded(Some(furnish.unchecked_ref()));
        Ok(Self(answer(&request).await?.unchecked_into()))
    }

    fn begin(
        &self,
        mode: IdbTransactionMode,
    ) -> Result<(IdbTransaction, [IdbObjectStore; 2]), JsValue> {
        let names = Array::of2(&LABELS.into(), &BLOBS.into());
        let transaction = self.0.transaction_with_str_sequence_and_mode(&names, mode)?;
        let stores = [transaction.object_store(LABELS)?, transaction.object_store(BLOBS)?];
        Ok((transaction, stores))
    }

    /// All of it is written, or else the earlier study stays whole.
    async fn keep(
        &self,
        id: &str,
        setup: Setup,
        parts: &[Blob],
        changed: [bool; 3],
    ) -> Result<(), Trouble> {
        let is_new = self.labels().await?.iter().all(|label| label.id != id);
        let name = setup.inputs.first().map_or("", |input| &input.name);
        let bytes: f64 = parts.iter().map(Blob::size).sum();
        let label = Array::of4(&id.into(), &name.into(), &Date::now().into(), &bytes.into());
        let file = StudyFile { setup, ..StudyFile::default() }.to_bytes();
        let setup = blob_of(&file.map_err(|error| Trouble::Study(error.into()))?);

        let (transaction, [labels, blobs]) = self.begin(IdbTransactionMode::Readwrite)?;
        labels.put_with_key(&label, &id.into())?;
        blobs.put_with_key(&setup, &key(id, SETUP))?;
        for ((name, part), has_changed) in PARTS.iter().zip(parts).zip(changed) {
            if has_changed || is_new {
                blobs.put_with_key(part, &key(id, name))?;
            }
        }
        Ok(committed(&transaction).await?)
    }

    async fn fetch(&self, id: &str) -> Result<Done, Trouble> {
        let (_, [_, blobs]) = self.begin(IdbTransactionMode::Readonly)?;
        let mut parts = Vec::new();
        for name in PARTS.iter().chain(&[SETUP]) {
            let part = answer(&blobs.get(&key(id, name))?).await?;
            parts.push(part.dyn_into::<Blob>().map_err(|_| Trouble::Missing)?);
        }
        let setup = read(SETUP, &parts.remove(PARTS.len())).await.map_err(|_| Trouble::Missing)?;
        let (file, _) = StudyFile::read(&setup).map_err(|error| Trouble::Study(error.into()))?;
        Ok((Outcome::Study(Box::new(file.setup)), parts))
    }

    async fn remove(&self, id: &str) -> Result<(), JsValue> {
        let (transaction, [labels, blobs]) = self.begin(IdbTransactionMode::Readwrite)?;
        labels.delete(&id.into())?;
        PARTS.iter().chain(&[SETUP]).try_for_each(|name| blobs.delete(&key(id, name)).map(drop))?;
        committed(&transaction).await
    }

    /// By their ids, which begin with the time at which each study began.
    async fn labels(&self) -> Result<Vec<Label>, JsValue> {
        let (_, [labels, _]) = self.begin(IdbTransactionMode::Readonly)?;
        let all: Array = answer(&labels.get_all()?).await?.unchecked_into();
        let label = |cells: JsValue| {
            let cells: Array = cells.dyn_into().ok()?;
            let (id, name) = (cells.get(0).as_string()?, cells.get(1).as_string()?);
            Some(Label { id, name, time: cells.get(2).as_f64()?, bytes: cells.get(3).as_f64()? })
        };
        Ok(all.iter().filter_map(label).collect())
    }
}

async fn answer(request: &IdbRequest) -> Result<JsValue, JsValue> {
    let settled = Promise::new(&mut |resolve, reject| {
        request.set_onsuccess(Some(&resolve));
        request.set_onerror(Some(&reject));
    });
    match JsFuture::from(settled).await {
        Ok(_) => request.result(),
        Err(_) => Err(request.error()?.into()),
    }
}

async fn committed(transaction: &IdbTransaction) -> Result<(), JsValue> {
    let settled = Promise::new(&mut |resolve, reject| {
        transaction.set_oncomplete(Some(&resolve));
        transaction.set_onabort(Some(&reject));
    });
    JsFuture::from(settled).await.map(drop).map_err(|_| transaction.error().into())
}
