//! The real binary gets online and stays there, or says why not. The long waits are tested in `src/discord/gateway`.

use axum::extract::ws::Message;
use serde_json::json;

use crate::{
    discord::Stage,
    gateway::{Discord, Upgrade},
};

const IDENTIFY: u64 = 2;
const RESUME: u64 = 6;

fn opcodes(discord: &Discord) -> Vec<u64> {
    let logins = &discord.records().logins;
    logins.iter().map(|(opcode, _)| *opcode).collect()
}

async fn assert_answers(discord: &Discord) {
    assert!(discord.say(1, "/help").await.text().contains("in a minute"));
}

#[tokio::test]
async fn its_status_points_to_help() {
    let Stage { discord, .. } = &Stage::online().await;
    let activity = discord.records().logins[0].1["presence"]["activities"][0].clone();
    assert_eq!(activity["type"], 4);
    assert!(activity["state"].as_str().unwrap().contains("/help"));
}

#[tokio::test]
async fn a_refused_upgrade_is_logged_and_tried_again() {
    let stage = Stage::prepared(|records| records.upgrades.push_back(Upgrade::Refuse)).await;
    stage.until_logged("403 Forbidden").await;
    stage.until_logged_in().await;
    assert_answers(&stage.discord).await;
}

#[tokio::test]
async fn a_handshake_that_stalls_after_a_call_to_reconnect_is_logged_and_given_up() {
    let stage = Stage::online().await;
    let discord = &stage.discord;
    discord.records().upgrades.push_back(Upgrade::Stall);
    let reconnect = || discord.frame(Message::text(r#"{"op":7}"#));
    discord.after_login(reconnect).await;
    assert!(stage.log().contains("timed out"), "{}", stage.log());
    assert_answers(discord).await;
}

#[tokio::test]
async fn a_session_that_discord_ends_is_replaced_by_one_new_login() {
    let endings = [
        (Discord::close_frame(4_003), "code 4003"),
        (Message::text(r#"{"op":9,"d":false}"#), "invalidation"),
        (Message::Close(None), "gateway failed"),
    ];
    let trials = endings.map(async |(frame, cause)| {
        let stage = Stage::online().await;
        let discord = &stage.discord;
        discord.after_login(|| discord.frame(frame)).await;
        assert_answers(discord).await;
        assert_eq!(opcodes(discord), [IDENTIFY, IDENTIFY]);
        let log = stage.log();
        assert!(log.contains(cause) && !log.contains("heartbeat"), "{log}");
    });
    futures_util::future::join_all(trials).await;
}

#[tokio::test]
async fn a_dropped_session_is_resumed_every_time() {
    let Stage { discord, .. } = &Stage::online().await;
    for _ in 0..5 {
        let close = || discord.frame(Discord::close_frame(4_000));
        discord.after_login(close).await;
        assert_answers(discord).await;
    }
    assert_eq!(opcodes(discord)[1..], [RESUME; 5]);
}

#[tokio::test]
async fn a_close_that_no_login_can_mend_ends_the_program_with_advice() {
    for (code, advice) in [
        (4_004, "did not accept DISCORD_TOKEN"),
        (4_010, "code 4010: it refused the shard"),
        (4_011, "code 4011: the bot needs more shards"),
        (4_012, "code 4012"),
        (4_013, "code 4013"),
        (4_014, "code 4014"),
    ] {
        let mut stage = Stage::online().await;
        stage.discord.frame(Discord::close_frame(code));
        let last_words = stage.failure().await;
        assert!(last_words.contains(advice), "{last_words}");
    }
}

#[tokio::test]
async fn with_the_days_logins_nearly_spent_it_waits_and_says_so() {
    let mut stage = Stage::prepared(|records| records.logins_spent = 950).await;
    stage.until_logged("daily limit").await;
    stage.stop().await;
    assert!(stage.discord.records().logins.is_empty());
}

#[tokio::test]
async fn every_shard_logs_in() {
    let stage = Stage::prepared(|records| records.further_shards = 1).await;
    stage.until_logged("online shard=1").await;
    let logins = &stage.discord.records().logins;
    let shards: Vec<_> = logins.iter().map(|(_, data)| &data["shard"]).collect();
    assert_eq!(json!(shards), json!([[0, 2], [1, 2]]));
}

#[tokio::test]
async fn it_starts_whatever_else_discord_says_of_its_application() {
    let stage = Stage::prepared(|records| {
        let member = json!({ "user": { "id": "400", "username": "gm" }, "team_id": "9" });
        records.application = json!({
            "team": { "id": "9", "name": "Crew", "owner_user_id": "400", "members": [member] },
            "guild": { "id": "1", "name": "Home" },
            "flags": 1_u64 << 40,
            "interactions_endpoint_url": null,
        });
    })
    .await;
    stage.until_logged("logged in").await;
    assert_answers(&stage.discord).await;
}

#[tokio::test]
async fn with_an_interactions_endpoint_it_says_what_to_clear() {
    let application = json!({ "interactions_endpoint_url": "https://example.invalid/hook" });
    let mut stage = Stage::prepared(|records| records.application = application).await;
    let last_words = stage.failure().await;
    assert!(last_words.contains("Clear Interactions Endpoint URL"));
    assert!(stage.discord.records().logins.is_empty());
}
