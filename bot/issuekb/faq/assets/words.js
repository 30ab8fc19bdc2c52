// Finds entries by their words, with MiniSearch. This file decides what counts as the same word.
"use strict";

class FaqWords {
  static STOP_WORDS = new Set(
    `a an and any are as at be been but by can cannot could did do does doesn don for from get has have how i if in
    into is isn it its me my no not of on or s so t that the their then there this to too was way we were what when
    where which while why will with won would you your`.split(/\s+/),
  );
  static FIELD_BOOSTS = { heading: 3, titles: 2, reports: 0.7, answer: 1 };
  // An answer comes before a bare thread, and what is current before what was fixed years ago.
  static POINTER_BOOST = 0.6;
  static HISTORY_BOOST = 0.9;
  // The share of a query, by the rarity of its words, that a near result must hold. Less of a long query.
  static NEAR_SHARE = 0.5;
  static UNKNOWN_WEIGHT = 0.7;
  // A word of this many letters may have one slip, or two: swapping two letters counts as two.
  static ONE_SLIP = 4;
  static TWO_SLIPS = 7;

  // Letters and digits apart, so that "utf16" and "UTF-16" are alike.
  static split(text) {
    return text.toLowerCase().match(/\p{L}+|\p{N}+/gu) ?? [];
  }

  static stem(word) {
    const american = word.replace(/(?<=...)our/, "or").replace(/(?<=...[iy])s(?=e|ing|ation)/, "z");
    const bare = american.replace(/(?<=...)(?:ings?|ies|ied|ed|es|e|y|(?<!s)s)$/, "");
    return bare.replace(/(?<=..)(\p{L})\1$/u, "$1");
  }

  constructor(cards, texts) {
    Object.assign(this, { cards, stems: new Map(), spellings: new Map() });
    this.index = new MiniSearch({
      fields: Object.keys(FaqWords.FIELD_BOOSTS),
      tokenize: (text) => [...FaqWords.split(text), ...FaqWords.compounds(text)],
      processTerm: (word) => this.learn(word),
      // Queries arrive as stems.
      searchOptions: { tokenize: (text) => text.split(" "), processTerm: (term) => term },
    });
    this.index.addAll(texts.map(([titles, reports, answer], id) => ({ id, heading: cards[id].heading, titles, reports, answer })));
  }

  // "multi-line" is also "multiline".
  static compounds(text) {
    return (text.toLowerCase().match(/(?<!\p{L})\p{L}+-\p{L}+/gu) ?? []).map((pair) => pair.replace("-", ""));
  }

  learn(word) {
    if (FaqWords.STOP_WORDS.has(word)) return null;
    if (!this.stems.has(word)) this.stems.set(word, FaqWords.stem(word));
    const stem = this.stems.get(word);
    if (!this.spellings.has(stem)) this.spellings.set(stem, word);
    return stem;
  }

  // Whether the site itself has this word.
  knows(word) {
    return FaqWords.split(word).every((part) => this.stems.has(part) || FaqWords.STOP_WORDS.has(part));
  }

  // The most common of the nearest words, for one that no entry has.
  corrected(term) {
    const slips = term.length >= FaqWords.TWO_SLIPS ? [1, 2] : term.length >= FaqWords.ONE_SLIP ? [1] : [];
    for (const fuzzy of /^\d/.test(term) ? [] : slips) {
      const counts = new Map();
      for (const found of this.index.search(term, { fuzzy }).flatMap((result) => result.terms))
        counts.set(found, (counts.get(found) ?? 0) + 1);
      if (counts.size) return [...counts].sort((a, b) => b[1] - a[1])[0][0];
    }
    return term;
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
      const isKnown = this.spellings.has(stem);
      const mayGoOn = isTyped && at === words.length - 1 && word.length > 1 && !/^\d/.test(word);
      // "hangi" is on its way to "hanging", whose stem is shorter than it.
      const longer = mayGoOn && !isKnown && [...this.stems.keys()].find((each) => each.startsWith(word));
      if (longer) return { stem: this.stems.get(longer).slice(0, word.length), prefix: true, word };
      const meant = isTyped && !isKnown ? this.corrected(stem) : stem;
      return { stem: meant, prefix: mayGoOn, word: meant === stem ? word : this.spellings.get(meant), slip: meant !== stem };
    });
    return [...new Map(terms.map((term) => [term.stem, term])).values()];
  }

  // Best first. A result is near unless it holds every term.
  find(terms) {
    if (!terms.length) return [];
    const boostDocument = (id) =>
      this.cards[id].is_pointer ? FaqWords.POINTER_BOOST : this.cards[id].is_history ? FaqWords.HISTORY_BOOST : 1;
    const results = this.index.search(terms.map((term) => term.stem).join(" "), {
      boost: FaqWords.FIELD_BOOSTS,
      boostDocument,
      prefix: (_, at) => terms[at].prefix,
    });
    const holders = new Map(terms.map((term) => [term.stem, 0]));
    for (const result of results) result.queryTerms.forEach((term) => holders.set(term, holders.get(term) + 1));
    const sum = (some) => some.reduce((total, term) => total + Math.log(1 + this.cards.length / holders.get(term)), 0);
    const known = [...holders.keys()].filter((term) => holders.get(term));
    // A word that no entry has may be an id or a name, and says less than any other.
    const whole = sum(known) + FaqWords.UNKNOWN_WEIGHT * (holders.size - known.length);
    return results
      .map(({ id, queryTerms }) => ({ entry: id, near: queryTerms.length < terms.length, share: sum(queryTerms) / whole }))
      .filter((each) => each.share >= FaqWords.NEAR_SHARE / Math.max(1, Math.sqrt(terms.length / 4)));
  }
}
