//! The resources and people of a place, as they are shown and typed.

use super::{Goods, Holdings, Resource, Terrain, Territory};
use crate::{
    books::{
        Line, Slot,
        fields::{Flag, Item, List, slots, term_and_number},
    },
    model::{Invalid, Trait, Vocabulary, float, whole},
};

impl Holdings {
    pub(super) fn have(&self, wanted: Trait) -> bool {
        let holds = |goods| self.resources.iter().any(|resource| resource.0 == goods);
        match wanted {
            Trait::Inhabited => self.inhabited,
            Trait::Ruins => holds(Goods::XenosRuins),
            Trait::Archeotech => holds(Goods::Archeotech),
            _ => false,
        }
    }

    pub(super) fn facts(&self) -> Line {
        let kinds: Vec<_> = Goods::ALL
            .iter()
            .filter_map(|&goods| self.deposits(goods))
            .collect();
        Line::new()
            .note(self.inhabited.then_some("inhabited"))
            .term("resources", (!kinds.is_empty()).then(|| kinds.join(", ")))
    }

    /// `radioactives (limited, 20; major, 90)`.
    fn deposits(&self, goods: Goods) -> Option<String> {
        let alike = self.resources.iter().filter(|deposit| deposit.0 == goods);
        let sizes: Vec<_> = alike
            .map(|deposit| format!("{}, {}", deposit.abundance(), deposit.1))
            .collect();
        (!sizes.is_empty()).then(|| format!("{goods} ({})", sizes.join("; ")))
    }

    pub(super) fn fields(&mut self) -> Vec<Slot<'_>> {
        slots! {
            Resources => List(&mut self.resources),
            Inhabited => Flag(&mut self.inhabited),
        }
    }
}

impl Item for Resource {
    fn write(&self) -> String {
        format!("{} {}", self.0, self.1)
    }

    fn read(typed: &str) -> Result<Self, Invalid> {
        let (goods, amount) =
            term_and_number::<Goods>(typed, "", "radioactives 40, archeotech 12")?;
        Ok(Self(
            goods,
            u16::try_from(whole(amount)).unwrap_or(u16::MAX),
        ))
    }

    fn is_legal(&self) -> bool {
        float(self.1) <= 200.0
    }
}

impl Item for Territory {
    fn write(&self) -> String {
        self.blend.map_or_else(
            || self.terrain.to_string(),
            |blend| format!("{}/{blend}", self.terrain),
        )
    }

    fn read(typed: &str) -> Result<Self, Invalid> {
        let (terrain, blend) = typed
            .split_once('/')
            .map_or((typed, None), |(first, second)| (first, Some(second)));
        Ok(Self {
            terrain: Terrain::parse(terrain)?,
            blend: blend.map(Terrain::parse).transpose()?,
            traits: 1,
        })
    }
}
