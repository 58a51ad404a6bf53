//! What a file holds under one name, before its data is read.

use crate::view::View;
use crate::{Array, Error, List, MAX_ITEMS, Outline, Source, refuse};

pub(crate) struct Entry {
    pub(crate) name: String,
    /// One unreadable entry must not keep anyone from the others.
    pub(crate) body: Result<Body, Error>,
}

pub(crate) enum Body {
    Stored(View),
    /// A list that stood in JSON or a pickle, and its shape.
    Spelled(List, Vec<usize>),
}

impl Body {
    pub(crate) fn of_items(items: Vec<String>, is_text: bool) -> Self {
        let (shape, element) = (vec![items.len()], if is_text { "text" } else { "number" }.into());
        Self::Spelled(List { items, element, ..List::default() }, shape)
    }
}

impl Entry {
    pub(crate) fn outline(&self) -> Outline {
        let (shape, element) = match &self.body {
            Ok(Body::Stored(view)) => (view.shape.clone(), view.element.to_string()),
            Ok(Body::Spelled(list, shape)) => (shape.clone(), list.element.clone()),
            Err(_) => (Vec::new(), "unreadable".into()),
        };
        Outline { name: self.name.clone(), shape, element }
    }

    pub(crate) fn array(&self, source: &dyn Source) -> Result<Array, Error> {
        let values = match self.body.as_ref().map_err(Error::clone)? {
            Body::Stored(view) if !view.element.is_text() => Some(view.numbers(source)?),
            Body::Stored(_) => None,
            Body::Spelled(list, _) => list.items.iter().map(|item| item.parse().ok()).collect(),
        };
        let Some(values) = values else { refuse!("It holds text, and embeddings are numbers.") };
        let Outline { shape, element, .. } = self.outline();
        Ok(Array { shape, values, element, ..Array::default() })
    }

    pub(crate) fn list(&self, source: &dyn Source) -> Result<List, Error> {
        let Outline { shape, element, .. } = self.outline();
        if element != "text" && shape.iter().filter(|&&length| length > 1).count() > 1 {
            refuse!(
                "Its shape is {shape:?}, but a list is one column. Of one-hot rows, save the argmax."
            );
        }
        let items = match self.body.as_ref().map_err(Error::clone)? {
            Body::Spelled(list, _) => return Ok(list.clone()),
            Body::Stored(_) if shape.iter().product::<usize>() as u64 > MAX_ITEMS => {
                refuse!("Its shape is {shape:?}, and a list's limit is {MAX_ITEMS} items.")
            }
            Body::Stored(view) if view.element.is_text() => view.texts(source)?,
            Body::Stored(view) => view.numbers(source)?.iter().map(f32::to_string).collect(),
        };
        Ok(List { items, element, ..List::default() })
    }
}
