//! A reply as Discord's embeds, components and attachments.

use poise::serenity_prelude as serenity;
use serenity::{
    ButtonStyle, CreateActionRow, CreateAttachment, CreateEmbed, CreateSelectMenuOption,
};

use crate::{
    model::text,
    reply::{Control, File, Form, Message, markdown},
};

const TITLE_CHARS: usize = 256;
const DESCRIPTION_CHARS: usize = 4_096;

/// One embed, or two if the body is more than a description holds.
pub fn embeds(message: &Message) -> Vec<CreateEmbed> {
    let card = &message.card;
    let (first, rest) = markdown::split(&card.body, DESCRIPTION_CHARS);
    let part = |body: &str| CreateEmbed::new().colour(card.colour).description(body);
    let mut head = part(first);
    if !card.title.is_empty() {
        head = head.title(markdown::split(&markdown::escape(&card.title), TITLE_CHARS).0);
    }
    let (head, mut last) = if rest.trim().is_empty() {
        (None, head)
    } else {
        (Some(head), part(rest))
    };
    if !card.footer.is_empty() {
        last = last.footer(serenity::CreateEmbedFooter::new(&card.footer));
    }
    if let Some(picture) = &message.picture {
        last = last.image(format!("attachment://{}", picture.file.name));
    }
    head.into_iter().chain([last]).collect()
}

pub fn components(message: &Message) -> Vec<CreateActionRow> {
    let entry = |control: &Control| {
        let option = CreateSelectMenuOption::new(&control.label, &control.id);
        if control.detail.is_empty() {
            option
        } else {
            option.description(&control.detail)
        }
    };
    let menus = message.card.menus.iter().enumerate().map(|(index, menu)| {
        let kind = serenity::CreateSelectMenuKind::String {
            options: menu.entries.iter().map(entry).collect(),
        };
        CreateActionRow::SelectMenu(
            serenity::CreateSelectMenu::new(format!("menu{index}"), kind).placeholder(menu.prompt),
        )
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
    menus
        .chain(
            message
                .card
                .buttons
                .chunks(5)
                .map(|row| CreateActionRow::Buttons(row.iter().map(button).collect())),
        )
        .collect()
}

pub fn attachment(file: &File) -> CreateAttachment {
    CreateAttachment::bytes(&*file.bytes, &file.name)
}

/// The picture and the first file. Further files go in messages of their own, to stay under the size of a request.
pub fn attachments(message: &Message) -> Vec<CreateAttachment> {
    let picture = message
        .picture
        .iter()
        .map(|picture| attachment(&picture.file).description(&picture.alt));
    picture
        .chain(message.files.first().map(attachment))
        .collect()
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
