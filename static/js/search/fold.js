// Reduces a name or a query to a form in which the usual ways of writing it are equal.

/** @type {Record<string, string>} */
const PLAIN = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ" };
const NUMERALS = ["ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii", "xiii"];
// People leave these out, or take one for another.
const SMALL_WORDS = /(?<![^ \n])(?:the|of|in|on|at|to|a|an|and|no|o|wa|ga|ni) /g;
const LONG_VOWEL = /o[ou]+|uu+/g;
const shortVowel = (/** @type {string} */ long) => long[0];
/** @type {Record<string, string>} */
const B_FOR_V = { "": "ふ", ぁ: "は", ぃ: "ひ", ぇ: "へ", ぉ: "ほ" };
const KATAKANA_TO_HIRAGANA = 0x60;

/**
 * Lower-case words parted by single spaces; line breaks stay. It is blind to width, accents, punctuation, hiragana
 * against katakana, ヴ against ブ, Roman against Arabic numerals, and the romanisations ō, ou, oo, o; wo, o; and jy, j.
 * @param {string} text @param {Map<string, string>} hanForms From each form of a Han character to one of them.
 */
export function fold(text, hanForms) {
  return text
    .replace(/[™©®'’]/g, "")
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, "")
    .replaceAll("&", " and ")
    .replace(/[^\p{L}\p{N}\p{M}\n]+/gu, " ")
    .replace(
      /[ßæœøłđıςァ-ヶ]/g,
      (letter) => PLAIN[letter] ?? String.fromCharCode(letter.charCodeAt(0) - KATAKANA_TO_HIRAGANA),
    )
    .replace(/う\u3099([ぁぃぇぉ]?)/g, (_sound, vowel) => `${B_FOR_V[vowel]}\u3099`)
    .replace(/[\u3400-\u9fff]/g, (character) => hanForms.get(character) ?? character)
    .replace(/(?<=[^ \n] )[ivx]{1,4}(?![^ \n])/g, (word) => String(NUMERALS.indexOf(word) + 2).replace(/^1$/, word))
    .replace(/\bwo\b/g, "o")
    .replace(LONG_VOWEL, shortVowel)
    .replace(/[jz]y(?=[aou])/g, "j")
    .replace(/^ | $/gm, "");
}

/** A name's last word always stays, so that none becomes empty. @param {string} folded */
export const withoutSmallWords = (folded) => folded.replace(SMALL_WORDS, "");

/** @param {string} folded */
export const joined = (folded) => folded.replaceAll(" ", "");

/** Names without spaces. "no uta" typed as one word folds to "nota", so such a name is given both ways.
 * @param {string} folded */
export function joinedForms(folded) {
  const plain = joined(folded);
  const shortened = plain.replace(LONG_VOWEL, shortVowel);
  return shortened === plain ? plain : `${plain}\n${shortened}`;
}
