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
