//! Reading events that serenity cannot.
//!
//! Its models refuse a whole event for one field that Discord may leave out or make null, such as the `sku_id` of an
//! avatar's decoration. Here such an event is cut down to the fields that the bot uses, and read again.

use poise::serenity_prelude as serenity;
use serde_json::{Value, json};

/// The interaction, or why it still cannot be read.
pub fn interaction(raw: &Value) -> Result<serenity::Interaction, String> {
    // An interaction from no channel is treated as in one of its own, which has the server's usual campaign.
    let channel_ids = [
        &raw["channel_id"],
        &raw["channel"]["id"],
        &raw["message"]["channel_id"],
        &raw["guild_id"],
        &raw["user"]["id"],
    ];
    let essentials = json!({
        "type": raw["type"],
        "id": raw["id"],
        "application_id": raw["application_id"],
        "token": raw["token"],
        "guild_id": raw["guild_id"],
        "channel_id": channel_ids.into_iter().find(|id| !id.is_null()),
        "channel": present(&raw["channel"]).map(channel),
        "member": present(&raw["member"]).map(member),
        "user": user(present(&raw["user"]).unwrap_or(&raw["member"]["user"])),
        "message": present(&raw["message"]).map(message),
        "data": data(&raw["data"]),
        "version": 1,
        "locale": "",
        "entitlements": [],
        "attachment_size_limit": 0,
    });
    read(essentials)
}

/// The greeting after a login, or why it still cannot be read.
pub fn ready(raw: &Value) -> Result<serenity::Ready, String> {
    read(json!({
        "guilds": each(&raw["guilds"], |guild| json!({ "id": guild["id"] })),
        "shard": raw["shard"],
        "user": user(&raw["user"]),
        "application": { "id": raw["application"]["id"], "flags": 0 },
        "v": 10,
        "session_id": "",
        "resume_gateway_url": "",
    }))
}

/// The server that an event is about, or why it cannot be read.
pub fn guild_id(raw: &Value) -> Result<serenity::GuildId, String> {
    read(raw["id"].clone())
}

fn read<T: serde::de::DeserializeOwned>(mut value: Value) -> Result<T, String> {
    drop_nulls(&mut value);
    serde_json::from_value(value).map_err(|error| without_quotation(&error.to_string()))
}

/// So that the cause names the field that is missing, and not just a null.
fn drop_nulls(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            fields.values_mut().for_each(drop_nulls);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        _ => {}
    }
}

/// serde quotes a string that it did not expect, and that may be somebody's secret.
fn without_quotation(cause: &str) -> String {
    match (cause.split_once('"'), cause.rsplit_once('"')) {
        (Some((before, _)), Some((_, after))) => format!("{before}…{after}"),
        _ => cause.to_owned(),
    }
}

fn present(value: &Value) -> Option<&Value> {
    (!value.is_null()).then_some(value)
}

fn each(list: &Value, trim: fn(&Value) -> Value) -> Value {
    list.as_array().into_iter().flatten().map(trim).collect()
}

fn each_by_id(map: &Value, trim: fn(&Value) -> Value) -> Value {
    let entries = map.as_object().into_iter().flatten();
    entries.map(|(id, item)| (id, trim(item))).collect()
}

fn user(raw: &Value) -> Value {
    json!({ "id": raw["id"], "username": raw["username"], "global_name": raw["global_name"] })
}

fn member(raw: &Value) -> Value {
    json!({
        "user": user(&raw["user"]),
        "nick": raw["nick"],
        "roles": raw["roles"],
        "permissions": raw["permissions"],
        "deaf": false,
        "mute": false,
        "flags": 0,
    })
}

fn channel(raw: &Value) -> Value {
    json!({ "id": raw["id"], "type": raw["type"].as_u64().unwrap_or(0), "parent_id": raw["parent_id"] })
}

fn message(raw: &Value) -> Value {
    let mut message = json!(serenity::Message::default());
    for field in ["id", "flags", "components"] {
        message[field] = raw[field].clone();
    }
    message
}

fn role(raw: &Value) -> Value {
    let mut role = json!(serenity::Role::default());
    role["id"] = raw["id"].clone();
    role
}

fn attachment(raw: &Value) -> Value {
    json!({ "id": raw["id"], "filename": raw["filename"], "size": raw["size"], "url": raw["url"], "proxy_url": "" })
}

fn data(raw: &Value) -> Value {
    let resolved = &raw["resolved"];
    json!({
        "id": raw["id"],
        "name": raw["name"],
        "type": raw["type"],
        "options": each(&raw["options"], option),
        "resolved": {
            "users": each_by_id(&resolved["users"], user),
            "roles": each_by_id(&resolved["roles"], role),
            "attachments": each_by_id(&resolved["attachments"], attachment),
        },
        "custom_id": raw["custom_id"],
        "component_type": raw["component_type"],
        "values": raw["values"],
        "components": raw["components"],
    })
}

/// serenity wants `options` even on a subcommand that has none, and text even for a number that is being typed.
fn option(raw: &Value) -> Value {
    let value = match &raw["value"] {
        Value::Number(typed) if raw["focused"] == true => json!(typed.to_string()),
        value => value.clone(),
    };
    json!({
        "name": raw["name"],
        "type": raw["type"],
        "focused": raw["focused"],
        "value": value,
        "options": each(&raw["options"], option),
    })
}
