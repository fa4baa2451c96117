//! The floor: a poise bot whose one command returns a constant.

use poise::serenity_prelude as serenity;

/// Says the same thing every time.
#[poise::command(slash_command)]
async fn constant(ctx: poise::Context<'_, (), serenity::Error>) -> serenity::Result<()> {
    ctx.send(
        poise::CreateReply::default()
            .embed(serenity::CreateEmbed::new().description("The same as ever.")),
    )
    .await
    .map(drop)
}

#[tokio::main]
pub async fn serve() {
    let [token, url] =
        ["DISCORD_TOKEN", "DISCORD_API_URL"].map(|name| std::env::var(name).unwrap());
    // With its rate limiter on, serenity would ignore the proxy.
    let http = serenity::HttpBuilder::new(token)
        .proxy(url)
        .ratelimiter_disabled(true)
        .application_id(100.into())
        .build();
    let gateway = http.get_gateway().await.unwrap().url;
    http.create_global_commands(&poise::builtins::create_application_commands(&[constant()]))
        .await
        .unwrap();
    let options = poise::FrameworkOptions {
        commands: vec![constant()],
        initialize_owners: false,
        ..Default::default()
    };
    let framework = poise::Framework::new(options, |_, _, _| Box::pin(async { Ok(()) }));
    let mut client = serenity::ClientBuilder::new_with_http(http, serenity::GatewayIntents::GUILDS)
        .framework(framework)
        .await
        .unwrap();
    *client.ws_url.lock().await = gateway;
    client.start().await.unwrap();
}
