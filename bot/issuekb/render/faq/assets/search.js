// Finds entries by typed words or by a pasted error. search_data.py builds the index.
"use strict";

class FaqSearch {
  static WORD = /[\p{L}\p{N}]+|(?<!\S)[[\]{}](?!\S)/gu;
  // The shares of a known error that a paste must hold, and of a query that a near miss must hold.
  static ERROR_SHARE = 0.8;
  static NEAR_SHARE = 0.5;

  static words(text) {
    return text.replace(/\x1b\[[\d;]*m/g, "").toLowerCase().match(FaqSearch.WORD) ?? [];
  }

  constructor({ words, postings, errors }) {
    Object.assign(this, { words, postings, errors });
    this.numbers = new Map(words.map((word, number) => [word, number]));
    this.weights = postings.map((holders) => this.rarity(holders.length));
  }

  rarity(holders) {
    return Math.log(1 + this.errors.length / holders);
  }

  // Returns the positions of the entries, best first, and whether they only come near the query.
  find(query) {
    const typed = FaqSearch.words(query);
    const terms = [...new Set(typed)];
    const size = this.errors.length;
    const scores = new Float32Array(size);
    const held = new Uint32Array(size);
    const covered = new Float32Array(size);
    let whole = 0;
    for (const term of terms) {
      const strengths = this.holders(term, terms.length <= 8 && (term === typed.at(-1) || term.length > 3));
      // A word that no entry has is usually an id, and says little about what is wanted.
      const weight = strengths.size ? this.rarity(strengths.size) : 0.3 * this.rarity(1);
      whole += weight;
      strengths.forEach((strength, entry) => {
        scores[entry] += weight * strength;
        covered[entry] += weight;
        held[entry] += 1;
      });
    }
    const quoted = this.errorsIn(typed);
    const entries = [...scores.keys()];
    const sure = entries.filter((entry) => quoted[entry] || held[entry] === terms.length);
    const found = sure.length ? sure : entries.filter((entry) => covered[entry] >= FaqSearch.NEAR_SHARE * whole);
    // The sort is stable, so of equals the most reported stays first.
    found.sort((a, b) => quoted[b] + scores[b] - (quoted[a] + scores[a]));
    return { found, near: !sure.length };
  }

  // How strongly each entry holds a word: more in a title, less as the start of a longer word.
  holders(term, asPrefix) {
    const strengths = new Map();
    const add = (number, strength) => {
      let entry = 0;
      for (const posting of this.postings[number]) {
        entry += posting >> 1;
        strengths.set(entry, Math.max(strengths.get(entry) ?? 0, posting & 1 ? 2 * strength : strength));
      }
    };
    if (asPrefix) this.words.forEach((word, number) => word.startsWith(term) && add(number, word === term ? 1 : 0.6));
    else if (this.numbers.has(term)) add(this.numbers.get(term), 1);
    return strengths;
  }

  // For each entry, a score if the query holds one of its errors. Whatever else the query holds is ignored.
  errorsIn(typed) {
    const numbers = typed.map((word) => this.numbers.get(word)).filter((number) => number !== undefined);
    const present = new Set(numbers);
    const pair = (first, second) => first * this.words.length + second;
    // Ids interrupt an error's words, so neighbours may stand a little apart.
    const neighbours = new Set();
    numbers.forEach((first, at) => numbers.slice(at + 1, at + 4).forEach((next) => neighbours.add(pair(first, next))));
    const score = (error) => {
      let [whole, held, inOrder] = [0, 0, 1];
      error.forEach((number, at) => {
        whole += this.weights[number];
        held += present.has(number) ? this.weights[number] : 0;
        inOrder += at > 0 && neighbours.has(pair(error[at - 1], number));
      });
      const matches = held >= FaqSearch.ERROR_SHARE * whole && inOrder > error.length / 2;
      return matches ? 3 * held * (held / whole) ** 4 * (inOrder / error.length) : 0;
    };
    return this.errors.map((errors) => Math.max(0, ...errors.map(score)));
  }
}
