//! As much of Discord as the bot uses, on loopback, and the real binary running against it.
#![allow(
    dead_code,
    reason = "the tests and the benchmark each use part of this"
)]

use std::{
    collections::{HashMap, VecDeque},
    path::Path,
    process::Stdio,
    sync::{
        Arc, Mutex,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use axum::{
    Json, Router,
    body::Bytes,
    extract::{
        DefaultBodyLimit, FromRequest, Multipart, Request, State, WebSocketUpgrade,
        ws::{Message, WebSocket},
    },
    http::{Method, StatusCode},
    response::{IntoResponse, Response},
    routing::get,
    serve::ListenerExt,
};
use serde_json::{Value, json};
use tokio::{
    process::{Child, Command},
    sync::{mpsc, watch},
};

pub const TOKEN: &str = "MTAw.loopback.not-a-real-token";
/// Only a test that is already failing waits this long.
const PATIENCE: Duration = Duration::from_mins(1);

/// One request that the bot made in answer to an interaction.
#[derive(Debug)]
pub struct Call {
    pub method: Method,
    pub is_callback: bool,
    pub body: Value,
    pub files: Vec<Bytes>,
}

impl Call {
    /// The message, whether this is a callback, an edit or a follow-up.
    pub fn message(&self) -> &Value {
        if self.is_callback {
            &self.body["data"]
        } else {
            &self.body
        }
    }

    pub fn text(&self) -> String {
        self.message()["embeds"].to_string()
    }

    pub fn is_private(&self) -> bool {
        self.message()["flags"]
            .as_u64()
            .is_some_and(|flags| flags & 64 != 0)
    }

    pub fn button(&self, label: &str) -> Value {
        let rows = self.message()["components"].as_array().unwrap();
        let button = rows
            .iter()
            .flat_map(|row| row["components"].as_array().unwrap())
            .find(|it| it["label"] == label);
        json!({ "custom_id": button.unwrap()["custom_id"], "component_type": 2 })
    }
}

pub struct Exchange(mpsc::UnboundedReceiver<Call>);

impl Exchange {
    pub async fn next(&mut self) -> Call {
        tokio::time::timeout(PATIENCE, self.0.recv())
            .await
            .expect("no answer")
            .unwrap()
    }

    /// The first call that is not a defer or part of clearing one away.
    pub async fn reply(mut self) -> Call {
        loop {
            let call = self.next().await;
            if call.method != Method::DELETE
                && call.body["content"] != "Done."
                && !matches!(call.body["type"].as_u64(), Some(5 | 6))
            {
                return call;
            }
        }
    }

    pub fn is_quiet(&self) -> bool {
        self.0.is_empty()
    }
}

#[derive(Default)]
pub struct Records {
    exchanges: HashMap<String, mpsc::UnboundedSender<Call>>,
    socket: Option<mpsc::UnboundedSender<Message>>,
    pub commands: Value,
    /// The opcode and data of each identify and resume.
    pub logins: Vec<(u64, Value)>,
    /// The servers that READY lists.
    pub servers: Vec<u64>,
    /// Statuses for the next answers to interactions. 0 never answers.
    pub failures: VecDeque<u16>,
    pub upload: Vec<u8>,
}

pub struct Discord {
    pub url: String,
    records: Mutex<Records>,
    logins: watch::Sender<usize>,
    counter: AtomicU64,
}

impl Discord {
    pub async fn start() -> Arc<Self> {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let discord = Arc::new(Self {
            url,
            records: Mutex::default(),
            logins: watch::Sender::new(0),
            counter: AtomicU64::new(1_000),
        });
        let upgrade = async |State(discord): State<Arc<Self>>, request: WebSocketUpgrade| {
            request.on_upgrade(|socket| discord.converse(socket))
        };
        let routes = Router::new()
            .route("/", get(upgrade))
            .fallback(rest)
            .layer(DefaultBodyLimit::max(25 << 20));
        let listener = listener.tap_io(|stream| stream.set_nodelay(true).unwrap());
        tokio::spawn(axum::serve(listener, routes.with_state(discord.clone())).into_future());
        discord
    }

    pub fn records(&self) -> std::sync::MutexGuard<'_, Records> {
        self.records.lock().unwrap()
    }

    pub fn fresh_id(&self) -> u64 {
        self.counter.fetch_add(1, Ordering::Relaxed)
    }

    /// The command that runs `program` against this server, logging to a file beside the database.
    pub fn command(&self, program: &Path, database: &Path) -> Command {
        let log = std::fs::File::options()
            .create(true)
            .append(true)
            .open(database.with_extension("log"))
            .unwrap();
        let mut command = Command::new(program);
        command
            .arg("serve")
            .env_clear()
            .current_dir(database.parent().unwrap())
            .kill_on_drop(true);
        command
            .env("DISCORD_TOKEN", TOKEN)
            .env("DISCORD_API_URL", &self.url)
            .env("DATABASE_URL", format!("sqlite://{}", database.display()));
        command
            .stdin(Stdio::null())
            .stdout(log.try_clone().unwrap())
            .stderr(log);
        command
    }

    /// Does something, and waits for the login that it leads to.
    pub async fn after_login<T>(&self, cause: impl FnOnce() -> T) -> T {
        let mut logins = self.logins.subscribe();
        let made = cause();
        tokio::time::timeout(PATIENCE, logins.changed())
            .await
            .expect("no login")
            .unwrap();
        made
    }

    pub async fn launch(&self, database: &Path) -> Child {
        self.after_login(|| {
            self.command(Path::new(env!("CARGO_BIN_EXE_astrogator")), database)
                .spawn()
                .unwrap()
        })
        .await
    }

    pub fn dispatch(&self, kind: &str, data: &Value) {
        self.frame(Message::text(
            json!({ "op": 0, "s": self.fresh_id(), "t": kind, "d": data }).to_string(),
        ));
    }

    pub fn frame(&self, frame: Message) {
        let _ = self.records().socket.as_ref().unwrap().send(frame);
    }

    async fn converse(self: Arc<Self>, mut socket: WebSocket) {
        let (sender, mut outbox) = mpsc::unbounded_channel();
        sender
            .send(Message::text(
                r#"{"op":10,"d":{"heartbeat_interval":41250}}"#,
            ))
            .unwrap();
        loop {
            let packet: Value = tokio::select! {
                Some(frame) = outbox.recv() => {
                    let _ = socket.send(frame).await;
                    continue;
                }
                frame = socket.recv() => match frame {
                    Some(Ok(Message::Text(text))) => serde_json::from_str(&text).unwrap(),
                    Some(Ok(_)) => continue,
                    _ => return,
                },
            };
            let opcode = packet["op"].as_u64().unwrap();
            if opcode == 1 {
                sender.send(Message::text(r#"{"op":11}"#)).unwrap();
            } else if opcode == 2 || opcode == 6 {
                self.records().socket = Some(sender.clone());
                self.records().logins.push((opcode, packet["d"].clone()));
                let guilds: Vec<_> = self
                    .records()
                    .servers
                    .iter()
                    .map(|id| json!({ "id": id.to_string(), "unavailable": true }))
                    .collect();
                let ready = json!({
                    "v": 10, "user": { "id": "100", "username": "bot" }, "guilds": guilds, "session_id": "1", "shard": [0, 1],
                    "resume_gateway_url": self.url.replace("http", "ws"), "application": { "id": "100", "flags": 0 },
                });
                self.dispatch(if opcode == 2 { "READY" } else { "RESUMED" }, &ready);
                self.logins.send_modify(|count| *count += 1);
            }
        }
    }

    /// An interaction from a GM, for a test to alter before sending.
    pub fn interaction(&self, server: u64, kind: u8, data: &Value) -> Value {
        let id = self.fresh_id();
        json!({
            "type": kind, "id": id.to_string(), "application_id": "100", "token": format!("interaction-token-{id}"), "version": 1,
            "locale": "en-US", "entitlements": [], "attachment_size_limit": 10 << 20, "app_permissions": "0",
            "guild_id": server.to_string(), "channel_id": "300", "data": data,
            "member": { "user": { "id": "400", "username": "gm" }, "roles": [], "deaf": false, "mute": false, "flags": 0, "permissions": "32" },
        })
    }

    /// The interaction for `/show what:Sol|private:true`. An option written `what?so` is being autocompleted.
    pub fn slash(&self, server: u64, line: &str) -> Value {
        let end = line
            .find([':', '?'])
            .map_or(line.len(), |mark| line[..mark].rfind(' ').unwrap());
        let (path, records): (Vec<_>, _) = (line[1..end].split(' ').collect(), self.records());
        let named = |list: &Value, name: &str| {
            list.as_array()
                .unwrap()
                .iter()
                .position(|it| it["name"] == name)
                .unwrap_or_else(|| panic!("no {name}"))
        };
        let declared = path.iter().fold(
            &records.commands,
            |list, name| &list[named(list, name)]["options"],
        );
        let option = |pair: &str| {
            let (name, typed) = pair.split_once([':', '?']).unwrap();
            let option = &declared[named(declared, name)];
            let value = match option["type"].as_u64().unwrap() {
                _ if option["choices"]
                    .as_array()
                    .is_some_and(|choices| !choices.is_empty()) =>
                {
                    json!(named(&option["choices"], typed))
                }
                4 | 5 | 10 => serde_json::from_str(typed).unwrap(),
                _ => json!(typed),
            };
            json!({ "name": name, "type": option["type"], "value": value, "focused": pair[name.len()..].starts_with('?') })
        };
        let options: Vec<_> = line[end..]
            .trim_start()
            .split('|')
            .filter(|pair| !pair.is_empty())
            .map(option)
            .collect();
        let kind = if options.iter().any(|option| option["focused"] == true) {
            4
        } else {
            2
        };
        let options = path.get(1).map_or_else(
            || json!(options),
            |name| json!([{ "name": name, "type": 1, "options": options }]),
        );
        let file = json!({ "id": "7", "filename": "a.json", "size": 1, "url": format!("{}/attachments/7", self.url), "proxy_url": "" });
        self.interaction(server, kind, &json!({ "id": "500", "name": path[0], "type": 1, "options": options, "resolved": { "attachments": { "7": file } } }))
    }

    /// A press of a button on the message that a call made.
    pub fn click(&self, server: u64, card: &Call, label: &str) -> Value {
        let mut click = self.interaction(server, 3, &card.button(label));
        click["message"] = message(card.is_private());
        click
    }

    pub fn send(&self, interaction: &Value) -> Exchange {
        let (sender, receiver) = mpsc::unbounded_channel();
        self.records()
            .exchanges
            .insert(interaction["token"].as_str().unwrap().to_owned(), sender);
        self.dispatch("INTERACTION_CREATE", interaction);
        Exchange(receiver)
    }

    pub async fn say(&self, server: u64, line: &str) -> Call {
        self.send(&self.slash(server, line)).reply().await
    }
}

fn message(is_private: bool) -> Value {
    json!({
        "id": "600", "channel_id": "300", "author": { "id": "100", "username": "bot" }, "content": "", "type": 0, "tts": false,
        "timestamp": "2027-01-01T00:00:00Z", "mention_everyone": false, "mentions": [], "mention_roles": [], "attachments": [],
        "embeds": [], "pinned": false, "flags": if is_private { 64 } else { 0 },
    })
}

async fn read(request: Request) -> (Value, Vec<Bytes>) {
    if request
        .headers()
        .get("content-type")
        .is_none_or(|kind| !kind.as_bytes().starts_with(b"multipart"))
    {
        return (
            serde_json::from_slice(&Bytes::from_request(request, &()).await.unwrap_or_default())
                .unwrap_or_default(),
            Vec::new(),
        );
    }
    let (mut parts, mut body, mut files) = (
        Multipart::from_request(request, &()).await.unwrap(),
        Value::Null,
        Vec::new(),
    );
    while let Ok(Some(part)) = parts.next_field().await {
        let is_json = part.name() == Some("payload_json");
        let bytes = part.bytes().await.unwrap_or_default();
        if is_json {
            body = serde_json::from_slice(&bytes).unwrap_or_default();
        } else {
            files.push(bytes);
        }
    }
    (body, files)
}

async fn rest(State(discord): State<Arc<Discord>>, request: Request) -> Response {
    let (method, path) = (
        request.method().clone(),
        request
            .uri()
            .path()
            .trim_start_matches("/api/v10")
            .to_owned(),
    );
    let is_authorised = request
        .headers()
        .get("authorization")
        .is_some_and(|given| *given == format!("Bot {TOKEN}"));
    let refusal = |status: u16| {
        (
            StatusCode::from_u16(status).unwrap(),
            Json(json!({ "code": 0, "message": status.to_string() })),
        )
            .into_response()
    };
    let (body, files) = read(request).await;
    match path.split('/').skip(1).collect::<Vec<_>>()[..] {
        ["attachments", _] => discord.records().upload.clone().into_response(),
        [route @ ("interactions" | "webhooks"), _, token, ..] => {
            let failure = discord.records().failures.pop_front();
            match failure {
                Some(0) => return std::future::pending().await,
                Some(status) => return refusal(status),
                None => {}
            }
            let is_bare = route == "interactions" || method == Method::DELETE;
            let _ = discord.records().exchanges[token].send(Call { method, is_callback: route == "interactions", body, files });
            if is_bare { StatusCode::NO_CONTENT.into_response() } else { Json(message(false)).into_response() }
        }
        ["gateway", ..] if is_authorised => {
            let limit = json!({ "total": 1_000, "remaining": 1_000, "reset_after": 0, "max_concurrency": 1 });
            Json(json!({ "url": discord.url.replace("http", "ws") + "/", "shards": 1, "session_start_limit": limit })).into_response()
        }
        [.., "applications", "@me"] if is_authorised => {
            Json(json!({ "id": "100", "name": "bot", "description": "", "bot_public": true, "bot_require_code_grant": false, "verify_key": "0" })).into_response()
        }
        ["applications", _, "commands"] if is_authorised => {
            discord.records().commands = body;
            Json(json!([])).into_response()
        }
        _ => refusal(401),
    }
}

pub async fn terminate(bot: &Child) {
    let script = format!("kill -TERM {}", bot.id().unwrap());
    assert!(
        Command::new("sh")
            .args(["-c", &script])
            .status()
            .await
            .unwrap()
            .success()
    );
}
