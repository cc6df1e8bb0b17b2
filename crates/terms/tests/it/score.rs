use areaway_terms::{
    Key,
    score::{Score, labels},
};

#[test]
fn pairs_are_compared_as_the_data_set_does_and_count_once() {
    let documents =
        labels("a.pdf\tparty=Pell_Inc. party=Ada_Quill effective_date=2027-03-01\n").unwrap();
    assert_eq!(documents[0].file_name, "a.pdf");
    let found = [(Key::Party, "PELL, Inc."), (Key::Party, "Pell Inc."), (Key::Value, "5 USD")];
    let mut score = Score::default();
    score.add(&documents[0].terms, &found.map(|(key, value)| (key, value.to_owned())));
    assert_eq!(score.f1(), 0.4);
    assert!(
        score.to_string().contains("party               2      0.500   0.500  0.500"),
        "{score}"
    );
}
