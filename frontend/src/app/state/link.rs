//! A link to a model: `#model=URL&sha256=HEX`.

use gloo::utils::window;
use web_sys::Url;

use super::Fragment;
use crate::failure::Failure;

#[derive(Clone, PartialEq)]
pub struct Link {
    pub url: String,
    pub sha256: String,
    pub file_name: String,
    pub host: String,
    pub is_foreign: bool,
}

impl Link {
    pub fn of(fragment: &Fragment) -> Option<Result<Self, Failure>> {
        Some(Self::read(&fragment.get("model")?, &fragment.get("sha256").unwrap_or_default()))
    }

    /// The fragment's values that name this model.
    pub fn values(&self) -> [(&'static str, &str); 2] {
        [("model", &self.url), ("sha256", &self.sha256)]
    }

    pub fn remove_from(fragment: &Fragment) {
        fragment.set("model", None);
        fragment.set("sha256", None);
    }

    fn read(address: &str, sha256: &str) -> Result<Self, Failure> {
        // Whatever follows the digest is the punctuation of a message that the link stood in.
        let digest =
            sha256.get(..64).filter(|digest| digest.bytes().all(|byte| byte.is_ascii_hexdigit()));
        let sha256 = digest.ok_or(Failure::LinkCutShort)?.to_ascii_lowercase();
        let page = window().location();
        let url = Url::new_with_base(address, &page.href().unwrap_or_default()).ok();
        let url = url
            .filter(|url| matches!(&*url.protocol(), "https:" | "http:"))
            .ok_or(Failure::LinkNotWeb)?;
        let path = url.pathname();
        let name = path.rsplit('/').next().unwrap_or_default();
        Ok(Self {
            url: url.href(),
            sha256,
            file_name: js_sys::decode_uri_component(name)
                .map_or_else(|_| name.into(), String::from),
            host: url.host(),
            is_foreign: page.origin().ok() != Some(url.origin()),
        })
    }
}
