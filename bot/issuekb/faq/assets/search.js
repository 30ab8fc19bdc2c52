// Answers a query from words.js and errors.js. search_data.py writes what they search.
"use strict";

class FaqSearch {
  // Anything longer was pasted.
  static TYPED_WORDS = 12;
  static TYPED_CHARACTERS = 120;
  // How many words of a paste are kept for each error, and of how many errors. Servers refuse long addresses.
  static ERROR_WORDS = 48;
  static MOST_ERRORS = 2;
  static MOST_RESOURCES = 3;
  static MOST_REMOVALS = 20;
  static LONGEST_PASTE = 500_000;
  static ERROR_OPENS = /^(?:error|fatal|panic|panicked|\w*exception|\w+error)$/;
  static FAILURE = /^(?:failed|cannot|unable|denied|invalid)$/;
  // An assignment, a path, an address, or a long run with digits in it.
  static MAY_BE_PRIVATE = /[=@/\\]|:\S|(?=\S*\d)(?=\S*\p{L})\S{10}|\d{7}|\d\.\d+\.\d+\.\d|\S{30}/u;
  static SECRET = /[a-z]{0,40}(?:pass(?:word|wd|phrase)?|secret|token|key|authorization)["']?\s?[=:]\s?(?:bearer |basic )?(?:"[^"]{0,200}"|\S+)|\bbearer \S+/gi;
  // "#12", "12", "owner/repo#12", or the issue's address.
  static ISSUE = /^(?:(?:https?:\/\/[\w.:-]+\/)?(?<repository>[\w.-]+\/[\w.-]+)(?:#|\/issues\/)|#)?(?<number>\d{1,9})(?:#[\w-]+)?$/;

  constructor(data) {
    this.cards = data.cards.map((row) => Object.fromEntries(data.fields.map((name, at) => [name, row[at]])));
    Object.assign(this, { numbers: data.numbers, issues: data.issues, rejections: data.rejections });
    this.words = new FaqWords(this.cards, data);
    this.errors = new FaqErrors(data.errors);
  }

  // The entry of each issue that the query names or, for one with no entry, its own page.
  named(query) {
    const { repository: name, number } = query.trim().match(FaqSearch.ISSUE)?.groups ?? {};
    const repositories = new Set([...Object.keys(this.issues), ...this.cards.map((card) => card.repository)]);
    return [...repositories].flatMap((repository) => {
      if (!number || (name && name.toLowerCase() !== repository.toLowerCase())) return [];
      const card = this.cards.find((each, at) => each.repository === repository && this.numbers[at].includes(Number(number)));
      if (card || !this.issues[repository]?.includes(Number(number))) return card ?? [];
      // The same as page_path in cards.py.
      const path = `problems/${repository.toLowerCase().replace("/", "~")}~${Number(number)}.html`;
      return { path, repository, heading: `#${Number(number)}`, summary: "Not among the known issues. Its page leads to its thread.", resources: [] };
    });
  }

  // The lines of upgrade guides that remove these names. Without a type, a name may be any resource's.
  removals(names) {
    return [...new Set(names)].flatMap((name) => {
      const near = name.startsWith("argument.");
      const fits = (each) => each === name || (near && each.endsWith(name.slice(name.indexOf("."))));
      return this.rejections.flatMap((each, entry) => (fits(each) ? { entry, near } : []));
    });
  }

  // An error's code, as in "InvalidApiKey: The key is malformed", only looks like the name of one.
  static withoutSecret(found) {
    return /^(?:[A-Z][a-z]+){2,}: [A-Z]?[a-z]+$/.test(found) ? found : " ";
  }

  static isShort(text) {
    return text.length <= FaqSearch.TYPED_CHARACTERS && text.trim().split(/\s+/).length <= FaqSearch.TYPED_WORDS;
  }

  // What the address keeps and what is searched, so that a link finds what the paste found. Of a paste, that is
  // its error, in only the words that the site itself has: no id or secret is among those.
  essence(query) {
    if (this.named(query).length) return { q: query.trim() };
    const rejected = new Set(FaqErrors.rejections(query.slice(-FaqSearch.LONGEST_PASTE)));
    const removed = [...rejected].filter((name) => this.removals([name]).length).slice(0, FaqSearch.MOST_REMOVALS);
    const isShort = FaqSearch.isShort(query) && !removed.length;
    if (isShort && !FaqSearch.MAY_BE_PRIVATE.test(query) && query.search(FaqSearch.SECRET) < 0) return { q: query.trim() };
    const text = query.slice(-FaqSearch.LONGEST_PASTE).replace(FaqSearch.SECRET, FaqSearch.withoutSecret);
    const isPublic = (word) => this.errors.weights.has(word) || (!/^\d{3}/.test(word) && /\P{P}/u.test(word) && this.words.knows(word));
    const words = FaqErrors.words(text).filter(isPublic);
    const resources = this.errors.resourcesIn(text);
    const isBrief = words.length <= FaqSearch.ERROR_WORDS;
    const spans = isBrief ? [[0, words.length]] : this.spans(words, resources);
    const kept = words.filter((_, at) => spans.some(([start, end]) => start <= at && at < end));
    if (isShort && kept.length === FaqErrors.words(query).length) return { q: query.trim() };
    // A plan names many resources before the one that failed.
    const own = resources.filter((name) => kept.join("_").includes(name));
    const named = (own.length ? own : resources).slice(-FaqSearch.MOST_RESOURCES);
    return { q: [...kept, ...named, ...removed].join(" "), pasted: "yes" };
  }

  // Where the known errors are or, failing that, what looks like one.
  spans(words, resources) {
    const found = this.errors.find(words, resources);
    const alike = found.filter((each) => !each.near || each === found[0]);
    const errors = [...new Map(alike.map((each) => [each.words.join(" "), each.words])).values()];
    if (errors.length) return errors.slice(0, FaqSearch.MOST_ERRORS).map((error) => this.densest(words, new Set(error)));
    const marks = [FaqWords.CODE, FaqSearch.ERROR_OPENS, FaqSearch.FAILURE].map((mark) => words.findLastIndex((word) => mark.test(word)));
    const start = marks.find((at) => at >= 0) ?? Math.max(0, words.length - FaqSearch.ERROR_WORDS);
    return [[start, start + FaqSearch.ERROR_WORDS]];
  }

  // The shortest stretch that holds the most of an error's words.
  densest(words, error) {
    let best = { held: 0, span: [0, 0] };
    const lastSeen = new Map();
    words.forEach((word, at) => {
      if (!error.has(word)) return;
      lastSeen.set(word, at);
      const places = [...lastSeen.values()].filter((place) => place > at - 2 * FaqSearch.ERROR_WORDS);
      const span = [Math.min(...places), at + 1];
      const isTighter = places.length === best.held && span[1] - span[0] < best.span[1] - best.span[0];
      if (places.length > best.held || isTighter) best = { held: places.length, span };
    });
    // What follows may be the attribute or the cause that sets this paste apart.
    return [Math.max(0, best.span[0] - FaqErrors.REACH), best.span[1] + 2 * FaqErrors.REACH];
  }

  // Takes an essence. Returns cards, best first, each with whether it only comes near, and the terms that were searched.
  find({ q: query, pasted }) {
    const named = pasted ? [] : this.named(query).map((card) => ({ card, near: false }));
    // A bare number may also be a status or a code.
    if (!pasted && FaqSearch.ISSUE.test(query) && /\D/.test(query)) return { results: named, terms: [] };
    const terms = this.words.terms(query, !pasted);
    const byError = this.errors.find(FaqErrors.words(query), this.errors.resourcesIn(query));
    const doubted = new Set(byError.filter((each) => each.near && /\berror:/i.test(query)).map((each) => each.entry));
    // A report may hold every word of a pasted error and still be about another. A code names its message.
    const isNear = (each) => !each.coded && (each.near || Boolean(pasted) || doubted.has(each.entry));
    const byWords = this.words.find(terms).map((each) => ({ ...each, near: isNear(each) }));
    const same = [...byError.filter((each) => !each.near), ...byWords.filter((each) => each.coded)];
    const sure = byWords.filter((each) => !each.near);
    // Among typed words, an entry with most of them in its heading beats one that has them all somewhere.
    const order = same.length ? [...same, ...sure] : sure.length ? byWords : [...byError, ...byWords];
    const seen = new Set(named.map((each) => each.card));
    const removed = this.removals(query.match(/(?<!\S)(?:resource|data|argument)\.[\w.]+/g) ?? []);
    // Another line with some of a paste's words is about another name.
    const results = [...removed, ...order.filter(({ entry }) => !(pasted && this.rejections[entry]))]
      .map(({ entry, near }) => ({ card: this.cards[entry], near }))
      .filter(({ card }) => !seen.has(card) && seen.add(card));
    const isListed = named.some((each) => each.card.status);
    return { results: isListed ? [...named, ...results] : [...results, ...named], terms: pasted ? [] : terms };
  }
}
