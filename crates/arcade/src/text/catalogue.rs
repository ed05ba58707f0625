//! One language's texts, read when they are first needed.

use std::collections::HashMap;
use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};
use fluent_syntax::ast::Entry;

use super::Locale;

/// How the ids begin whose texts are found by their English.
const TABLE: &str = "table-";

pub(super) struct Catalogue {
    bundle: FluentBundle<FluentResource>,
    /// The texts that take no argument, by id.
    plain: HashMap<String, String>,
    /// The ids of the table's texts, by text.
    table: HashMap<String, String>,
}

impl Catalogue {
    pub(super) fn of(locale: Locale) -> &'static Self {
        static READ: [OnceLock<Catalogue>; Locale::ALL.len()] =
            [const { OnceLock::new() }; Locale::ALL.len()];
        READ[locale as usize].get_or_init(|| Self::read(locale))
    }

    fn read(locale: Locale) -> Self {
        // The tests refuse a file with errors. Without them, only the broken text would be missing.
        let resource = FluentResource::try_new(locale.source().to_owned())
            .unwrap_or_else(|(readable, _)| readable);
        let ids = Vec::from_iter(resource.entries().filter_map(|entry| match entry {
            Entry::Message(message) => Some(message.id.name.to_owned()),
            _ => None,
        }));
        let mut bundle = FluentBundle::new_concurrent(Vec::from_iter(locale.code().parse()));
        // No language here runs from right to left, and a terminal would show the marks.
        bundle.set_use_isolating(false);
        bundle.add_resource_overriding(resource);

        let mut catalogue = Self {
            bundle,
            plain: HashMap::new(),
            table: HashMap::new(),
        };
        for id in ids {
            let Some(text) = catalogue.format(&id, &FluentArgs::new()) else {
                continue;
            };
            if id.starts_with(TABLE) {
                catalogue.table.insert(text.clone(), id.clone());
            }
            catalogue.plain.insert(id, text);
        }
        catalogue
    }

    pub(super) fn plain(&self, id: &str) -> Option<&str> {
        self.plain.get(id).map(String::as_str)
    }

    pub(super) fn table_id(&self, text: &str) -> Option<&str> {
        self.table.get(text).map(String::as_str)
    }

    /// `None` if there is no such text, or it needs another argument.
    pub(super) fn format(&self, id: &str, arguments: &FluentArgs<'_>) -> Option<String> {
        let (pattern, mut errors) = (self.bundle.get_message(id)?.value()?, Vec::new());
        let text = (self.bundle).format_pattern(pattern, Some(arguments), &mut errors);
        errors.is_empty().then(|| text.into_owned())
    }
}
