"use strict";
const LEAD = 0.04, TAIL = 0.06; // seconds around a word, so that its edges are heard
let stopping;

function play(inside, start, end) {
  const audio = inside.closest(".report").querySelector("audio");
  if (!audio) return;
  clearInterval(stopping);
  document.querySelectorAll("audio").forEach((other) => other.pause());
  audio.currentTime = Math.max(start - LEAD, 0);
  audio.play().catch(() => {}); // another click may cut it short
  // The timeupdate event comes only four times a second, which is longer than some words.
  stopping = setInterval(() => {
    if (audio.currentTime >= end + TAIL) audio.pause();
    if (audio.paused) clearInterval(stopping);
  }, 10);
}

function sortBy(heading) {
  const body = heading.closest("table").tBodies[0];
  const sign = heading.ariaSort === "ascending" ? -1 : 1;
  const names = new Intl.Collator(undefined, { numeric: true });
  const compare = (a, b) => {
    const [first, second] = [a.dataset.value, b.dataset.value];
    if (first === undefined) return sign * names.compare(a.textContent, b.textContent);
    return !first - !second || sign * (first - second); // those with no number go last
  };
  const at = heading.cellIndex;
  body.append(...[...body.rows].sort((a, b) => compare(a.cells[at], b.cells[at])));
  for (const other of heading.parentNode.cells) other.ariaSort = null;
  heading.ariaSort = sign > 0 ? "ascending" : "descending";
}

document.addEventListener("click", ({ target, clientX }) => {
  const word = target.closest("[data-start]"), strip = target.closest("[data-from]");
  if (word) play(word, +word.dataset.start, +word.dataset.end);
  if (strip) {
    const box = strip.getBoundingClientRect();
    const start = +strip.dataset.from + (strip.dataset.seconds * (clientX - box.left)) / box.width;
    play(strip, start, start + 3);
  }
  if (target.closest(".sortable th")) sortBy(target.closest("th"));
});
