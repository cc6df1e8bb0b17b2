//! The service that hands a mail over.

use std::io;
use std::path::{Path, PathBuf};

use areaway_core::{Error, Place, Result, Service, service};
use areaway_web::Branding;
use futures_util::future::BoxFuture;
use lettre::Message;
use lettre::message::header::{ContentTransferEncoding, ContentType, HeaderName, HeaderValue};
use lettre::message::{Attachment, Body, Mailbox, MultiPart, SinglePart};
use tokio::io::AsyncWriteExt;
use url::Url;
use uuid::Uuid;

use crate::body::{Contents, LOGO_ID};
use crate::config::Config;
use crate::smtp::{Failure, Server};
use crate::transport::NO_SERVER;
use crate::{Mail, Recipient, Transport};

pub(crate) struct Mailer {
    from: Mailbox,
    public_url: String,
    route: Route,
}

enum Route {
    Nowhere,
    Outbox(PathBuf),
    Smtp(Box<Server>),
}

/// What is known of a mail that was not refused.
#[derive(Clone)]
pub(crate) enum Handed {
    Taken,
    /// The server got all of it and gave no answer, as this text says.
    Unanswered(String),
}

service!(Mailer);

impl Service for Mailer {
    const NAME: &'static str = "mail";
    type Config = Config;

    fn open(config: Config, place: &Place) -> Result<Self, String> {
        let own = Url::parse(&place.public_url).ok();
        let route = match config.smtp(own.as_ref().and_then(Url::domain))? {
            Some(server) => Route::Smtp(server.into()),
            None if config.outbox => Route::Outbox(place.data_dir.join("outbox")),
            None => Route::Nowhere,
        };
        let from = config.from.as_deref().unwrap_or("areaway@localhost").parse();
        let from = from.map_err(|_| "`from` must be like \"Acme Legal <legal@example.com>\"")?;
        Ok(Self { from, public_url: place.public_url.clone(), route })
    }

    fn check(&self) -> BoxFuture<'_, Result<String, String>> {
        Box::pin(async move {
            match &self.route {
                Route::Nowhere => Err(NO_SERVER.into()),
                Route::Outbox(folder) => {
                    let shown = folder.display();
                    Ok(format!("written to {shown} and not sent, since `mail.outbox` is on"))
                }
                Route::Smtp(server) => match server.check(&self.from.email).await {
                    Ok(()) => Ok(format!("sent through {server}, from {}", self.from)),
                    Err(why) => Err(format!("{server}: {why}")),
                },
            }
        })
    }

    fn warning(&self) -> Option<String> {
        let lost = "so no notice is sent and nothing can be sent for signature";
        (self.transport() == Transport::None).then(|| format!("{NO_SERVER}, {lost}"))
    }
}

impl Mailer {
    pub(crate) fn transport(&self) -> Transport {
        match self.route {
            Route::Nowhere => Transport::None,
            Route::Outbox(_) => Transport::Outbox,
            Route::Smtp(..) => Transport::Smtp,
        }
    }

    /// A refusal means that trying again would not help.
    pub(crate) async fn hand_over(
        &self,
        to: &Recipient,
        mail: Mail,
        file: Option<crate::Attachment>,
        branding: &Branding,
    ) -> Result<Handed> {
        let id = Uuid::now_v7();
        let message = self.compose(id, to, &mail, file, branding)?;
        let server = match &self.route {
            // No refusal, so that a mail that was queued waits for the setting to come back.
            Route::Nowhere => return Err(Error::internal(NO_SERVER)),
            Route::Outbox(folder) => {
                write(folder, id, &message.formatted()).await?;
                return Ok(Handed::Taken);
            }
            Route::Smtp(server) => server,
        };
        match server.send(&self.from.email, &to.mailbox()?.email, &message).await {
            Ok(()) => Ok(Handed::Taken),
            Err(Failure::Unanswered) => Ok(Handed::Unanswered(format!(
                "{server} got the email to {}, and did not say whether it accepted it",
                to.email
            ))),
            Err(Failure::Final(why)) => {
                Err(Error::refused(format!("{server} refuses email to {}: {why}", to.email)))
            }
            Err(why) => Err(Error::internal(format!("{server} accepted no email: {why}"))),
        }
    }

