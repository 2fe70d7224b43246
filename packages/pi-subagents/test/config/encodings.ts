// The encodings that editors save in, other than UTF-8.
export const ADVICE = ":1: the file's encoding is not UTF-8 (save it as UTF-8)";

/** The text has `审查` wherever an encoding needs something that is not ASCII. */
export const gbk = (text: string) => Buffer.from(text.replaceAll("审查", "\xc9\xf3\xb2\xe9"), "latin1");
export const ENCODINGS: Record<string, (text: string) => Buffer> = {
  GBK: gbk,
  "Windows-1252": (text) => Buffer.from(text.replaceAll("审查", "café"), "latin1"),
  "UTF-16LE": (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
  "UTF-16BE": (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
  "UTF-16 with no BOM": (text) => Buffer.from(text.replaceAll("审查", "review"), "utf16le"),
};
