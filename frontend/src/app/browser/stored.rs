//! Preferences that outlive a visit. Where the browser denies storage, they last for the visit.

use web_sys::Storage;

fn storage() -> Option<Storage> {
    gloo::utils::window().local_storage().ok().flatten()
}

pub fn get(key: &str) -> Option<String> {
    storage()?.get_item(&format!("natmal.{key}")).ok().flatten()
}

pub fn set(key: &str, value: &str) {
    if let Some(storage) = storage() {
        let _ = storage.set_item(&format!("natmal.{key}"), value);
    }
}

/// What outlives a reload of this tab, and no other tab sees.
pub fn of_tab(key: &str) -> Option<String> {
    gloo::utils::window().session_storage().ok()??.get_item(&format!("natmal.{key}")).ok()?
}

pub fn set_for_tab(key: &str, value: &str) {
    if let Ok(Some(storage)) = gloo::utils::window().session_storage() {
        let _ = storage.set_item(&format!("natmal.{key}"), value);
    }
}
