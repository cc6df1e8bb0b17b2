use areaway_terms::Key;

use crate::assert_finds;

#[test]
fn the_opening_lists_them() {
    assert_finds(
        Key::Party,
        &[
            ("This NDA is between Orrin Freight and Ada Quill.", "Orrin Freight; Ada Quill"),
            (
                "Made between Ada J. Quill and Pell Corp. (the “Company”).",
                "Ada J. Quill; Pell Corporation",
            ),
            (
                "Made between Harbour & Vale, L.L.C., a Utah company of 4 Mill Road, Salt Lake City \
             (“Harbour”), and Żółć Müller GmbH, of Bonn, Germany (the “Buyer”).",
                "Harbour and Vale, LLC; Żółć Müller GmbH",
            ),
            (
                "Made between Stone and Reed Limited (“Stone”) and The Tin Cup Company (“Cup”).",
                "Stone and Reed Ltd.; The Tin Cup Company",
            ),
            (
                "MADE AMONG PELL CO., LTD., ORRIN PLC AND BRIGHTWATER INCORPORATED.",
                "PELL CO., Ltd.; ORRIN PLC; BRIGHTWATER Inc.",
            ),
            (
                "PARTIES:\n(1) Orrin Freight Ltd, of Leeds; and\n(2) Crèmerie Noël SARL, of Lyon.",
                "Orrin Freight Ltd.; Crèmerie Noël SARL",
            ),
            (
                "Between Pell Inc. (formerly Old Pell Inc.) and ________ (the “Employee”).",
                "Pell Inc.",
            ),
            ("This is agreed between the Company and the Receiving Party.", ""),
        ],
    );
}

#[test]
fn labels_and_signatures_fill_in() {
    assert_finds(
        Key::Party,
        &[
            ("Landlord: Mill Road Estates\nTenant: Ada Quill\n", "Mill Road Estates; Ada Quill"),
            (
                "In return for my employment by Pell Inc. (the “Company”), I agree to keep its secrets.\n\
             Pell Inc.\nBy: /s/ Tom Reed\nTitle: President\n/s/ Ada Quill\nAda Quill",
                "Pell Inc.; Ada Quill",
            ),
            (
                "You asked to see the books of Pell Inc. (the “Company”).\nAccepted and agreed:\n\
             Orrin Capital LP\nBy: Tom Reed",
                "Pell Inc.; Orrin Capital LP",
            ),
        ],
    );
}
