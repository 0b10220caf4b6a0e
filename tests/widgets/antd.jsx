import React from "react";
import dayjs from "dayjs";
import { DatePicker, Form, Radio, Select, Switch } from "antd";
import { FRUIT, showReact } from "./host.jsx";

const options = FRUIT.map((name) => ({ value: name, label: name }));
const item = (field) => <Form component={false}><Form.Item label="Fruit">{field}</Form.Item></Form>;

showReact({
  select: ({ one, set }) => item(<Select placeholder="Choose one" options={options} value={one} onChange={set} />),
  select_several: ({ all, set }) => item(<Select mode="multiple" placeholder="Choose some" options={options} value={all} onChange={set} />),
  switch: ({ one, set }) => item(<Switch checked={Boolean(one)} onChange={(on) => set(on && "on")} />),
  radio: ({ one, set }) => item(<Radio.Group optionType="button" options={options} value={one} onChange={(event) => set(event.target.value)} />),
  date: ({ one, set }) => item(<DatePicker value={one ? dayjs(one) : null} onChange={(_, day) => set(day)} />),
});
