// Small files as users have them.

import { strToU8, zipSync } from "fflate";

/**
 * A workbook of one sheet with inline strings, as BIGKinds writes them.
 * @param {string[][]} rows
 */
export function xlsx(rows) {
  const schemas = "http://schemas.openxmlformats.org";
  const relations = `${schemas}/officeDocument/2006/relationships`;
  const main = `${schemas}/spreadsheetml/2006/main`;
  /** @type {(type: string, target: string) => string} */
  const relation = (type, target) =>
    `<Relationships xmlns="${schemas}/package/2006/relationships">` +
    `<Relationship Id="r1" Type="${relations}/${type}" Target="${target}"/></Relationships>`;
  /** @type {(text: string) => string} */
  const cell = (text) => `<c t="inlineStr"><is><t><![CDATA[${text}]]></t></is></c>`;
  const cells = rows.map((row) => `<row>${row.map(cell).join("")}</row>`).join("");
  const parts = {
    "[Content_Types].xml": `<Types xmlns="${schemas}/package/2006/content-types"/>`,
    "_rels/.rels": relation("officeDocument", "xl/workbook.xml"),
    "xl/_rels/workbook.xml.rels": relation("worksheet", "worksheets/sheet1.xml"),
    "xl/workbook.xml": `<workbook xmlns="${main}" xmlns:r="${relations}"><sheets><sheet name="sheet" sheetId="1" r:id="r1"/></sheets></workbook>`,
    "xl/worksheets/sheet1.xml": `<worksheet xmlns="${main}"><dimension ref="A1"/><sheetData>${cells}</sheetData></worksheet>`,
  };
  const files = Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)]);
  return Buffer.from(zipSync(Object.fromEntries(files)));
}

/**
 * Text in CP949. Only a decoder comes with JavaScript, so this turns its table round.
 * @param {string} text
 */
export function cp949(text) {
  const decoder = new TextDecoder("euc-kr");
  // 똠 is one of the syllables that CP949 adds to EUC-KR.
  const codes = new Map([["똠", [0x8c, 0x63]]]);
  for (let lead = 0xa1; lead <= 0xfe; lead++) {
    for (let trail = 0xa1; trail <= 0xfe; trail++) {
      codes.set(decoder.decode(Uint8Array.of(lead, trail)), [lead, trail]);
    }
  }
  return Buffer.from([...text].flatMap((c) => codes.get(c) ?? [c.charCodeAt(0)]));
}
