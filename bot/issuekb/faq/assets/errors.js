// Finds a known error inside pasted text, by its words alone, so other ids and names make no difference.
"use strict";

class FaqErrors {
  static WORD = /[\p{L}\p{N}]+|(?<!\S)[[\]{}](?!\S)/gu;
  // The share of a known error, by the rarity of its words, that a paste must hold to be near it.
  static NEAR_SHARE = 0.7;
  // The shares of an error's neighbouring words that must be neighbours in the paste.
  static NEAR_ORDER = 0.5;
  static SAME_ORDER = 0.75;
  // Ids interrupt an error's words, so neighbours may stand this far apart.
  static REACH = 4;

  static words(text) {
    return text.replace(/\x1b\[[\d;]*m/g, "").toLowerCase().match(FaqErrors.WORD) ?? [];
  }

  // What each error calls unknown: "resource.TYPE", "data.TYPE.NAME", or "argument.NAME" where no type is given.
  static rejections(text) {
    return text.replace(/(?:\x1b\[[\d;]*m|[│\s])+/g, " ").replaceAll('\\"', '"').split("Error: ").flatMap((error) => {
      const [, kind, type] = error.match(/does not support (resource|data) (?:type|source) "(\w+)"/) ?? [];
      const [, name] = error.match(/(?:argument named|Blocks of type) "(\w+)"/) ?? [];
      const block = error.match(/ in (resource|data|module) "([\w-]+)"/)?.slice(1) ?? ["argument"];
      return type ? `${kind}.${type}` : name ? [...block, name].join(".") : [];
    });
  }

  constructor(errorsOfEntries) {
    this.errors = errorsOfEntries.flatMap((errors, entry) =>
      errors.map(([words, attribute, resource, generic]) => {
        return { entry, words: words.split(" "), attribute: FaqErrors.words(attribute), resource, generic };
      }),
    );
    const holders = new Map();
    for (const { words, attribute } of this.errors)
      new Set([...words, ...attribute]).forEach((word) => holders.set(word, (holders.get(word) ?? 0) + 1));
    this.weights = new Map([...holders].map(([word, count]) => [word, Math.log(1 + this.errors.length / count)]));
    this.providers = new Set(this.errors.filter((each) => each.resource).map((each) => each.resource.split("_")[0]));
  }

  // The types of resource that a text names, such as the first part of "aws_instance.web".
  resourcesIn(text) {
    const names = text.match(/(?<![\w-])[a-z]+(?:_[a-z0-9]+)+(?![\w-])/g) ?? [];
    return [...new Set(names.filter((name) => this.providers.has(name.split("_")[0])))];
  }

  // The errors that the words hold, the same ones before the near ones.
  find(typed, resources) {
    const known = typed.filter((word) => this.weights.has(word));
    const present = new Set(known);
    const pairs = new Set();
    known.forEach((first, at) => known.slice(at + 1, at + 1 + FaqErrors.REACH).forEach((next) => pairs.add(`${first} ${next}`)));
    const found = [];
    for (const error of this.errors) {
      const { words, attribute, resource } = error;
      const weigh = (some) => some.reduce((total, word) => total + this.weights.get(word), 0);
      const held = words.filter((word) => present.has(word));
      const share = weigh(held) / weigh(words);
      if (share < FaqErrors.NEAR_SHARE) continue;
      const follows = (at) => pairs.has(`${words[at - 1]} ${words[at]}`);
      const order = words.filter((_, at) => at === 0 || follows(at)).length / words.length;
      if (order <= FaqErrors.NEAR_ORDER) continue;
      // A log may name the attribute elsewhere too, so it must stand where the error has it.
      const inPlace = (word) => {
        const at = words.lastIndexOf(word);
        return at < 0 ? present.has(word) : follows(at) || follows(at + 1);
      };
      const same =
        held.length === words.length &&
        order >= FaqErrors.SAME_ORDER &&
        !error.generic &&
        attribute.every(inPlace) &&
        (!resource || !resources.length || resources.includes(resource));
      found.push({ entry: error.entry, words, near: !same, score: weigh(held) * share ** 4 * order });
    }
    return found.sort((a, b) => a.near - b.near || b.score - a.score);
  }
}
