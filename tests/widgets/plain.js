import Choices from "choices.js";
import flatpickr from "flatpickr";
import $ from "jquery";
import select2 from "select2";
import Sortable from "sortablejs";
import "choices.js/public/assets/styles/choices.css";
import "flatpickr/dist/flatpickr.css";
import "select2/dist/css/select2.css";
import { FRUIT, hold, search, showPlain, slot } from "./host.jsx";

select2(window, $);

function field(markup) {
  slot.innerHTML = `<label for="fruit">Fruit</label>${markup}`;
  return slot.lastChild;
}

function select(offered, chosen, multiple = false) {
  const element = field(`<select id="fruit" name="fruit" ${multiple ? "multiple>" : "><option value=''></option>"}</select>`);
  element.append(...offered.map((name) => new Option(name, name, chosen.includes(name), chosen.includes(name))));
  $(element).on("change", () => hold($(element).val()));
  return element;
}

const transport = ({ data }, done) => void search(data.term).then((names) => done({ results: names.map((text) => ({ id: text, text })) }));
const day = (more) => ([one]) => flatpickr(field('<input id="fruit" name="fruit">'), { defaultDate: one, onChange: (_, iso) => hold(iso), ...more });

showPlain({
  select2: (all) => $(select(FRUIT, all)).select2({ width: 300, placeholder: "Choose one" }),
  select2_several: (all) => $(select(FRUIT, all, true)).select2({ width: 300 }),
  select2_async: (all) => $(select(all, all)).select2({ width: 300, minimumInputLength: 1, ajax: { transport, delay: 250 } }),
  choices: (all) => new Choices(select(FRUIT, all)),
  choices_several: (all) => new Choices(select(FRUIT, all, true)),
  flatpickr: day({}),
  flatpickr_typed: day({ allowInput: true }),
  flatpickr_in_words: day({ altInput: true }),
  sortable() {
    slot.innerHTML = `<ul>${FRUIT.map((name) => `<li style="height:44px;cursor:grab">${name}</li>`).join("")}</ul>`;
    new Sortable(slot.firstChild, { onUpdate: () => fetch("/sent", { method: "POST", body: JSON.stringify(slot.innerText.split("\n")) }) });
  },
});
