import React from "react";
import { ContentState, Editor, EditorState } from "draft-js";
import DatePicker from "react-datepicker";
import Select from "react-select";
import AsyncSelect from "react-select/async";
import "draft-js/dist/Draft.css";
import "react-datepicker/dist/react-datepicker.css";
import { FRUIT, dayOf, isoDay, list, search, showReact } from "./host.jsx";

const option = (name) => ({ value: name, label: name });
const label = <label htmlFor="fruit">Fruit</label>;

function Choice({ Kind = Select, all, set, ...more }) {
  return <>{label}<Kind inputId="fruit" value={all.map(option)} onChange={(chosen) => set(list(chosen).map((each) => each.value))} {...more} /></>;
}

function Draft({ one, set }) {
  const [state, setState] = React.useState(() => EditorState.createWithContent(ContentState.createFromText(one ?? "")));
  return <>{label}<Editor placeholder="Tell us" editorState={state} onChange={(next) => (setState(next), set(next.getCurrentContent().getPlainText()))} /></>;
}

showReact({
  select: (given) => <Choice {...given} options={FRUIT.map(option)} />,
  select_several: (given) => <Choice {...given} inputId={undefined} isMulti options={FRUIT.map(option)} />,
  select_async: (given) => <Choice {...given} Kind={AsyncSelect} loadOptions={async (text) => (await search(text)).map(option)} />,
  date: ({ one, set }) => <>{label}<DatePicker id="fruit" selected={dayOf(one)} onChange={(date) => set(isoDay(date))} /></>,
  draft: Draft,
});
