"use strict";

// A link to a closed row opens it.
function openTarget(hash) {
  const target = document.getElementById(hash.slice(1));
  if (target instanceof HTMLDetailsElement) {
    target.open = true;
  }
}
addEventListener("click", event => openTarget(event.target.closest("a")?.hash ?? ""));
addEventListener("hashchange", () => openTarget(location.hash));
openTarget(location.hash);
