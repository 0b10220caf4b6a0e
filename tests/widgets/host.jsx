// Each page shows one widget, named by its address. `window.held` is what the library says that it holds, as a list
// of texts, and `window.stored` is what it starts with.
import React from "react";
import { createRoot } from "react-dom/client";

export const FRUIT = ["Apple", "Pear", "Pearl melon", "Plum", "Quince"];
export const slot = document.getElementById("slot");
export const list = (value) => [value].flat().filter(Boolean);
export const hold = (value) => void (window.held = list(value));
export const search = (text) => fetch(`/fruit?q=${encodeURIComponent(text)}`).then((answer) => answer.json());
export const isoDay = (date) => date?.toLocaleDateString("sv");
export const dayOf = (iso) => (iso ? new Date(`${iso}T00:00`) : null);
const name = location.pathname.split("/").pop();
hold(window.stored);

export function showPlain(widgets) {
  widgets[name](window.stored);
}

export function showReact(widgets) {
  const Widget = widgets[name];
  function Host() {
    const [all, setAll] = React.useState(window.stored);
    hold(all);
    return <Widget all={all} one={all[0]} set={(value) => setAll(list(value))} />;
  }
  createRoot(slot).render(<Host />);
}
