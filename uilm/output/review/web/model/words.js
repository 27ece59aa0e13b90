/** @type {(count: number, noun: string, plural?: string) => string} */
export const counted = (count, noun, plural = `${noun}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;

/** @type {(box: Box) => string} */
export const sizeText = ([x0, y0, x1, y1]) => `${Math.round(x1 - x0)} × ${Math.round(y1 - y0)}`;

/** @type {(...parts: unknown[]) => string} */
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/** @type {Record<string, string>} */
export const STATE_WORDS = {
  open: "To review",
  accepted: "✓ Accepted",
  rejected: "✕ Rejected",
  declined: "Declined",
  mixed: "Mixed",
};
