//! The table of games, as a command-line argument.

use breadcade_arcade::{GAMES, Game};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

/// Takes the name of any game that `suits` the command.
pub(crate) fn parser(suits: fn(&Game) -> bool) -> impl TypedValueParser<Value = &'static Game> {
    let games = GAMES.iter().filter(|game| suits(game));
    PossibleValuesParser::new(games.map(|game| PossibleValue::new(game.id).help(game.tagline)))
        .try_map(|name| Game::named(&name.to_lowercase()).ok_or("there is no such game"))
}
