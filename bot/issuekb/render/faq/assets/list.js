// The first page's search box and filters, kept in the URL. Issue text only ever becomes text nodes.
"use strict";
{
  const BATCH = 10;
  const LONGEST_QUERY_IN_URL = 600; // characters; servers refuse long addresses
  const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
  const byId = (id) => document.getElementById(id);
  const form = byId("filters");
  const controls = [...form.elements].filter((control) => control.name);
  const restingCount = byId("count").textContent;
  let cards, search, script;
  let waiting = [];
  let marked = [];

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
    for (const { 0: word, index } of text.matchAll(FaqSearch.WORD)) {
      const folded = word.toLowerCase();
      if (marked.some((term) => (term.length > 2 ? folded.startsWith(term) : folded === term))) {
        parts.push(text.slice(end, index), element("mark", "", word));
        end = index + word.length;
      }
    }
    return [...parts, text.slice(end)];
  };

  // The same elements as list_card in templates/parts.html.
  const drawn = (card) => {
    const link = Object.assign(element("a", "", ...highlighted(card.heading)), { href: card.path });
    const when = [form.elements.repository && card.repository, counted(card.reports, "report"), day(card.latest)];
    const meta = [
      element("span", `badge status ${card.status}`, card.status_label),
      card.has_workaround && element("span", "badge workaround", "Workaround"),
      ...card.resources.slice(0, 2).map((name) => element("code", "", name)),
      element("span", "when", when.filter(Boolean).join(" · ")),
    ];
    return element(
      "li",
      "card",
      element("h3", "", link),
      card.error && element("p", "error", ...highlighted(card.error)),
      card.summary && element("p", "summary", ...highlighted(card.summary)),
      element("p", "meta", ...meta),
    );
  };

  const showMore = () => {
    const batch = waiting.splice(0, BATCH).map(drawn);
    byId("results").append(...batch);
    byId("more").hidden = !waiting.length;
    return batch;
  };

  const chosen = () => Object.fromEntries([...new FormData(form)].filter(([, value]) => value.trim()));

  // The index is loaded on first use, so the first page stays small however large the tracker is.
  const load = () => {
    if (script) return;
    script = Object.assign(document.createElement("script"), { src: "assets/issuekb-data.js" });
    script.onload = () => {
      const { fields } = window.faqData;
      cards = window.faqData.cards.map((row) => Object.fromEntries(fields.map((name, at) => [name, row[at]])));
      search = new FaqSearch(window.faqData);
      update();
    };
    script.onerror = () => {
      script = null;
      byId("count").textContent = "The search could not be loaded. Check the connection and try again.";
    };
    document.head.append(script);
  };

  const update = () => {
    const { q = "", repository, status, resource, workaround } = chosen();
    const active = Boolean(q || repository || status || resource || workaround);
    byId("all").hidden = active;
    byId("found").hidden = byId("clear").hidden = !active;
    byId("count").textContent = active ? "Searching…" : restingCount;
    if (!active) return;
    if (!search) return load();
    const terms = [...new Set(FaqSearch.words(q))];
    const { found, near } = q && !terms.length ? { found: [] } : search.find(q);
    marked = terms.length <= 8 ? terms : [];
    waiting = found
      .map((entry) => cards[entry])
      .filter((card) => !repository || card.repository === repository)
      .filter((card) => !status || card.status === status)
      .filter((card) => !resource || card.resources.includes(resource))
      .filter((card) => !workaround || card.has_workaround);
    const total = counted(waiting.length, near ? "near result" : "result");
    byId("count").textContent = waiting.length ? total : "No known issue matches";
    byId("nothing").hidden = waiting.length > 0;
    byId("results").replaceChildren();
    showMore();
  };

  const changed = () => {
    update();
    const values = chosen();
    if (values.q) values.q = values.q.slice(0, LONGEST_QUERY_IN_URL);
    history.replaceState(null, "", Object.assign(new URL(location), { search: new URLSearchParams(values) }));
  };

  const restore = () => {
    const values = new URLSearchParams(location.search);
    for (const control of controls) {
      const value = values.get(control.name) ?? "";
      if (control.type === "checkbox") control.checked = Boolean(value);
      // A link may name a choice that the site no longer has. It then finds nothing, not everything.
      else if (control.options && ![...control.options].some((option) => option.value === value))
        control.add(new Option(value, value, false, true));
      else control.value = value;
    }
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
  restore();
}