    fn compose(
        &self,
        id: Uuid,
        to: &Recipient,
        mail: &Mail,
        file: Option<crate::Attachment>,
        branding: &Branding,
    ) -> Result<Message> {
        let mut from = self.from.clone();
        from.name.get_or_insert_with(|| branding.name.clone());
        let automatic = HeaderName::new_from_ascii_str("Auto-Submitted");
        let mut message = Message::builder()
            .message_id(Some(format!("<{id}@{}>", self.from.email.domain())))
            .from(from)
            .to(to.mailbox()?)
            .subject(&mail.subject)
            .raw_header(HeaderValue::new(automatic, "auto-generated".into()));
        if let Some(Ok(person)) = mail.reply_to.as_ref().map(Recipient::mailbox) {
            message = message.reply_to(person);
        }

        let contents = Contents { mail, branding, public_url: &self.public_url };
        let text = self.part(ContentType::TEXT_PLAIN, contents.text());
        let html = self.part(ContentType::TEXT_HTML, contents.html()?);
        let versions = MultiPart::alternative().singlepart(text);
        let versions = match &branding.logo {
            None => versions.singlepart(html),
            // Within the mail, since mail programs hold back images that they would have to fetch.
            Some(logo) => {
                let image = Attachment::new_inline(LOGO_ID.into());
                let image = image.body(logo.bytes.to_vec(), ContentType::parse(logo.media_type)?);
                versions.multipart(MultiPart::related().singlepart(html).singlepart(image))
            }
        };
        let whole = match file {
            None => versions,
            Some(file) => {
                let kind = ContentType::parse(file.media_type)?;
                let part = Attachment::new(file.name).body(file.bytes, kind);
                MultiPart::mixed().multipart(versions).singlepart(part)
            }
        };
        message.multipart(whole).map_err(|why| Error::refused(format!("{}: {why}", to.email)))
    }

    fn part(&self, kind: ContentType, text: String) -> SinglePart {
        let body = match self.route {
            // People copy links out of these files, and quoted-printable would break them.
            Route::Outbox(_) => {
                let lines: String = text.lines().flat_map(|line| [line, "\r\n"]).collect();
                Body::dangerous_pre_encoded(lines.into(), ContentTransferEncoding::EightBit)
            }
            Route::Smtp(..) | Route::Nowhere => Body::new(text),
        };
        SinglePart::builder().header(kind).body(body)
    }
}

/// Names sort by time, and a file appears whole or not at all.
async fn write(folder: &Path, id: Uuid, message: &[u8]) -> io::Result<()> {
    tokio::fs::create_dir_all(folder).await?;
    let partial = folder.join(format!(".{id}"));
    let mut options = tokio::fs::File::options();
    // A mail may hold a signing link.
    #[cfg(unix)]
    options.mode(0o600);
    let mut file = options.write(true).create_new(true).open(&partial).await?;
    file.write_all(message).await?;
    file.flush().await?;
    let path = folder.join(format!("{id}.eml"));
    tokio::fs::rename(partial, &path).await?;
    tracing::info!(path = %path.display(), "an email was written, not sent: `mail.outbox` is on");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_text_adds_a_header() {
        let mailer = Mailer {
            from: "areaway@localhost".parse().unwrap(),
            public_url: "https://example.com".into(),
            route: Route::Outbox(PathBuf::new()),
        };
        let odd = "Lease\r\nBcc: eve@example.com\n\nSign at\u{2028}once";
        let to = Recipient::new(odd, "dana@example.com".parse().unwrap());
        let mail = Mail::new(odd).paragraph(odd).reply_to(Some(to.clone()));
        let file = Some(crate::Attachment::new(odd, "application/pdf", vec![0xff]));

        let message = mailer.compose(Uuid::nil(), &to, &mail, file, &Branding::default()).unwrap();

        assert_eq!(message.envelope().to(), ["dana@example.com".parse().unwrap()]);
        let text = String::from_utf8(message.formatted()).unwrap();
        assert!(!text.contains("\nBcc"), "{text}");
    }
}
