//! `/undo`.

use std::collections::{BTreeMap, btree_map};

use super::{Answer, Context, Result};
use crate::{
    access,
    model::{Id, PlaceId, Record, System, invalid, limits, text},
    reply::Audience,
    request::Request,
    store::{Change, Dependants, Order, Step},
    views::{Link, Sheet},
};

const DEPENDED_ON: &str =
    "That cannot be undone, because later changes depend on it. Undo those first.";

pub async fn undo(cx: &mut Context<'_>) -> Result<Answer> {
    cx.begin().await?;
    let own = cx
        .db
        .last_change(cx.db.campaign.member, None, cx.unix_time)
        .await?;
    let latest = if cx.gm().is_some() {
        cx.db.last_change(None, None, cx.unix_time).await?
    } else {
        None
    };
    match (own, latest) {
        (Some(own), Some(latest)) if own.id != latest.id => {
            let author = latest.author_name.as_deref().unwrap_or("someone else");
            let question = format!(
                "The latest change is {}, by {author}. Your own latest is {}. Which shall I undo?",
                latest.summary, own.summary
            );
            let choices = [
                Link::new("Undo theirs", Request::Revert(latest.id)),
                Link::new("Undo mine", Request::Revert(own.id)),
            ];
            Err(Sheet::notice(&question).with(choices).into())
        }
        (Some(change), _) | (_, Some(change)) => take_back(cx, &change).await,
        (None, None) => {
            invalid!(
                "You have no change to undo. Changes can be undone for {}.",
                text::count(limits::UNDO_DAYS, "day")
            )
        }
    }
}

pub async fn revert(cx: &mut Context<'_>, id: Id) -> Result<Answer> {
    cx.begin().await?;
    let author = if cx.gm().is_some() {
        None
    } else {
        cx.db.campaign.member
    };
    match cx.db.last_change(author, Some(id), cx.unix_time).await? {
        Some(change) => take_back(cx, &change).await,
        None => invalid!("That change is no longer there to undo."),
    }
}

async fn take_back(cx: &mut Context<'_>, change: &Change) -> Result<Answer> {
    let dependants = cx.db.dependants(change).await?;
    let steps = cx.db.take_change(change).await?;
    let is_held = |step: &Step| dependants.hold(step);
    let has_made = steps
        .iter()
        .any(|step| matches!(step, Step::Made(_)) && is_held(step));
    // A player must not learn of a secret from a refusal, so for them the secret is kept and the rest undone.
    let is_in_the_way = cx.gm().is_some() && dependants.in_secret() && !has_made;
    if dependants.in_the_open || is_in_the_way {
        invalid!("{DEPENDED_ON}");
    }
    let mut undoing = Undoing {
        systems: BTreeMap::new(),
        orders: BTreeMap::new(),
        dependants: &dependants,
    };
    let mut later = Vec::new();
    for step in steps.into_iter().rev() {
        later.extend(undoing.apply_to_places(cx, step).await?);
    }
    for system in undoing.systems.values_mut() {
        system.tidy();
        if system.check_structure().is_err() {
            invalid!("{DEPENDED_ON}");
        }
        cx.db
            .put_system(
                system,
                undoing
                    .orders
                    .get(&system.id())
                    .copied()
                    .unwrap_or(Order::Unchanged),
            )
            .await?;
    }
    for step in later {
        apply_to_the_rest(cx, step, &dependants).await?;
    }
    cx.db.commit().await?;
    let tells_gm = has_made && cx.gm().is_some();
    let kept = if tells_gm {
        " Secrets depend on it, so it is hidden instead of gone."
    } else {
        ""
    };
    let is_quiet = change.is_quiet && cx.gm().is_none();
    let summary = if is_quiet {
        "your last change"
    } else {
        &change.summary
    };
    let audience = if change.is_quiet || tells_gm {
        Audience::Private
    } else {
        Audience::Public
    };
    Ok(Answer::new(
        audience,
        &Sheet::notice(&format!("Undone: {summary}.{kept}")),
    ))
}

