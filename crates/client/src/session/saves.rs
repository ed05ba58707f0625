//! Saving and loading a game.

use breadcade_match3::Slot;
use breadcade_match3::wire::{Request, Status};

use super::Session;
use super::exchange::TRIES;
use super::records::SlotContents;
use crate::Event;
use crate::queues::Lost;

impl Session {
    pub(super) async fn load(&mut self, slot: Slot) -> Result<(), Lost> {
        let contents = self.read_slot(slot).await?;
        let game = match contents {
            SlotContents::Empty => None,
            _ if self.is_classic() => self.load_classic_game(slot).await?,
            _ => Some(self.replace_game(Request::Load(slot)).await?),
        };
        let Some(game) = game else {
            self.tell(Event::Loaded { slot, name: None });
            return Ok(());
        };
        match contents {
            SlotContents::GameOf(name) => self.name = Some(name),
            // The board now plays under a name that it cannot tell, so it is given one it has shown.
            _ => {
                self.set_name(self.name.unwrap_or_default().or_unnamed())
                    .await?
            }
        }
        self.restarted = false;
        let name = self.name;
        self.tell(Event::Loaded { slot, name });
        self.show_outcome(game).await
    }

    /// Saving the same game again changes nothing. But a board that has restarted unseen holds a
    /// fresh deal, which must not replace what is in the slot; so each try checks first.
    pub(super) async fn save(&mut self, slot: Slot) -> Result<(), Lost> {
        for _ in 0..TRIES {
            let status = if self.refresh().await? || self.restarted {
                Some(Status::Refused)
            } else {
                self.try_once(Request::Save(slot)).await?
            };
            let Some(status) = status else { continue };
            let done = status == Status::Done;
            if done {
                self.settle_doubt(slot).await?;
                self.report_slot(slot).await?;
            }
            self.tell(Event::Saved { slot, done });
            return Ok(());
        }
        Err(Lost)
    }
}
