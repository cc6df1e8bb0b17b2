<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"
            xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">
  <w:body>
    <w:p><w:pPr><w:pStyle w:val="Title"/></w:pPr><w:r><w:t>Services Agreement</w:t></w:r></w:p>
    <w:p><w:pPr><w:pStyle w:val="Subtitle"/></w:pPr><w:r><w:t>Acme Ltd and {{counterparty.name}}</w:t></w:r></w:p>
    <w:p>
      <w:r><w:t xml:space="preserve">This Agreement is between </w:t></w:r>
      <w:r><w:rPr><w:b/></w:rPr><w:t>Acme Ltd</w:t></w:r>
      <w:r><w:t xml:space="preserve"> (“Acme”) and </w:t></w:r>
      <w:r><w:rPr><w:b/></w:rPr><w:t>{{counterparty.name}}</w:t></w:r>
      <w:r><w:t xml:space="preserve"> (the “Supplier”). The parties agree as follows.</w:t></w:r>
    </w:p>

    <w:p><w:pPr><w:pStyle w:val="Heading1"/></w:pPr><w:r><w:t>Services</w:t></w:r></w:p>
    <w:p><w:pPr><w:pStyle w:val="Clause"/></w:pPr><w:r><w:t>The Supplier shall provide these services (the “Services”): {{description}}</w:t></w:r></w:p>
    <w:p><w:pPr><w:pStyle w:val="Clause"/></w:pPr><w:r><w:t>The Supplier shall perform the Services with reasonable skill and care, and in keeping with the law. It shall not subcontract them without Acme’s written consent.</w:t></w:r></w:p>

    <w:p><w:pPr><w:pStyle w:val="Heading1"/></w:pPr><w:r><w:t>Term</w:t></w:r></w:p>
    <w:p>
      <w:pPr><w:pStyle w:val="Clause"/></w:pPr>
      <w:r><w:t xml:space="preserve">This Agreement is effective as of </w:t></w:r>
      <w:r><w:rPr><w:b/></w:rPr><w:t>{{effectiveDate}}</w:t></w:r>
      <w:r><w:t>, for a term of {{term}}. It ends on {{endDate}}, and does not renew automatically.</w:t></w:r>
    </w:p>
    <w:p><w:pPr><w:pStyle w:val="Clause"/></w:pPr><w:r><w:t>Either party may end this Agreement by written notice if the other commits a material breach and does not remedy it within 14 days of being asked to.</w:t></w:r></w:p>

    <w:p><w:pPr><w:pStyle w:val="Heading1"/></w:pPr><w:r><w:t>Fees</w:t></w:r></w:p>
    <w:p>
      <w:pPr><w:pStyle w:val="Clause"/></w:pPr>
      <w:r><w:t xml:space="preserve">The total fee is </w:t></w:r>
      <w:r><w:rPr><w:b/></w:rPr><w:t>{{value}}</w:t></w:r>
      <w:r><w:t>, excluding VAT. The Supplier shall invoice it in equal monthly parts, in arrears.</w:t></w:r>
    </w:p>
    <w:p><w:pPr><w:pStyle w:val="Clause"/></w:pPr><w:r><w:t>Invoices are due within 60 days of receipt.</w:t></w:r></w:p>

    <w:p><w:pPr><w:pStyle w:val="Heading1"/></w:pPr><w:r><w:t>Confidentiality</w:t></w:r></w:p>
    <w:p><w:pPr><w:pStyle w:val="Clause"/></w:pPr><w:r><w:t>Each party shall keep secret what it learns of the other’s business, and use it only for this Agreement. This duty lasts for three years after the Agreement ends.</w:t></w:r></w:p>

    <w:p><w:pPr><w:pStyle w:val="Heading1"/></w:pPr><w:r><w:t>Intellectual property</w:t></w:r></w:p>
    <w:p><w:pPr><w:pStyle w:val="Clause"/></w:pPr><w:r><w:t>Acme owns all that the Supplier creates for it under this Agreement. The Supplier keeps what it owned before, and licenses it to Acme as far as Acme needs it to use the Services.</w:t></w:r></w:p>

    <w:p><w:pPr><w:pStyle w:val="Heading1"/></w:pPr><w:r><w:t>Liability</w:t></w:r></w:p>
    <w:p><w:pPr><w:pStyle w:val="Clause"/></w:pPr><w:r><w:t>Neither party’s liability under this Agreement exceeds the total fee.</w:t></w:r></w:p>
    <w:p><w:pPr><w:pStyle w:val="Clause"/></w:pPr><w:r><w:t>Nothing in this Agreement limits liability for fraud, death or personal injury, or for a breach of clause 4.</w:t></w:r></w:p>

    <w:p><w:pPr><w:pStyle w:val="Heading1"/></w:pPr><w:r><w:t>General</w:t></w:r></w:p>
    <w:p><w:pPr><w:pStyle w:val="Clause"/></w:pPr><w:r><w:t>This Agreement is the whole agreement between the parties about the Services. A change to it must be in writing and signed by both.</w:t></w:r></w:p>
    <w:p><w:pPr><w:pStyle w:val="Clause"/></w:pPr><w:r><w:t>The parties may sign this Agreement electronically.</w:t></w:r></w:p>

    <w:p><w:pPr><w:pStyle w:val="Heading1"/></w:pPr><w:r><w:t>Governing law</w:t></w:r></w:p>
    <w:p><w:pPr><w:pStyle w:val="Clause"/></w:pPr><w:r><w:t>This Agreement is governed by the laws of Ireland, and the Irish courts have exclusive jurisdiction.</w:t></w:r></w:p>

    <w:p><w:pPr><w:pStyle w:val="Closing"/></w:pPr><w:r><w:t>Signed by the authorised representatives of the parties.</w:t></w:r></w:p>
    <w:tbl>
      <w:tblPr><w:tblW w:w="9026" w:type="dxa"/><w:tblLayout w:type="fixed"/></w:tblPr>
      <w:tblGrid><w:gridCol w:w="4513"/><w:gridCol w:w="4513"/></w:tblGrid>
      <w:tr>
        <w:trPr><w:cantSplit/></w:trPr>
        <w:tc>
          <w:p><w:pPr><w:pStyle w:val="Signatory"/></w:pPr><w:r><w:rPr><w:b/></w:rPr><w:t>For Acme Ltd</w:t></w:r></w:p>
          <w:p><w:pPr><w:pStyle w:val="Signature"/></w:pPr><w:r><w:t>[[sign:1]]</w:t></w:r></w:p>
          <w:p><w:pPr><w:pStyle w:val="Signatory"/></w:pPr><w:r><w:t>Chief Financial Officer</w:t></w:r></w:p>
        </w:tc>
        <w:tc>
          <w:p><w:pPr><w:pStyle w:val="Signatory"/></w:pPr><w:r><w:rPr><w:b/></w:rPr><w:t>For {{counterparty.name}}</w:t></w:r></w:p>
          <w:p><w:pPr><w:pStyle w:val="Signature"/></w:pPr><w:r><w:t>[[sign:2]]</w:t></w:r></w:p>
          <w:p><w:pPr><w:pStyle w:val="Signatory"/></w:pPr><w:r><w:t>{{answers.signer}}</w:t></w:r></w:p>
        </w:tc>
      </w:tr>
    </w:tbl>
    <w:p/>
    <w:sectPr>
      <w:footerReference w:type="default" r:id="footer"/>
      <w:pgSz w:w="11906" w:h="16838"/>
      <w:pgMar w:top="1440" w:right="1440" w:bottom="1440" w:left="1440" w:header="708" w:footer="708" w:gutter="0"/>
    </w:sectPr>
  </w:body>
</w:document>
