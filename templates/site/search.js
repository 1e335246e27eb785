// Finds the entries that hold every word. Each index is a script that calls addToSearch.
"use strict";

const MOST_SHOWN = 50;
const entries = [];
const fold = (text) => text.toLowerCase().replace(/[‘’]/g, "'");

function addToSearch(rows) {
  for (const [link, title, text] of rows) {
    entries.push({ link, title, text, inTitle: fold(title), inText: fold(text) });
  }
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function excerpt({ text, inText }, words) {
  const word = words.find((each) => inText.includes(each));
  if (!word) return [text.slice(0, 160)];
  const start = inText.indexOf(word);
  const end = start + word.length;
  return [
    (start > 60 ? "…" : "") + text.slice(Math.max(0, start - 60), start),
    element("mark", {}, text.slice(start, end)),
    text.slice(end, end + 100) + (end + 100 < text.length ? "…" : ""),
  ];
}

function search(query) {
  const words = fold(query).split(/\s+/).filter(Boolean);
  const holds = (entry) => words.every((w) => entry.inTitle.includes(w) || entry.inText.includes(w));
  const merit = (entry) => words.filter((word) => entry.inTitle.includes(word)).length;
  const found = words.length ? entries.filter(holds).sort((a, b) => merit(b) - merit(a)) : [];
  const shown = found.length > MOST_SHOWN ? `. Here are the first ${MOST_SHOWN}.` : ".";
  document.getElementById("count").textContent = words.length ? `${found.length} found${shown}` : "";
  document.getElementById("found").replaceChildren(
    ...found.slice(0, MOST_SHOWN).map((entry) => {
      const link = element("a", { href: entry.link }, entry.title);
      const text = element("small", {}, ...excerpt(entry, words));
      return element("li", {}, element("span", { className: "grow" }, link, text));
    }),
  );
}

document.addEventListener("DOMContentLoaded", () => {
  const box = document.getElementById("words");
  box.value ||= new URLSearchParams(location.search).get("q") ?? "";
  box.addEventListener("input", () => search(box.value));
  search(box.value);
});
