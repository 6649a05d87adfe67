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

// The form that compares two pools. PairPicker.java describes its data.
const form = document.querySelector(".pair");
const data = JSON.parse(form.querySelector("script").textContent);
const [first, second] = form.querySelectorAll("select");

function ratio(grid, one, other) {
  return grid.cells[grid.ids.indexOf(one)]?.[grid.ids.indexOf(other)];
}

function sharedRows(one, other) {
  return data.rows.filter(row => row.grids.some(grid => ratio(grid, one, other)));
}

function offer(menu, ids) {
  const chosen = menu.value;
  menu.replaceChildren(...ids.map(id => new Option(data.names[id], id, false, id === chosen)));
}

function cell(tag, [text, note = "", style = "", target = ""]) {
  const element = Object.assign(document.createElement(tag), {className: style});
  element.append(
    target ? Object.assign(document.createElement("a"), {href: "#" + target, textContent: text}) : text,
    Object.assign(document.createElement("small"), {textContent: note}));
  return element;
}

function show() {
  offer(second, data.ids.filter(id => id !== first.value && sharedRows(first.value, id).length));
  const rows = sharedRows(first.value, second.value);
  const table = form.querySelector("table");
  table.replaceChildren();
  table.createTHead().insertRow().append(...["Case", ...data.columns].map(text => cell("th", [text])));
  const body = table.createTBody();
  const counts = {faster: 0, same: 0, slower: 0, undecided: 0};
  for (const row of rows) {
    const ratios = row.grids.map(grid => ratio(grid, first.value, second.value));
    body.insertRow().append(cell("td", row.title), ...ratios.map(each => cell("td", each ?? ["–"])));
    for (const [, , verdict] of ratios.filter(Boolean)) {
      counts[verdict in counts ? verdict : "undecided"]++;
    }
  }
  form.querySelector("p").textContent = `${data.names[first.value]} is better on ${counts.faster} `
    + `of these ratios, the same on ${counts.same} and worse on ${counts.slower}. `
    + `Undecided: ${counts.undecided}.`;
}

offer(first, data.ids);
show();
form.addEventListener("change", show);
form.hidden = false;
