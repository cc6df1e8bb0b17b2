//! Mailing an order to its supplier.

use std::time::Duration;

use areaway_lists::prelude::*;
use areaway_mail::{Mail, Recipient, Transport};
use serde::{Deserialize, Serialize};

use crate::confirmation::SupplierLink;
use crate::line::lines_of;
use crate::order::Order;
use crate::status::Step;

const LINK_LIFETIME: Duration = Duration::from_hours(30 * 24);

#[input]
struct Sending {
    order_id: Id<Order>,
}

/// Mails an approved order to its supplier, who confirms it on a page. It cannot be taken back.
#[tool(title = "Send order", role = Member,
       read_only = false, destructive = false, idempotent = true, open_world = true)]
async fn order_send(area: &mut Area<Write>, input: Sending) -> Result<Record<Order>> {
    let order = area.get(input.order_id).await?;
    let status = order.status.after(Step::Send)?;
    let supplier = area.get(order.supplier).await?.into_inner();
    let Some(email) = supplier.email else {
        refuse!("The supplier has no email address. Add one with `list_contact_update`.");
    };

    Transport::require(area)?;
    area.count_outside_mails(1).await?;
    area.require_consent(format!("An order for {} is emailed to {email}.", order.value()));
    // The address is in the job, so that the mail goes where the person agreed that it should.
    area.queue(OrderMail { order: order.id, name: supplier.name, email }).await?;
    area.update(order.id, Order::STATUS.to(status)).await
}

#[derive(Serialize, Deserialize)]
struct OrderMail {
    order: Id<Order>,
    name: String,
    email: Email,
}

#[job(name = "purchasing.order_mail", queue = "mail")]
async fn mail_order(area: &mut Area<Write>, job: OrderMail) -> Result<()> {
    let order = area.get(job.order).await?;
    let link = SupplierLink { order: order.id, supplier: job.name.clone() };
    let secret = area.mint_link(&link, area.now() + LINK_LIFETIME).await?;

    let buyer = area.name().await?;
    let author = area.person(order.author_id).await?;
    let reply_to = author.and_then(|it| Some(Recipient::new(&it.name, it.email?)));
    let mut mail = Mail::new(format!("Order from {buyer}: {}", order.title)).reply_to(reply_to);
    if let Some(date) = order.needed_by {
        mail = mail.paragraph(format!("We need it by {date}."));
    }
    for line in lines_of(area, order.id).await? {
        let price = Money::new(line.unit_price, order.currency);
        mail = mail.fact(&line.item, format!("{} at {price}", line.quantity));
    }
    mail.fact("Total", order.value().to_string())
        .button("Confirm the order", format!("/supplier/{secret}"))
        .deliver(area, Recipient::new(&job.name, job.email))
}
