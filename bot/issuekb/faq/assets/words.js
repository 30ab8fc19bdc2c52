// Finds entries by their words, with MiniSearch and the Porter2 stemmer.
"use strict";

class FaqWords {
  static STOP_WORDS = new Set(
    `a an and any are as at be been but by can cannot could did do does doesn don for from get has have how i if in
    into is isn it its me my no not of on or s so t that the their then there this to too was way we were what when
    where which while why will with won would you your`.split(/\s+/),
  );
  // These say how much or how badly, and not of what. No result needs them.
  static VAGUE = `all always big bug entire error every extremely fail high huge issue just large like lot low make many much need
    only possible problem really still take usage use very want whole work`.split(/\s+/);
  static VAGUE_WEIGHT = 0.25;
  // What a word is worth, by the best place in which an entry has it.
  static FIELDS = { heading: 1, titles: 0.85, codes: 0.7, answer: 0.45, reports: 0.45 };
  // How far BM25, which favours short texts and repeats, may move an entry.
  static BM25_POWER = 0.25;
  // The share of a query, by the rarity of its words, that a near result must hold. Less of a long query.
  static NEAR_SHARE = 0.45;
  // The share of the best result's fit that a near one must reach.
  static NEAR_FIT = 0.55;
  static UNKNOWN_WEIGHT = 0.7;
  // Among shorter words, nearly every slip is another word.
  static SHORTEST_MENDED = 5;
  static CODE = /^[a-z]{1,5}\d{3,5}$/;
  // Letters and digits apart, so that "utf16" and "UTF-16" are alike. A code such as SC2086 is one word.
  static WORD = /(?<![\p{L}\p{N}])[a-z]{1,5}\d{3,5}(?![\p{L}\p{N}])|\p{L}+|\p{N}+/giu;

  static split(text) {
    return text.toLowerCase().match(FaqWords.WORD) ?? [];
  }

  static stem(word) {
    const american = word.replace(/(?<=...)our/, "or").replace(/(?<=...[iy])s(?=e|ing|ation)/, "z");
    return porter2.stem(american);
  }

  constructor(cards, { texts, boosts, ordinary }) {
    Object.assign(this, { cards, boosts, ordinary: new Set(ordinary), stems: new Map(), counts: new Map() });
    this.index = new MiniSearch({
      fields: Object.keys(FaqWords.FIELDS),
      tokenize: (text) => [...FaqWords.split(text), ...FaqWords.otherForms(text.toLowerCase())],
      processTerm: (word) => this.learn(word),
      // Queries arrive as stems.
      searchOptions: { tokenize: (text) => text.split(" "), processTerm: (term) => term },
    });
    this.index.addAll(texts.map(([titles, reports, answer, codes], id) => ({ id, heading: cards[id].heading, titles, reports, answer, codes })));
    this.known = new Set(this.stems.values());
    this.vague = new Set(FaqWords.VAGUE.map(FaqWords.stem));
  }

  // "multi-line" is also "multiline", and "sc2086" also "2086".
  static otherForms(text) {
    const pairs = text.match(/(?<!\p{L})\p{L}+-\p{L}+/gu) ?? [];
    return [...pairs.map((pair) => pair.replace("-", "")), ...(text.match(/(?<=\b[a-z]{1,5})\d{3,5}\b/g) ?? [])];
  }

  learn(word) {
    if (FaqWords.STOP_WORDS.has(word)) return null;
    if (!this.stems.has(word)) this.stems.set(word, FaqWords.stem(word));
    this.counts.set(word, (this.counts.get(word) ?? 0) + 1);
    return this.stems.get(word);
  }

  // Whether the site itself has this word.
  knows(word) {
    return FaqWords.split(word).every((part) => this.stems.has(part) || FaqWords.STOP_WORDS.has(part));
  }

