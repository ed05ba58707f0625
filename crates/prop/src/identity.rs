//! Who answers on a port.

use crate::Reply;

/// A game that can be a prop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PropKind {
    /// The timing game.
    Decoder,
    /// The code-breaking game.
    Mastermind,
}

impl PropKind {
    /// Its name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Decoder => "decoder",
            Self::Mastermind => "mastermind",
        }
    }

    /// The game with this [`PropKind::name`], in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        [Self::Decoder, Self::Mastermind]
            .into_iter()
            .find(|game| game.name().eq_ignore_ascii_case(name))
    }
}

/// What a prop says of itself.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Identity {
    /// What it runs.
    pub game: PropKind,
    /// Its firmware's version. That of the first release cannot tell.
    pub version: Option<String>,
    /// The name that it stores.
    pub name: Option<String>,
}

impl Identity {
    /// Whether it runs the first release, which has no name, `row` or `buttons`, and in which
    /// Mastermind is no prop.
    pub fn is_first_release(&self) -> bool {
        self.version.is_none()
    }

    pub(crate) fn parse(reply: &Reply) -> Option<Self> {
        let name = reply.field("name")?;
        Some(Self {
            game: PropKind::named(reply.field("game")?)?,
            version: Some(reply.field("version")?.to_owned()),
            name: (!name.is_empty()).then(|| name.to_owned()),
        })
    }
}
