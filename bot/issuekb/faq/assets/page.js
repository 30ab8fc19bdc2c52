// What every page has: the colour scheme, copy buttons and the "/" shortcut.
// It runs before the page is drawn, so that a chosen scheme never flashes.
"use strict";

// A browser may refuse storage. Whatever it would keep then lasts for this page only.
const withStorage = (name, use) => {
  try {
    return use(window[name]);
  } catch {
    return null;
  }
};

// What this tab keeps of a list beyond its address: how far it was opened and scrolled, and where the focus was.
class FaqPlace {
  static site = new URL("..", document.currentScript.src).href;

  static put(name, value) {
    return withStorage("sessionStorage", (storage) => storage.setItem(`issuekb ${FaqPlace.site} ${name}`, JSON.stringify(value)));
  }

  static get(name) {
    return withStorage("sessionStorage", (storage) => JSON.parse(storage.getItem(`issuekb ${FaqPlace.site} ${name}`)));
  }

  static take(name) {
    const value = FaqPlace.get(name);
    FaqPlace.put(name, null);
    return value;
  }

  static remember(place) {
    FaqPlace.put(`place ${location.href}`, place);
    FaqPlace.put("last list", location.href);
  }

  // A list that is opened afresh starts at its top.
  static recall() {
    const byBreadcrumb = FaqPlace.take("returning");
    const isReturn = byBreadcrumb || performance.getEntriesByType("navigation")[0]?.type !== "navigate";
    return isReturn ? FaqPlace.get(`place ${location.href}`) : null;
  }

  static takeQuery() {
    return FaqPlace.take("query");
  }
}

{
  const root = document.documentElement;
  root.classList.add("scripted");

  root.dataset.theme = withStorage("localStorage", (storage) => storage.getItem("issuekb-theme")) ?? "";

  const switchTheme = () => {
    const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.theme = (root.dataset.theme || preferred) === "dark" ? "light" : "dark";
    withStorage("localStorage", (storage) => storage.setItem("issuekb-theme", root.dataset.theme));
  };

  const copy = async (text) => {
    try {
      await navigator.clipboard.writeText(text);
      return true;
    } catch {
      // A site on plain http has no Clipboard API.
      const fill = (event) => {
        event.clipboardData.setData("text/plain", text);
        event.preventDefault();
      };
      document.addEventListener("copy", fill);
      const copied = document.execCommand("copy");
      document.removeEventListener("copy", fill);
      return copied;
    }
  };

  const copiesOnClick = (button, label, text) => {
    const resting = label.textContent;
    button.addEventListener("click", async () => {
      label.textContent = (await copy(text)) ? "Copied" : "Could not copy";
      setTimeout(() => (label.textContent = resting), 1500);
    });
  };

  const PROMPTS = [
    /^\s*(?:\([\w.-]+\) )?[$%❯λ] /, // $ make, (venv) $ make
    /^\s*(?:\([\w.-]+\) )?\[?[\w.-]+@[\w.-]+(?:[: ][^$#%]{0,100})?[$#%] /, // ann@box:~/src$ make, [ann@box src]$ make
    /^\s*~\S* ?[$%❯] /, // ~/src $ make
    /^\s*➜ {2}\S+ (?:git:\(\S+\) (?:✗ )?)?/, // ➜  src git:(main) make
    /^\s*(?:PS(?: [^>]{1,200})?|[A-Z]:\\[^>]{0,200})> ?/, // PS C:\src> make, C:\src>make
    /^\s*>>> /, // Python
  ];

  // Of a terminal session, only the commands. Any other code is kept whole.
  const runnable = (code) => {
    const lines = code.replace(/\n$/, "").split("\n");
    // "> " also continues a command and starts lines of output, so it is a prompt only on the first line.
    const prompts = /^\s*> /.test(lines[0]) ? [...PROMPTS, /^\s*> /] : PROMPTS;
    const commands = [];
    let endOfDocument;
    let goesOn = false;
    for (const line of lines) {
      const prompt = prompts.find((each) => each.test(line));
      if (goesOn) commands[commands.length - 1] += `\n${line.replace(/^> /, "")}`;
      else if (prompt) commands.push(line.replace(prompt, ""));
      else continue;
      const command = commands.at(-1);
      const last = command.split("\n").at(-1);
      endOfDocument = last.trim() === endOfDocument ? null : (endOfDocument ?? last.match(/(?<!<)<<-? ?["']?(\w+)/)?.[1]);
      const unquoted = command.replace(/\\.|"(?:[^"\\]|\\.)*"|'[^']*'|(?<!\S)#.*/g, "");
      const inQuotes = !command.includes("<<") && /(?:^|[\s=])["']/.test(unquoted);
      goesOn = Boolean(endOfDocument) || inQuotes || /(?:(?<!\w)\\|&&|\|)$/.test(last);
    }
    return (commands.length ? commands : lines).join("\n");
  };

  const addCopyButton = (pre) => {
    const block = Object.assign(document.createElement("div"), { className: "code" });
    const button = document.createElement("button");
    Object.assign(button, { type: "button", className: "copy", textContent: "Copy", ariaLive: "polite" });
    // Without the last line break, a pasted command waits for Enter.
    copiesOnClick(button, button, pre.matches(".error") ? pre.textContent : runnable(pre.textContent));
    pre.replaceWith(block);
    block.append(pre, button);
  };

  document.addEventListener("DOMContentLoaded", () => {
    document.getElementById("theme")?.addEventListener("click", switchTheme);
    // With "#content" in the address, coming back would scroll there and not to the reader's place.
    document.querySelector(".skip")?.addEventListener("click", (event) => {
      event.preventDefault();
      document.getElementById("content").scrollIntoView();
      document.getElementById("content").focus({ preventScroll: true });
    });
    // A report's commands are how the problem came about, and nothing to run.
    document.querySelectorAll("pre:not(.problem pre)").forEach(addCopyButton);
    const crumb = document.querySelector(".crumbs a");
    if (crumb) {
      crumb.href = FaqPlace.get("last list") ?? crumb.href;
      crumb.addEventListener("click", () => FaqPlace.put("returning", true));
    }
    // A paste may hold secrets, so it does not travel to the list in the address.
    document.querySelector(".bar form")?.addEventListener("submit", (event) => {
      const query = document.getElementById("q").value;
      FaqPlace.put("query", query);
      if (FaqPlace.get("query") !== query) return;
      event.preventDefault();
      location.href = event.target.action;
    });
    const link = document.getElementById("copy-link");
    if (link) copiesOnClick(link, link.querySelector("span"), location.href.split(/[?#]/)[0]);
  });

  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && !event.ctrlKey && !event.metaKey && !event.target.matches("input, select")) {
      event.preventDefault();
      document.getElementById("q")?.focus();
    }
  });
}