  // The site's most common word that is one slip away. People seldom miss the first letter.
  mended(word) {
    if (word.length < FaqWords.SHORTEST_MENDED || /\d/.test(word)) return word;
    const slips = [];
    for (let at = 1; at <= word.length; at++) {
      const [before, after, rest] = [word.slice(0, at), word.slice(at), word.slice(at + 1)];
      slips.push(before + rest, before + rest.slice(0, 1) + after.slice(0, 1) + rest.slice(1));
      for (const letter of "abcdefghijklmnopqrstuvwxyz") slips.push(before + letter + after, before + letter + rest);
    }
    return slips.filter((each) => this.counts.has(each)).sort((a, b) => this.counts.get(b) - this.counts.get(a))[0] ?? word;
  }

  // Only typed text has slips and an unfinished last word.
  terms(query, isTyped) {
    const joined = query.replace(/(?<!\p{L})(\p{L}+)-(\p{L}+)/gu, (pair, first, second) =>
      this.stems.has((first + second).toLowerCase()) ? first + second : pair,
    );
    const all = FaqWords.split(joined);
    const telling = all.filter((word) => !FaqWords.STOP_WORDS.has(word));
    const words = telling.length ? telling : all.slice(-1);
    const terms = words.map((word, at) => {
      const stem = FaqWords.stem(word);
      const mayGoOn = isTyped && at === words.length - 1 && word.length > 1 && !/^\d/.test(word);
      if (!isTyped || this.known.has(stem)) return { stem, word, prefix: mayGoOn && !FaqWords.CODE.test(word) };
      // "hangi" is on its way to "hanging", whose stem is shorter than it.
      const longer = mayGoOn && [...this.stems.keys()].find((each) => each.startsWith(word));
      if (longer) return { stem: this.stems.get(longer).slice(0, word.length), word, prefix: true };
      const meant = this.ordinary.has(word) ? word : this.mended(word);
      return { stem: FaqWords.stem(meant), word: meant, slip: meant !== word };
    });
    return [...new Map(terms.map((term) => [term.stem, term])).values()];
  }

  // Best first. A result is near if it lacks a word that says something. `coded`: it is about a code of the query.
  find(terms) {
    if (!terms.length) return [];
    const stems = terms.map((term) => term.stem);
    const results = this.index.search(stems.join(" "), { boost: FaqWords.FIELDS, prefix: (_, at) => Boolean(terms[at].prefix) });
    const holders = new Map();
    for (const result of results) result.queryTerms.forEach((stem) => holders.set(stem, (holders.get(stem) ?? 0) + 1));
    // A word that no entry has may be an id or a name, and says less than any other.
    const rarity = (stem) => (holders.has(stem) ? Math.log(1 + this.cards.length / holders.get(stem)) : FaqWords.UNKNOWN_WEIGHT);
    const weight = (stem) => rarity(stem) * (this.vague.has(stem) ? FaqWords.VAGUE_WEIGHT : 1);
    const sum = (some, worth) => some.reduce((total, stem) => total + worth(stem), 0);
    const precise = stems.filter((stem) => !this.vague.has(stem));
    const needed = precise.length ? precise : stems;
    const found = results.map(({ id, queryTerms, match, score }) => {
      // A longer word that only starts like the query's counts as in the weakest place.
      const place = (stem) => Math.max(FaqWords.FIELDS.reports, ...(Object.hasOwn(match, stem) ? match[stem] : []).map((field) => FaqWords.FIELDS[field]));
      const fit = sum(queryTerms, (stem) => weight(stem) * place(stem));
      const held = needed.filter((stem) => queryTerms.includes(stem));
      return {
        entry: id,
        fit,
        near: held.length < needed.length,
        coded: queryTerms.some((stem) => FaqWords.CODE.test(stem) && match[stem]?.includes("codes")),
        share: sum(held, weight) / sum(needed, weight),
        score: fit * this.boosts[id] * (score / queryTerms.length) ** FaqWords.BM25_POWER,
      };
    });
    const best = found.reduce((most, each) => Math.max(most, each.fit), 0);
    const share = FaqWords.NEAR_SHARE / Math.max(1, Math.sqrt(needed.length / 4));
    return found
      .filter((each) => !each.near || each.coded || (each.share >= share && each.fit >= FaqWords.NEAR_FIT * best))
      .sort((a, b) => b.score - a.score);
  }
}
