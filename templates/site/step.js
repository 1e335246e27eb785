// Steps through a game with the arrow keys, and keeps the map's zoom from one turn to the next.
"use strict";

const STEPS = { ArrowLeft: "prev", ArrowRight: "next" };

document.addEventListener("keydown", (event) => {
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  // In the map and its zoom, and in a wide table, the arrows already have a job.
  if (modified || !(event.key in STEPS) || event.target.closest(".map, .scroll")) return;
  document.querySelector(`a[rel=${STEPS[event.key]}]`)?.click();
});

function carryZoom(zoom) {
  zoom.checked = true;
  for (const link of document.querySelectorAll(".stepper a")) link.search = `zoom=${zoom.id}`;
}

for (const zoom of document.querySelectorAll("input[name=zoom]")) {
  if (location.search === `?zoom=${zoom.id}`) carryZoom(zoom);
  zoom.addEventListener("change", () => carryZoom(zoom));
  // After a click, but not after Tab, the arrows should go back to stepping.
  zoom.labels[0].addEventListener("click", () => setTimeout(() => zoom.blur()));
}
