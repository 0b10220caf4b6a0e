const filters = [...document.querySelectorAll("[data-filter]")];
const items = [...document.querySelectorAll("[data-item]")];

function applyFilters() {
  const passes = (item, { dataset, value }) =>
    dataset.filter === "text"
      ? item.dataset.item.toLowerCase().includes(value.trim().toLowerCase())
      : !value || item.dataset[dataset.filter] === value;
  for (const item of items) item.hidden = !filters.every((filter) => passes(item, filter));
  document.getElementById("shown").textContent = `${items.filter((item) => !item.hidden).length} of ${items.length} shown`;
}

for (const filter of filters) filter.addEventListener("input", applyFilters);
// Going back restores the fields, and not what they hid.
if (filters.length) addEventListener("pageshow", applyFilters);

for (const button of document.querySelectorAll("button.copy")) {
  button.addEventListener("click", async () => {
    const code = button.parentElement.querySelector("code");
    try {
      await navigator.clipboard.writeText(code.textContent);
      button.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(code);
      button.textContent = "Selected: press Ctrl+C";
    }
  });
}

for (const link of document.querySelectorAll('a[href^="#f-"]')) {
  link.addEventListener("click", () => Object.assign(document.getElementById(link.hash.slice(1)), { open: true, hidden: false }));
}
