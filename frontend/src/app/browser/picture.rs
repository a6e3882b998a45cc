//! A drawing as a file.

use gloo::{file::ObjectUrl, utils::document};
use js_sys::Promise;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, CanvasRenderingContext2d, HtmlCanvasElement, HtmlImageElement};

use super::drawing::Drawing;

/// 300 dots an inch across a sheet of A4.
const LEAST_WIDTH: f64 = 2480.0;
const LEAST_SCALE: f64 = 3.0;
/// The largest canvas that a phone's browser gives.
const MOST_PIXELS: f64 = 16e6;

impl Drawing {
    pub fn as_svg(&self) -> Blob {
        gloo::file::Blob::new_with_options(&*self.svg, Some("image/svg+xml")).into()
    }

    pub async fn as_png(&self) -> Result<Blob, JsValue> {
        let (image, address) = (HtmlImageElement::new()?, ObjectUrl::from(self.as_svg()));
        image.set_src(&address);
        JsFuture::from(image.decode()).await?;

        let largest = (MOST_PIXELS / (self.size[0] * self.size[1])).sqrt();
        let scale = (LEAST_WIDTH / self.size[0]).max(LEAST_SCALE).min(largest);
        let [width, height] = self.size.map(|side| (side * scale).round());
        let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
        canvas.set_width(width as u32);
        canvas.set_height(height as u32);
        let context: CanvasRenderingContext2d =
            canvas.get_context("2d")?.ok_or(JsValue::NULL)?.unchecked_into();
        context
            .draw_image_with_html_image_element_and_dw_and_dh(&image, 0.0, 0.0, width, height)?;
        let file = Promise::new(&mut |resolve, reject| {
            let _ = canvas.to_blob(&resolve).map_err(|error| reject.call1(&JsValue::NULL, &error));
        });
        JsFuture::from(file).await?.dyn_into()
    }
}
