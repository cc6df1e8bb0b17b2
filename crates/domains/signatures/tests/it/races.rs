//! Two requests at once. Either may win, and the end must fit the winner.

use tokio::join;

use super::*;

const ROUNDS: usize = 4;

async fn versions(office: &Office, document: &Value) -> Value {
    let own = json!({ "where": { "documentId": document }, "count": true });
    office.bo.call("list_documentVersion_query", own).await["count"].take()
}

#[tokio::test(flavor = "multi_thread")]
async fn the_last_signature_and_a_void_never_both_count() {
    let office = Office::open().await;
    let bo = office.bo.through(&office.app.replica().await);
    for _ in 0..ROUNDS {
        let document = office.document().await;
        let envelope = office.send(&document, &[&office.dana]).await;
        let link = office.link(DANA).await;

        let ((page, _), voided) =
            join!(office.sign(&link, "Dana"), bo.try_call("signature_void", voiding(&envelope)));

        let end = office.read(&envelope).await;
        let (expected, status, count) = match voided {
            Ok(_) => (["voided", "skipped"], 410, 1),
            Err(_) => (["completed", "signed"], 200, 2),
        };
        assert_eq!((statuses(&end), page), (expected.into(), status));
        assert_eq!(versions(&office, &document).await, count);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn once_everyone_has_signed_it_cannot_be_voided_even_before_it_is_filed() {
    let office = Office::open().await;
    let envelope = office.send(&office.document().await, &[&office.dana]).await;
    office.sign(&office.link(DANA).await, "Dana").await;

    let refusal = office.bo.fail("signature_void", voiding(&envelope)).await;

    assert!(refusal.contains("Everyone has signed"), "{refusal}");
    assert_eq!(office.read(&envelope).await["status"], "completed");
}

#[tokio::test(flavor = "multi_thread")]
async fn one_link_submitted_twice_signs_once() {
    let office = Office::open().await;
    let replica = office.app.replica().await;
    for round in 1..=ROUNDS {
        let document = office.document().await;
        let envelope = office.send(&document, &[&office.dana, &office.emil]).await;
        for signer in [DANA, EMIL] {
            let link = office.link(signer).await;
            let again = link.replace(office.app.url(), replica.url());
            let (first, second) = join!(office.sign(&link, "One"), office.sign(&again, "Two"));
            assert!(first.1.contains("You have signed") && second.1.contains("You have signed"));
        }
        join!(office.app.run_jobs(), replica.run_jobs());

        assert_eq!(statuses(&office.read(&envelope).await), ["completed", "signed", "signed"]);
        assert_eq!(versions(&office, &document).await, 2);
        assert_eq!(
            office.subjects(EMIL).await,
            ["Please sign: Supply", "Signed: Supply"].repeat(round)
        );
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn two_last_signers_at_once_file_one_copy() {
    let office = Office::open().await;
    for _ in 0..ROUNDS {
        let document = office.document().await;
        let mut input = sending(&document, &[&office.dana, &office.emil]);
        input["order"] = "parallel".into();
        let envelope = &office.bo.call("signature_send", input).await["item"]["id"];
        let (first, second) = (office.link(DANA).await, office.link(EMIL).await);

        join!(office.sign(&first, "Dana"), office.sign(&second, "Emil"));

        assert_eq!(statuses(&office.read(envelope).await), ["completed", "signed", "signed"]);
        assert_eq!(versions(&office, &document).await, 2);
    }
}
