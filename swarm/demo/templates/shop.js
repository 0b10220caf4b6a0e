document.querySelector(".wish")?.addEventListener("click", ({ target }) => {
  const saved = JSON.parse(localStorage.getItem("saved")){% if not faulty %} ?? []{% endif %};
  saved.push(location.pathname);
  localStorage.setItem("saved", JSON.stringify(saved));
  target.setAttribute("aria-pressed", "true");
});

document.querySelector(".estimate")?.addEventListener("click", ({ target }) => {
  const dollars = target.dataset.{{ "price" if faulty else "cents" }} / 100;
  document.querySelector(".estimate-result").textContent = `Standard delivery costs $${dollars.toFixed(2)}`;
});

document.querySelector(".{{ "in-stock" if faulty else "stock" }}")?.addEventListener("click", () => {
  document.querySelector(".stock-result").textContent = "In stock.";
});

document.querySelector(".reveal")?.addEventListener("click", () => document.querySelector(".packing").toggleAttribute("hidden"));

document.querySelector(".track")?.addEventListener("click", async () => {
  const result = document.querySelector(".track-result");
  result.textContent = "Loading…";
  const answer = await fetch(`${location.pathname}/parcel`).catch(() => null);
  if (answer?.ok) result.textContent = (await answer.json()).where;
  {% if not faulty %}else result.textContent = "We cannot reach the carrier. Try again.";{% endif %}
});
