// The address holds the state: #q=text&severity=major for the filters, or the id of what is to be shown.
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const filters = all("[data-filter]");
const MORE = 100;

class List {
  constructor(root) {
    this.root = root;
    this.box = root.firstElementChild;
    this.more = root.querySelector(":scope > .more");
    this.items = JSON.parse(root.querySelector(":scope > .facets").textContent);
    this.limit = this.first = Number(root.dataset.first);
    this.matches = this.items;
    this.items.forEach((item, index) => Object.assign(item, { index, element: this.box.children[index] }));
    this.more.addEventListener("click", () => {
      const next = this.matches[this.limit];
      this.limit += MORE;
      this.draw();
      focusOn(next.element);
    });
  }

  elementOf(item) {
    if (!item.element) {
      this.later ??= JSON.parse(this.root.querySelector(":scope > .later").textContent);
      const holder = document.createElement("template");
      holder.innerHTML = this.later[item.index - this.first];
      item.element = holder.content.firstElementChild;
    }
    return item.element;
  }

  // `wanted` is drawn wherever it stands in the list.
  draw(wanted) {
    const drawn = this.matches.filter((item, place) => place < this.limit || item === wanted);
    const elements = drawn.map((item) => this.elementOf(item));
    const isSame = elements.length === this.box.children.length && elements.every((each, n) => each === this.box.children[n]);
    if (!isSame) this.box.replaceChildren(...elements);
    const rest = this.matches.length - drawn.length;
    this.more.hidden = !rest;
    this.more.textContent = rest > MORE ? `Show ${MORE} more, of ${rest}` : `Show ${rest} more`;
  }
}
const lists = all(".list").map((root) => new List(root));
const countOf = (some) => some.reduce((sum, list) => sum + list.matches.length, 0);

function passes(item, { dataset, value }) {
  if (dataset.filter !== "q") return !value || item[dataset.filter].split(" ").includes(value);
  item.lowered ??= item.text.toLowerCase();
  return value.toLowerCase().split(/\s+/).every((word) => item.lowered.includes(word));
}

let searched = false;
function applyFilters() {
  const set = filters.filter((filter) => filter.value.trim());
  for (const list of lists) {
    list.matches = list.items.filter((item) => set.every((filter) => passes(item, filter)));
    list.draw();
  }
  for (const group of all("[data-group]")) {
    const count = countOf(lists.filter((list) => group.contains(list.root)));
    group.hidden = !count;
    group.querySelector(".count").textContent = count;
  }
  // What was searched for must not hide in a closed row.
  const searches = set.some((filter) => filter.dataset.filter === "q");
  if (searches !== searched) for (const row of all("details[data-group]")) row.open = searches;
  searched = searches;
  const total = lists.reduce((sum, list) => sum + list.items.length, 0);
  const status = document.getElementById("shown");
  if (status) status.textContent = set.length ? `${countOf(lists)} of ${total} match` : "";
  return set;
}

function focusOn(element) {
  (element.querySelector(":scope > summary, a") ?? element).focus({ preventScroll: true });
}

function reveal(id) {
  for (const list of lists) {
    const item = list.items.find((each) => each.id === id);
    if (!item) continue;
    if (!list.matches.includes(item)) setFilters(new URLSearchParams());
    list.draw(item);
  }
  const element = document.getElementById(id);
  if (!element) return;
  for (let each = element; each; each = each.parentElement) if (each.matches("details")) each.open = true;
  element.scrollIntoView();
  focusOn(element);
}

function setFilters(state) {
  for (const filter of filters) filter.value = state.get(filter.dataset.filter) ?? "";
  applyFilters();
}

function followAddress() {
  const hash = location.hash.slice(1);
  if (hash && !hash.includes("=")) reveal(hash);
  else setFilters(new URLSearchParams(hash));
}

for (const filter of filters) {
  filter.addEventListener("input", () => {
    const state = new URLSearchParams(applyFilters().map((each) => [each.dataset.filter, each.value]));
    history.replaceState(null, "", state.size ? `#${state}` : location.href.split("#")[0]);
  });
}
addEventListener("hashchange", followAddress);
// Going back restores the fields after this script has run.
addEventListener("pageshow", () => {
  applyFilters();
  followAddress();
});

async function copy(button, text, fallback) {
  const label = (button.dataset.label ??= button.textContent);
  try {
    await navigator.clipboard.writeText(text);
    button.textContent = "Copied";
  } catch {
    button.textContent = fallback();
  }
  setTimeout(() => (button.textContent = label), 4000);
}

function showStep(viewer, index) {
  const steps = all(".steps button", viewer);
  if (!steps[index]) return;
  steps.forEach((step, n) => (step.ariaCurrent = n === index ? "step" : null));
  all(".frame", viewer).forEach((frame, n) => frame.classList.toggle("current", n === index));
  const place = viewer.querySelector(".turn span");
  if (place) place.textContent = `Step ${index + 1} of ${steps.length}`;
}

function turn(viewer, by) {
  showStep(viewer, all(".steps button", viewer).findIndex((step) => step.ariaCurrent) + by);
}

const enlarged = document.querySelector("dialog");
const CLICKS = {
  "button.copy"(button) {
    const code = button.parentElement.querySelector("code");
    copy(button, code.textContent, () => (getSelection().selectAllChildren(code), "Selected: press Ctrl+C"));
  },
  ".permalink": (link) => copy(link, link.href, () => "It is in the address bar"),
  // The same link may be followed twice.
  'a[href^="#"]': (link) => link.hash === location.hash && followAddress(),
  ".steps button": (step) => showStep(step.closest(".viewer"), all("button", step.closest("ol")).indexOf(step)),
  "[data-turn]": (button) => turn(button.closest(".viewer"), Number(button.dataset.turn)),
  ".picture"(button) {
    enlarged.querySelector("div").replaceChildren(button.firstElementChild.cloneNode());
    enlarged.showModal();
  },
  dialog: () => enlarged.close(),
};
addEventListener("click", ({ target }) => {
  for (const [selector, act] of Object.entries(CLICKS)) {
    const element = target.closest(selector);
    if (element) act(element);
  }
});
addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const viewer = event.target.closest(".viewer");
  if (by && viewer && !event.altKey && !event.metaKey) turn(viewer, by);
});

// On paper nothing can be opened. Findings of looks stay a line each.
let opened = [];
addEventListener("beforeprint", () => {
  for (const list of lists) {
    list.limitOnScreen = list.limit;
    list.limit = Infinity;
    list.draw();
  }
  opened = all("details:not([open], .aside, .rule .finding)");
  for (const details of opened) details.open = true;
  for (const image of all("details[open] img")) image.loading = "eager";
});
addEventListener("afterprint", () => {
  for (const details of opened) details.open = false;
  for (const list of lists) {
    list.limit = list.limitOnScreen;
    list.draw();
  }
});
