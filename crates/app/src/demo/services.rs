//! The way from a request to a signed services agreement: a form, a Word template and a workflow.

use std::io::{Cursor, Write};

use areaway_cli::Result;
use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde_json::json;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::company::Company;

const TEMPLATE: &str = "Services agreement template";

const PARTS: [(&str, &str); 7] = [
    ("[Content_Types].xml", include_str!("template/content-types.xml")),
    ("_rels/.rels", include_str!("template/package-links.xml")),
    ("word/_rels/document.xml.rels", include_str!("template/document-links.xml")),
    ("word/document.xml", include_str!("template/document.xml")),
    ("word/footer.xml", include_str!("template/footer.xml")),
    ("word/numbering.xml", include_str!("template/numbering.xml")),
    ("word/styles.xml", include_str!("template/styles.xml")),
];

pub(super) async fn seed(Company { ada, bo, ivo, legal, .. }: &mut Company) -> Result<()> {
    let bytes = BASE64_STANDARD.encode(docx()?);
    let file = json!({ "fileName": "Services agreement.docx", "base64": bytes });
    let upload = legal.call(ada, "upload_inline", file).await?;
    let template = json!({
        "uploadId": upload["uploadId"], "title": TEMPLATE, "folderId": legal.id_of("Templates"),
    });
    legal.call(ada, "document_create", template).await?;

    let workflow = json!({
        "name": "Services",
        "description": "Services that Acme buys on its own paper.",
        "approvalTiers": [{ "approverIds": [ada.id()] }, { "approverIds": [ivo.id()] }],
        "stages": [
            { "name": "Drafting" },
            { "name": "Approved", "requires": ["approval"] },
            { "name": "Signed", "requires": ["signature"], "closed": true },
            { "name": "Dropped", "closed": true, "exit": true },
        ],
    });
    legal.make(ada, "workflow_create", workflow).await?;

    let form = json!({
        "name": "Services agreement",
        "description": format!(
            "Ask Legal for a contract with a supplier of services. Legal drafts it from \
             \"{TEMPLATE}\". The CFO signs first, and then the supplier."
        ),
        "workflowId": legal.id_of("Services"),
        "assigneeId": bo.id(),
        "questions": [
            { "key": "supplier", "label": "Which company is the supplier?", "type": "contact",
              "contactKind": "company", "required": true, "mapsTo": "counterparty" },
            { "key": "signer", "label": "Who signs for them, and at which email address?",
              "type": "contact", "required": true },
            { "key": "services", "label": "What will they do?", "type": "text",
              "required": true, "mapsTo": "description" },
            { "key": "fee", "label": "What is the total fee?", "type": "money", "currency": "EUR",
              "required": true, "mapsTo": "value" },
            { "key": "start", "label": "When does it start?", "type": "date",
              "required": true, "mapsTo": "effectiveDate" },
            { "key": "term", "label": "How long does it last?", "type": "choice",
              "choices": ["6 months", "1 year", "2 years"], "required": true, "mapsTo": "term" },
        ],
    });
    legal.create(ada, "form", form).await.map(drop)
}

fn docx() -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in PARTS {
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(xml.as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}
