import { createApp, h, ref } from "vue";
import { createVuetify } from "vuetify";
import { VApp, VAutocomplete, VSelect, VSwitch } from "vuetify/components";
import { VDateInput } from "vuetify/labs/VDateInput";
import "vuetify/styles";
import { FRUIT, dayOf, hold, isoDay, showPlain, slot } from "./host.jsx";

function mount(Widget, start, props, asText = (value) => value) {
  const value = ref(start);
  const update = (next) => ((value.value = next), hold(asText(next)));
  const render = () => h(VApp, () => h("div", h(Widget, { label: "Fruit", modelValue: value.value, "onUpdate:modelValue": update, ...props })));
  createApp({ render }).use(createVuetify()).mount(slot);
}

showPlain({
  select: ([one]) => mount(VSelect, one, { items: FRUIT }),
  select_several: (all) => mount(VSelect, all, { items: FRUIT, multiple: true, chips: true }),
  autocomplete: ([one]) => mount(VAutocomplete, one, { items: FRUIT }),
  switch: ([one]) => mount(VSwitch, Boolean(one), {}, (on) => on && "on"),
  date: ([one]) => mount(VDateInput, dayOf(one), {}, isoDay),
});
