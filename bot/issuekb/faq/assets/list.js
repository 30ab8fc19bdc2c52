// A list's search box and filters, kept in the URL. Issue text only ever becomes text nodes.
"use strict";
{
  const BATCH = 10;
  const SCRIPTS = ["minisearch", "porter2", "words", "errors", "search", "data"];
  const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
  const byId = (id) => document.getElementById(id);
  const form = byId("filters");
  const controls = [...form.elements].filter((control) => control.name);
  const restingCount = byId("count").textContent;
  let search, loading;
  let waiting = [];
  let marked = [];
  // Where the reader was, until the list is long enough to go back there.
  let place = FaqPlace.recall();

  const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
  const day = (date) => `${Number(date.slice(8))} ${MONTHS[date.slice(5, 7) - 1]} ${date.slice(0, 4)}`;

  const element = (tag, className, ...children) => {
    const made = Object.assign(document.createElement(tag), { className });
    made.append(...children.filter(Boolean));
    return made;
  };

  const highlighted = (text) => {
    const parts = [];
    let end = 0;
    for (const { 0: word, index } of text.matchAll(FaqWords.WORD)) {
      const stem = FaqWords.stem(word.toLowerCase());
      if (marked.some((term) => (term.prefix ? stem.startsWith(term.stem) : stem === term.stem))) {
        parts.push(text.slice(end, index), element("mark", "", word));
        end = index + word.length;
      }
    }
    return [...parts, text.slice(end)];
  };

  // The same elements as list_card in templates/parts.html.
  const drawn = ({ card, near }) => {
    const link = Object.assign(element("a", "", ...highlighted(card.heading)), { href: card.path });
    const when = [card.is_link && new URL(card.path).host, form.elements.repository && card.repository, card.tally, card.latest && day(card.latest)];
    const meta = [
      near && element("span", "badge doubt", "Near match: may be another problem"),
      card.status_label && element("span", `badge status ${card.status}`, card.status_label),
      card.kind && element("span", "badge workaround", card.kind),
      ...card.resources.slice(0, 2).map((name) => element("code", "", name)),
      element("span", "when", when.filter(Boolean).join(" · ")),
    ];
    return element(
      "li",
      near ? "card near" : "card",
      element("h3", card.is_link ? "leaves" : "", link),
      card.error && element("p", "error", ...highlighted(card.error)),
      card.caution && element("p", "caution", `Caution. ${card.caution}`),
      card.summary && element("p", "summary", ...highlighted(card.summary)),
      element("p", "meta", ...meta),
    );
  };

  const showMore = (count = BATCH) => {
    const batch = waiting.splice(0, count).map(drawn);
    byId("results").append(...batch);
    byId("more").hidden = !waiting.length;
    return batch;
  };

  const chosen = () => Object.fromEntries([...new FormData(form)].filter(([, value]) => value.trim()));

  const script = (name) =>
    new Promise((onload, onerror) => {
      const src = `assets/issuekb-${name}.js`;
      document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
    });

  // The search is loaded on first use, so the first page stays small however large the tracker is.
  const missing = new Set(SCRIPTS);
  const load = async () => {
    if (loading) return;
    loading = true;
    await Promise.allSettled([...missing].map((name) => script(name).then(() => missing.delete(name))));
    if (missing.size) {
      loading = false;
      byId("count").textContent = "The search could not be loaded. Check the connection and try again.";
      return;
    }
    search = new FaqSearch(window.faqData);
    // Redrawing a list that is not filtered would take the focus away from it.
    if (!byId("found").hidden) update();
  };

  const keepInAddress = (values) => {
    const kept = new URLSearchParams(Object.entries(values).filter(([, value]) => value));
    history.replaceState(null, "", Object.assign(new URL(location), { search: kept, hash: "" }));
  };

  const goBackToPlace = () => {
    links()[place?.focus]?.focus({ preventScroll: true });
    if (place) scrollTo(0, place.scroll);
    place = null;
  };

  // The address holds a paste's essence. Taking the essence of that again could find something else.
  let shared;
  const update = () => {
    const { q = "", repository, status, resource, workaround } = chosen();
    const active = Boolean(q || repository || status || resource || workaround);
    byId("all").hidden = active;
    byId("found").hidden = byId("clear").hidden = !active;
    byId("count").textContent = active ? "Searching…" : restingCount;
    if (active && !search) return load();
    const essence = q === shared ? { q, pasted: "yes" } : q ? search.essence(q) : {};
    const found = q ? search.find(essence) : { results: search?.cards.filter((card) => !card.is_link).map((card) => ({ card })), terms: [] };
    if (active) show(found, { repository, status, resource, workaround });
    goBackToPlace();
    keepInAddress({ ...chosen(), ...essence });
  };

  const show = (found, { repository, status, resource, workaround }) => {
    marked = found.terms;
    waiting = found.results
      .filter(({ card }) => !repository || card.repository === repository)
      .filter(({ card }) => !status || card.status === status)
      .filter(({ card }) => !resource || card.resources.includes(resource))
      .filter(({ card }) => !workaround || card.has_workaround);
    const respelt = marked.some((term) => term.slip) ? ` for “${marked.map((term) => term.word).join(" ")}”` : "";
    const total = counted(waiting.length, waiting.every((each) => each.near) ? "near result" : "result") + respelt;
    byId("count").textContent = waiting.length ? total : "No known issue matches";
    byId("nothing").hidden = waiting.length > 0;
    byId("results").replaceChildren();
    showMore(Math.max(BATCH, place?.shown ?? 0));
  };

  const changed = () => {
    place = null;
    update();
  };

  const restore = () => {
    const values = new URLSearchParams(location.search);
    for (const control of controls) {
      const value = values.get(control.name) ?? "";
      if (control.type === "checkbox") control.checked = /^(?:yes|true|on|1)$/i.test(value);
      // A link may name a choice that the site no longer has. It then finds nothing, not everything.
      else if (control.options && ![...control.options].some((option) => option.value === value))
        control.add(new Option(value, value, false, true));
      else control.value = value;
    }
    if (values.has("pasted")) shared = byId("q").value || undefined;
    byId("q").value = FaqPlace.takeQuery() ?? byId("q").value;
    update();
  };

  const links = () => [...document.querySelectorAll("#content > :not([hidden]) .card a")];
  const moveWithArrows = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const stops = [byId("q"), ...links()];
    const at = stops.indexOf(event.target);
    if (step && at >= 0 && stops[at + step]) {
      event.preventDefault();
      stops[at + step].focus();
    }
  };

  controls.forEach((control) => control.addEventListener("input", changed));
  controls.forEach((control) => control.addEventListener("focus", load));
  document.addEventListener("keydown", moveWithArrows);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    links()[0]?.focus();
  });
  byId("more").addEventListener("click", () => showMore()[0].querySelector("a").focus());
  byId("clear").addEventListener("click", () => {
    form.reset();
    changed();
    byId("q").focus();
  });
  addEventListener("pagehide", () =>
    FaqPlace.remember({ shown: byId("results").childElementCount, scroll: scrollY, focus: links().indexOf(document.activeElement) }),
  );
  restore();
}
