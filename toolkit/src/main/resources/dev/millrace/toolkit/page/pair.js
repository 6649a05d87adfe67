// The form that compares two pools. PairPicker.java describes its data.
const form = document.querySelector(".pair");
const data = JSON.parse(form.querySelector("script").textContent);
const [first, second] = form.querySelectorAll("select");
const link = document.getElementById("pair-link");

function ratio(grid, one, other) {
  return grid.cells[grid.ids.indexOf(one)]?.[grid.ids.indexOf(other)];
}

function sharedRows(one, other) {
  return data.rows.filter(row => row.grids.some(grid => ratio(grid, one, other)));
}

function offer(menu, ids, chosen) {
  menu.replaceChildren(...ids.map(id => new Option(data.names[id], id, false, id === chosen)));
}

function cell(tag, [text, note = "", style = "", target = ""]) {
  const element = Object.assign(document.createElement(tag), {className: style});
  element.append(
    target ? Object.assign(document.createElement("a"), {href: "#" + target, textContent: text}) : text,
    Object.assign(document.createElement("small"), {textContent: note}));
  return element;
}

function show(other) {
  offer(second, data.ids.filter(id => id !== first.value && sharedRows(first.value, id).length), other);
  link.href = `#pair=${first.value},${second.value}`;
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

// The address holds the chosen pair, as #pair=ONE,OTHER.
function showLinkedPair() {
  const [, one, other] = /^#pair=([^,]*),(.*)$/.exec(location.hash) ?? [];
  if (one === undefined) {
    return;
  }
  offer(first, data.ids, one);
  show(other);
  if (first.value !== one || second.value !== other) {
    form.querySelector("p").prepend("This report lacks the pair in the link, so it shows another. ");
  }
  form.closest("section").scrollIntoView();
}

offer(first, data.ids);
show();
form.hidden = false;
form.addEventListener("change", () => {
  show(second.value);
  history.replaceState(null, "", link.hash);
});
addEventListener("hashchange", showLinkedPair);
showLinkedPair();
