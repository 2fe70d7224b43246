// Picks one page out of a stream of text, holding no more than that page and the chunk that ends it.
import { DEFAULT_MAX_BYTES, truncateHead } from "@earendil-works/pi-coding-agent";

export interface Page {
  text: string;
  /** Lower than the number that was asked for, if the text ended first. */
  number: number;
  hasMore: boolean;
}

/** How many characters make up the first page. A line that is longer than a page is spread over several. */
function firstPageLength(text: string): number {
  const { truncated, firstLineExceedsLimit, content } = truncateHead(text);
  if (!truncated) return text.length;
  if (!firstLineExceedsLimit) return content.length + "\n".length;
  return new TextEncoder().encodeInto(text, new Uint8Array(DEFAULT_MAX_BYTES)).read;
}

/** Stops reading as soon as the page is known to be full. */
export async function readPage(chunks: AsyncIterable<string>, wanted: number): Promise<Page> {
  let text = "";
  let number = 1;
  for await (const chunk of chunks) {
    text += chunk;
    for (let length = firstPageLength(text); length < text.length; length = firstPageLength(text)) {
      if (number === wanted) return { text: text.slice(0, length), number, hasMore: true };
      text = text.slice(length);
      number++;
    }
  }
  return { text, number, hasMore: false };
}
