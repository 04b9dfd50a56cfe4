// Matches what a reader types against names in any script.

const PLAIN = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ" };

/** Blind to case, width, accents, hiragana against katakana, spaces and punctuation. Kana keep their voicing marks. */
export function fold(text) {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]|[^\p{L}\p{N}\p{M}\n]/gu, "")
    .replace(/[ßæœøłđıςァ-ヶ]/g, (letter) => PLAIN[letter] ?? String.fromCharCode(letter.charCodeAt(0) - 0x60));
}

/** What `bestMatches` searches: a thing's folded names, each between line breaks. A name of symbols alone stays. */
export const searchKey = (names) => `\n${names.map((name) => fold(name) || name).join("\n")}\n`;

/** The positions of the keys that hold every word: whole names first, then beginnings, then the rest in their order. */
export function bestMatches(keys, text, limit) {
  const whole = fold(text) || text;
  const words = text.split(/\s+/).map(fold).filter(Boolean);
  const [first = whole, ...others] = words.sort((a, b) => b.length - a.length);
  const [beginning, exact] = [`\n${whole}`, `\n${whole}\n`];
  const tiers = [[], [], []];
  for (let i = 0; text && i < keys.length; i++) {
    const key = keys[i];
    if (!key.includes(first) || !others.every((word) => key.includes(word))) continue;
    const tier = tiers[!key.includes(beginning) ? 2 : key.includes(exact) ? 0 : 1];
    if (tier.length < limit) tier.push(i);
  }
  return tiers.flatMap((tier, closeness) => tier.map((position) => ({ position, isExact: !closeness }))).slice(0, limit);
}
