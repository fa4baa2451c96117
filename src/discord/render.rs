//! A reply as Discord's embeds, components and attachments.

use poise::serenity_prelude as serenity;
use serenity::{
    ActionRowComponent, ButtonStyle, CreateActionRow, CreateAttachment, CreateEmbed,
    CreateSelectMenuOption,
};

use super::mentions::Mentions;
use crate::{
    model::text,
    present::Message,
    reply::{Control, File, Form, markdown},
};

const TITLE_CHARS: usize = 256;
const DESCRIPTION_CHARS: usize = 4_096;
/// Discord allows 6,000 characters in all; this leaves room for a title and a footer.
const BODY_CHARS: usize = 5_400;

/// One embed, or two if the body is more than a description holds.
pub fn embeds(message: &Message, mentions: &Mentions) -> Vec<CreateEmbed> {
    let page = message.page();
    // Links never cause a second embed, and one embed with its title and footer is well within a message's 6,000.
    let body = mentions.markdown(&page.body, DESCRIPTION_CHARS);
    debug_assert!(body.chars().count() <= BODY_CHARS);
    let (body, _) = markdown::split(&body, BODY_CHARS);
    let (first, rest) = markdown::split(body, DESCRIPTION_CHARS);
    let part = |body: &str| CreateEmbed::new().colour(page.colour).description(body);
    let mut embeds = Vec::new();
    let mut embed = part(first);
    if !page.title.is_empty() {
        embed = embed.title(markdown::split(&markdown::escape(&page.title), TITLE_CHARS).0);
    }
    if !rest.trim().is_empty() {
        embeds.push(embed);
        embed = part(rest);
    }
    if !page.footer.is_empty() {
        embed = embed.footer(serenity::CreateEmbedFooter::new(&page.footer));
    }
    if let Some(picture) = &message.picture {
        embed = embed.image(format!("attachment://{}", picture.file.name));
    }
    embeds.push(embed);
    embeds
}

pub fn components(message: &Message) -> Vec<CreateActionRow> {
    let entry = |control: &Control| menu_entry(&control.label, &control.detail, &control.id);
    let menus = message
        .page()
        .menus
        .iter()
        .enumerate()
        .map(|(index, menu)| {
            let options = menu.entries.iter().map(entry).collect();
            menu_row(&format!("menu{index}"), menu.prompt, options)
        });
    let button = |control: &Control| {
        let style = if control.is_dangerous {
            ButtonStyle::Danger
        } else {
            ButtonStyle::Secondary
        };
        serenity::CreateButton::new(&control.id)
            .label(&control.label)
            .style(style)
    };
    let rows = message.page().buttons.chunks(5);
    let buttons = rows.map(|row| CreateActionRow::Buttons(row.iter().map(button).collect()));
    menus.chain(buttons).collect()
}

/// The components of a card that is already posted, to send again. Its menus then show no pick.
pub fn components_of(page: &serenity::Message) -> Vec<CreateActionRow> {
    let row = |row: &serenity::ActionRow| {
        let mut buttons = Vec::new();
        for component in &row.components {
            match component {
                ActionRowComponent::SelectMenu(menu) => return posted_menu(menu),
                ActionRowComponent::Button(button) => buttons.push(button.clone().into()),
                _ => {}
            }
        }
        CreateActionRow::Buttons(buttons)
    };
    page.components.iter().map(row).collect()
}

fn posted_menu(menu: &serenity::SelectMenu) -> CreateActionRow {
    let options = menu.options.iter().map(|option| {
        let detail = option.description.as_deref().unwrap_or_default();
        menu_entry(&option.label, detail, &option.value)
    });
    let id = menu.custom_id.as_deref().unwrap_or_default();
    let prompt = menu.placeholder.as_deref().unwrap_or_default();
    menu_row(id, prompt, options.collect())
}

fn menu_entry(label: &str, detail: &str, id: &str) -> CreateSelectMenuOption {
    let option = CreateSelectMenuOption::new(label, id);
    if detail.is_empty() {
        option
    } else {
        option.description(detail)
    }
}

fn menu_row(id: &str, prompt: &str, options: Vec<CreateSelectMenuOption>) -> CreateActionRow {
    let kind = serenity::CreateSelectMenuKind::String { options };
    CreateActionRow::SelectMenu(serenity::CreateSelectMenu::new(id, kind).placeholder(prompt))
}

pub fn upload_bytes(message: &Message) -> usize {
    let picture = message
        .picture
        .iter()
        .map(|picture| picture.file.bytes.len());
    picture
        .chain(message.files.iter().map(|file| file.size))
        .sum()
}

pub fn attachment(file: &File) -> CreateAttachment {
    CreateAttachment::bytes(&*file.bytes, &file.name)
}

/// The picture, and the first file if there is one.
pub fn attachments(message: &Message, first: Option<&File>) -> Vec<CreateAttachment> {
    let picture = message
        .picture
        .iter()
        .map(|picture| attachment(&picture.file).description(&picture.alt));
    picture.chain(first.map(attachment)).collect()
}

pub fn modal(form: &Form) -> serenity::CreateModal {
    let style = if form.most_chars > 200 {
        serenity::InputTextStyle::Paragraph
    } else {
        serenity::InputTextStyle::Short
    };
    let input = serenity::CreateInputText::new(style, form.label, "text")
        .max_length(u16::try_from(form.most_chars).unwrap_or(4_000));
    let input = if form.value.is_empty() {
        input
    } else {
        input.value(text::shorten(&form.value, form.most_chars))
    };
    serenity::CreateModal::new(&form.id, &form.title)
        .components(vec![CreateActionRow::InputText(input)])
}
