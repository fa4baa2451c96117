//! Places with no figures.

use crate::{
    books::{
        Body, Line, Physique, Profile, Slot,
        appearance::{Appearance, Silhouette, Skin},
        facts,
        measure::Measure,
        prose,
        spelljammer::{Shape, Size},
    },
    model::{Kind, Trait},
};

/// A place whose figures the viewer does not know.
pub struct Unsurveyed;

/// A station, an empty centre, or a system of which its book says nothing.
pub struct Plain;

impl Profile for Unsurveyed {
    fn physique(&self, _: Kind) -> Physique {
        Physique::NONE
    }

    fn has(&self, _: Body<'_>, _: Trait) -> bool {
        false
    }

    fn type_word(&self) -> Option<&'static str> {
        None
    }

    fn noun(&self, body: Body<'_>) -> String {
        format!("unsurveyed {}", body.kind)
    }

    fn describe(&self, body: Body<'_>) -> String {
        if body.kind == Kind::System {
            return prose::system(body);
        }
        prose::bare(body) + " Only its position is known."
    }

    fn facts(&self, body: Body<'_>, measure: Measure) -> Vec<Line> {
        vec![facts::orbit(body, measure)]
    }

    fn dress(&self, body: Body<'_>, appearance: &mut Appearance) {
        appearance.skin = Skin::Silhouette;
        appearance.form = match body.kind {
            Kind::Belt => Silhouette::Solid(Shape::Belt),
            Kind::Station => Silhouette::Station { is_lit: false },
            Kind::Region => Silhouette::Ripples,
            _ => appearance.form,
        };
    }

    fn fields(&mut self) -> Vec<Slot<'_>> {
        Vec::new()
    }
}

impl Profile for Plain {
    fn physique(&self, kind: Kind) -> Physique {
        Physique {
            size: matches!(kind, Kind::Station | Kind::Belt).then_some(Size::A),
            ..Physique::NONE
        }
    }

    fn has(&self, _: Body<'_>, _: Trait) -> bool {
        false
    }

    fn type_word(&self) -> Option<&'static str> {
        None
    }

    fn noun(&self, body: Body<'_>) -> String {
        if body.kind == Kind::Primary {
            "empty centre".to_owned()
        } else {
            body.kind.to_string()
        }
    }

    fn describe(&self, body: Body<'_>) -> String {
        if body.kind == Kind::System {
            prose::system(body)
        } else {
            prose::bare(body)
        }
    }

    fn facts(&self, body: Body<'_>, measure: Measure) -> Vec<Line> {
        vec![facts::orbit(body, measure)]
    }

    fn dress(&self, body: Body<'_>, appearance: &mut Appearance) {
        appearance.form = if body.kind == Kind::Station {
            Silhouette::Station { is_lit: true }
        } else {
            Silhouette::Nothing
        };
    }

    fn fields(&mut self) -> Vec<Slot<'_>> {
        Vec::new()
    }
}
