import React from "react";
import * as Checkbox from "@radix-ui/react-checkbox";
import * as RadioGroup from "@radix-ui/react-radio-group";
import * as Select from "@radix-ui/react-select";
import * as Switch from "@radix-ui/react-switch";
import { FRUIT, showReact } from "./host.jsx";

const label = <label htmlFor="fruit">Fruit</label>;
const tick = ({ Root }) => ({ one, set }) => <>{label}<Root id="fruit" checked={Boolean(one)} onCheckedChange={(on) => set(on && "on")} /></>;

const select = (offered) => ({ one, set }) => (
  <>
    {label}
    <Select.Root value={one ?? ""} onValueChange={set}>
      <Select.Trigger id="fruit"><Select.Value placeholder="Choose one" /><Select.Icon /></Select.Trigger>
      <Select.Portal>
        <Select.Content style={{ background: "white" }}>
          <Select.Viewport>{offered.map((name) => <Select.Item key={name} value={name}><Select.ItemText>{name}</Select.ItemText></Select.Item>)}</Select.Viewport>
        </Select.Content>
      </Select.Portal>
    </Select.Root>
  </>
);

showReact({
  select: select(FRUIT),
  select_of_one: select(["Pear"]),
  checkbox: tick(Checkbox),
  switch: tick(Switch),
  radio: ({ one, set }) => (
    <RadioGroup.Root aria-label="Fruit" value={one ?? ""} onValueChange={set}>
      {FRUIT.map((name, at) => <div key={name}><RadioGroup.Item id={`fruit-${at}`} value={name} /><label htmlFor={`fruit-${at}`}>{name}</label></div>)}
    </RadioGroup.Root>
  ),
});
