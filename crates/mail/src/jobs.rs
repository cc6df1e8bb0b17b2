//! The three ways to send a mail, each of which ends in a job.

use areaway_core::Job;
use areaway_core::prelude::*;
use areaway_web::Branding;
use serde::{Deserialize, Serialize};

use crate::mailer::{Handed, Mailer};
use crate::{Attachment, Mail, Recipient, Transport};

#[derive(Serialize, Deserialize)]
struct Notice {
    member: UserId,
    mail: Mail,
}

#[derive(Serialize, Deserialize)]
struct Letter {
    to: Recipient,
    mail: Mail,
}

impl Mail {
    /// Queues it for a member of the area, which any tool that writes may do. Someone who has left
    /// by the time it is sent, or has no address, gets nothing. The call's `effects` say which.
    pub async fn notify(self, area: &mut Area<Write>, member: UserId) -> Result<()> {
        let Some(person) = area.person(member).await? else { return Ok(()) };
        // Whoever invites an address must not learn here that it is a disabled user's. The job
        // sends such a person nothing.
        let has_left = person.role.is_none() && !(person.invited && person.disabled);
        if has_left || person.email.is_none() {
            let why = if has_left { "is not in this area" } else { "has no email address" };
            area.forewarn(format!("A notice to {:?}, who {why}, is not sent.", person.name));
            return Ok(());
        }
        // Any address can be invited. The call goes on, since a notice is never its purpose.
        if person.invited
            && let Err(error) = area.count_outside_mails(1).await
        {
            if error.refusal().is_none() {
                return Err(error);
            }
            area.forewarn(format!(
                "A notice to {:?}, who has not signed in yet, is not sent: it would pass your daily \
                 limit of emails to external people (outside_mails_per_day).",
                person.name
            ));
            return Ok(());
        }
        queue(area, &format!("{:?}", person.name), Notice { member, mail: self }).await
    }

    /// Queues it for anyone. Only an open-world tool may, and the jobs and links that one began.
    ///
    /// It counts against the daily limit of the person whose call began this.
    pub async fn send(self, area: &mut Area<Write>, to: Recipient) -> Result<()> {
        area.count_outside_mails(1).await?;
        self.send_follow_up(area, to).await
    }

    /// As [`send`](Self::send), for the one mail that ends what a counted mail began. It is not
    /// counted, so that the limit never keeps anyone from taking something back.
    pub async fn send_follow_up(self, area: &mut Area<Write>, to: Recipient) -> Result<()> {
        area.session().require_open_world()?;
        let address = to.email.to_string();
        queue(area, &address, Letter { to, mail: self }).await
    }

    /// As [`send`](Self::send), but from within a job of the domain's own, for a mail that must
    /// never be stored, such as one with a freshly minted link.
    ///
    /// This is [`outside`](Handle::outside) work, so the job runs again from its start, and sends
    /// one mail to an address. A refusal means that the mail server will never take it. If the
    /// server gives no answer, what the job writes is kept and the job is tried again.
    pub fn deliver(self, area: &mut Area<Write>, to: Recipient) -> Result<()> {
        require_open_job(area)?;
        self.hand_over(area, to)
    }

    /// As [`deliver`](Self::deliver), with a file attached. If the mail server refuses that mail,
    /// as some do for its size, `otherwise` is sent in its place.
    pub fn deliver_with(
        self,
        area: &mut Area<Write>,
        to: Recipient,
        file: Attachment,
        otherwise: Mail,
    ) -> Result<()> {
        require_open_job(area)?;
        let mailer = area.service::<Mailer>()?;
        let key = format!("mail to {}", to.email);
        let branding = area.service::<Branding>()?;
        let sending = async move {
            match mailer.hand_over(&to, self, Some(file), &branding).await {
                Err(error) if error.refusal().is_some() => {}
                handed => return handed,
            }
            mailer.hand_over(&to, otherwise, None, &branding).await
        };
        send_outside(area, key, sending)
    }

    fn hand_over(self, area: &mut Area<Write>, to: Recipient) -> Result<()> {
        let mailer = area.service::<Mailer>()?;
        let key = format!("mail to {}", to.email);
        let branding = area.service::<Branding>()?;
        send_outside(area, key, async move { mailer.hand_over(&to, self, None, &branding).await })
    }
}

fn require_open_job(area: &mut Area<Write>) -> Result<()> {
    area.session().require_open_world()?;
    if area.session().view().caller.is_some() {
        return Err(Error::internal("a tool tried to deliver mail; queue a job that does"));
    }
    Ok(())
}

fn send_outside(
    area: &mut Area<Write>,
    key: String,
    sending: impl Future<Output = Result<Handed>> + Send + 'static,
) -> Result<()> {
    // An error would roll back the link in a mail that may have arrived.
    if let Handed::Unanswered(why) = area.outside(key, sending)? {
        area.session_mut().doubt(why);
    }
    Ok(())
}

async fn queue(area: &mut Area<Write>, recipient: &str, job: impl Job) -> Result<()> {
    let transport = Transport::of(area)?;
    area.forewarn(transport.effect(recipient));
    if transport == Transport::None {
        return Ok(());
    }
    area.queue(job).await
}

// With the pauses between them, these attempts last about a day.
#[job(name = "mail_notice", queue = "mail", attempts = 34)]
async fn notice(area: &mut Area<Write>, Notice { member, mail }: Notice) -> Result<()> {
    let person = area.person(member).await?.filter(|person| person.role.is_some());
    let is_invited = person.as_ref().is_some_and(|person| person.invited);
    let Some(to) = person.and_then(|it| Some(Recipient::new(&it.name, it.email?))) else {
        tracing::info!(%member, "no notice goes to someone who has left or has no address");
        return Ok(());
    };
    let why = if is_invited { "because you are invited to" } else { "as a member of" };
    let footer = format!("You get this {why} {}.", area.name().await?);
    mail.small_print(footer).hand_over(area, to)
}

#[job(name = "mail_letter", queue = "mail", attempts = 34)]
async fn letter(area: &mut Area<Write>, Letter { to, mail }: Letter) -> Result<()> {
    mail.deliver(area, to)
}
