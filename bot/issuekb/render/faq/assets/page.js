// What every page has: the colour scheme, copy buttons and the "/" shortcut.
// It runs before the page is drawn, so that a chosen scheme never flashes.
"use strict";
{
  const root = document.documentElement;
  root.classList.add("scripted");

  // A browser may refuse storage. The choice then lasts for this page only.
  const withStorage = (use) => {
    try {
      return use(localStorage);
    } catch {
      return null;
    }
  };
  root.dataset.theme = withStorage((storage) => storage.getItem("issuekb-theme")) ?? "";

  const switchTheme = () => {
    const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.theme = (root.dataset.theme || preferred) === "dark" ? "light" : "dark";
    withStorage((storage) => storage.setItem("issuekb-theme", root.dataset.theme));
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

  const addCopyButton = (pre) => {
    const block = Object.assign(document.createElement("div"), { className: "code" });
    const button = document.createElement("button");
    Object.assign(button, { type: "button", className: "copy", textContent: "Copy", ariaLive: "polite" });
    // Without the last line break, a pasted command waits for Enter.
    copiesOnClick(button, button, pre.textContent.replace(/\n$/, ""));
    pre.replaceWith(block);
    block.append(pre, button);
  };

  document.addEventListener("DOMContentLoaded", () => {
    document.getElementById("theme").addEventListener("click", switchTheme);
    document.querySelectorAll("pre").forEach(addCopyButton);
    const link = document.getElementById("copy-link");
    if (link) copiesOnClick(link, link.querySelector("span"), location.href.split(/[?#]/)[0]);
  });

  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && !event.ctrlKey && !event.metaKey && !event.target.matches("input, select")) {
      event.preventDefault();
      document.getElementById("q").focus();
    }
  });
}
