// Selects that tell nothing of themselves by a role.
import $ from "jquery";
import { UiSelect } from "keen-ui";
import dropdown from "semantic-ui-dropdown";
import transition from "semantic-ui-transition";
import Vue, { ref } from "vue2";
import "keen-ui/dist/keen-ui.css";
import "semantic-ui-dropdown/dropdown.css";
import "semantic-ui-transition/transition.css";
import { FRUIT, hold, showPlain, slot } from "./host.jsx";

showPlain({
  keen([one]) {
    const value = ref(one ?? "");
    const update = (next) => hold((value.value = next));
    const render = (h) => h(UiSelect, { props: { label: "Fruit", options: FRUIT, value: value.value }, on: { input: update } });
    slot.append(new Vue({ render }).$mount().$el);
  },
  semantic([one]) {
    Object.assign($.fn, { dropdown, transition });
    const items = FRUIT.map((name) => `<div class="item" data-value="${name}">${name}</div>`).join("");
    slot.innerHTML = `<label>Fruit</label><div class="ui selection dropdown"><input type="hidden" name="fruit" value="${one ?? ""}">
      <div class="default text">Choose one</div><div class="menu">${items}</div></div>`;
    $(slot.lastChild).dropdown({ onChange: hold });
  },
});
