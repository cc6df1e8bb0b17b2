use areaway_contacts::Contact;
use areaway_core::quote;
use areaway_lists::prelude::*;
use jiff::ToSpan;

const DEFAULT_DAYS: u16 = 90;

#[input]
struct Counterparty {
    /// The company's or the person's name.
    #[garde(length(chars, max = 300))]
    name: String,
}

/// Sums up who a counterparty is, what is in force with them and what is under way.
#[prompt(title = "Brief on a counterparty", role = Viewer,
         tools = ["contact_search", "list_card_query"], complete(name = contact_names))]
async fn counterparty_brief(area: &mut Area<Read>, input: Counterparty) -> Result<String> {
    Ok(format!(
        "Brief me on the counterparty {name} in the area {area}.\n\n\
         1. Find them with `contact_search`. If several contacts fit, ask me which I mean.\n\
         2. Get their cards with `list_card_query`, by counterpartyId, closed ones too.\n\
         3. Get their relatives too, which may have another counterparty: the cards that a \
         parentId names, and those whose parentId is one of theirs, until no new one comes.\n\
         4. Tell me who they are, which contracts are signed and in force today ({today}), with \
         their values, end dates and notice dates, and which work is open, in which stage. Show \
         each family as a tree, with amendments, orders and renewals under their parent.\n\n\
         Put any date that is near first. Say what is not recorded instead of guessing it, and \
         change nothing.",
        name = quote(&input.name),
        area = area.id(),
        today = area.today(),
    ))
}

async fn contact_names(area: &mut Area<Read>, completion: Completion) -> Result<Vec<String>> {
    let fitting = area.query(Contact::NAME.contains(&completion.typed));
    let contacts = fitting.order_by(Contact::NAME.asc()).take(Completion::TAKE).all().await?;
    Ok(contacts.iter().map(|contact| contact.name.clone()).collect())
}

#[input]
struct Horizon {
    /// How many days to look ahead. Default 90.
    #[garde(range(min = 1, max = 3650))]
    days: Option<u16>,
}

/// Lists the contracts that end, renew or need notice soon.
#[prompt(title = "What renews soon", role = Viewer, tools = ["list_card_query"])]
async fn renewals(area: &mut Area<Read>, input: Horizon) -> Result<String> {
    let today = area.today();
    let until = today.checked_add(i64::from(input.days.unwrap_or(DEFAULT_DAYS)).days())?;
    Ok(format!(
        "Which contracts in the area {area} end, renew or need notice from {today} to {until}?\n\n\
         Use `list_card_query` twice, for noticeDate and for endDate in that range, closed cards \
         too, and page on while hasMore is true. Give me one table, earliest date first: title, \
         counterparty, value, notice date, end date, and when it renews (renewsOn) and for how \
         long. The dates are those of each contract's present term.\n\n\
         Point out those that renew by themselves unless we give notice, those whose notice date \
         has passed, those with a noticeGivenOn (it came too late if they still have a renewsOn), \
         and those with no signedAt, which may not be in force.\n\n\
         Then query once more, for the cards whose dateProblem is not null. Their dates cannot be \
         worked out, so any of them may be due: name each, with that reason. Change nothing.",
        area = area.id(),
    ))
}