/// The systems being put back. Each is saved once, when all its steps have been applied.
struct Undoing<'a> {
    systems: BTreeMap<PlaceId, System>,
    orders: BTreeMap<PlaceId, Order>,
    dependants: &'a Dependants,
}

impl Undoing<'_> {
    async fn system(&mut self, cx: &mut Context<'_>, id: PlaceId) -> Result<&mut System> {
        Ok(match self.systems.entry(id.system()) {
            btree_map::Entry::Occupied(entry) => entry.into_mut(),
            btree_map::Entry::Vacant(entry) => entry.insert(cx.system_to_edit(id).await?),
        })
    }

    /// Returns the step if it is not about places: records are put back last, when their places are there again.
    async fn apply_to_places(&mut self, cx: &mut Context<'_>, step: Step) -> Result<Option<Step>> {
        let is_held = self.dependants.hold(&step);
        match step {
            Step::Made(id) if is_held => {
                let system = self.system(cx, id).await?;
                if system.body(id).is_some_and(|body| body.is_known()) {
                    access::hide(system, id)?;
                }
            }
            Step::Made(id) if id.is_system() => {
                self.systems.remove(&id);
                cx.db.discard_system(id).await?;
            }
            Step::Made(id) => {
                let system = self.system(cx, id).await?;
                let family = system.family(id);
                system.places.retain(|place| !family.contains(&place.id));
            }
            Step::Removed(seq, system) => {
                cx.check_room(system.root().is_known(), 1).await?;
                cx.db.put_system(&system, Order::At(seq)).await?;
            }
            Step::Order(id, seq) => drop(self.orders.insert(id, Order::At(seq))),
            Step::Dropped(place) => self.system(cx, place.id).await?.places.push(*place),
            Step::Label(id, label) => {
                self.system(cx, id)
                    .await?
                    .place_mut(id)
                    .into_iter()
                    .for_each(|place| place.label = label.clone());
            }
            Step::Standing(id, standing) => {
                self.system(cx, id)
                    .await?
                    .place_mut(id)
                    .into_iter()
                    .for_each(|place| place.standing = standing);
            }
            Step::Figures(id, figures) => self
                .system(cx, id)
                .await?
                .place_mut(id)
                .into_iter()
                .for_each(|place| place.figures = (*figures).clone()),
            Step::Activity(id, activity) => self.system(cx, id).await?.activity = activity,
            other => return Ok(Some(other)),
        }
        Ok(None)
    }
}

async fn apply_to_the_rest(
    cx: &mut Context<'_>,
    step: Step,
    dependants: &Dependants,
) -> Result<()> {
    let is_held = dependants.hold(&step);
    match step {
        // A GM rewrote an encounter of the voyage that is being taken back. Their words stay, as a planted one.
        Step::Record(id, None) if is_held => {
            if let Some(Record::Encounter(mut encounter)) = cx
                .db
                .record(id, access::Viewer::Referee)
                .await?
                .map(|signed| signed.record)
            {
                encounter.ship = None;
                cx.db
                    .put_record(&Record::Encounter(encounter), None)
                    .await?;
            }
        }
        Step::Record(id, None) => cx.db.delete_record(id).await?,
        Step::Record(_, Some((seq, record))) => cx.db.put_record(&record, Some(seq)).await?,
        Step::Config(settings, gm_role) => cx.db.configure(settings, gm_role).await?,
        Step::Clock(clock) => cx.db.set_clock(clock).await?,
        Step::Secret(secret) => cx.db.set_secret(secret).await?,
        Step::Binding {
            channel,
            before,
            founded,
        } => {
            cx.db.set_binding(channel, before).await?;
            if founded && cx.db.is_empty().await? && !cx.db.is_bound_anywhere().await? {
                cx.db.erase().await?;
            }
        }
        _ => {}
    }
    Ok(())
}
