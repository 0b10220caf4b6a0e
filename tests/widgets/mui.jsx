import React from "react";
import dayjs from "dayjs";
import { Autocomplete, Button, Dialog, DialogActions, FormControlLabel, MenuItem, Radio, Switch, TextField } from "@mui/material";
import { DatePicker, LocalizationProvider } from "@mui/x-date-pickers";
import { AdapterDayjs } from "@mui/x-date-pickers/AdapterDayjs";
import { FRUIT, showReact } from "./host.jsx";

const items = FRUIT.map((name) => <MenuItem key={name} value={name}>{name}</MenuItem>);
const input = (given) => <TextField {...given} label="Fruit" />;

const Day = ({ one, set, ...more }) => (
  <LocalizationProvider dateAdapter={AdapterDayjs}>
    <DatePicker label="Fruit" defaultValue={one ? dayjs(one) : null} onChange={(day) => set(day?.isValid() && day.format("YYYY-MM-DD"))} {...more} />
  </LocalizationProvider>
);

// A choice in the dialog counts only once it is confirmed.
function Chooser({ close, set }) {
  const [ticked, tick] = React.useState("");
  return (
    <Dialog open onClose={close}>
      <table>
        <thead><tr><th /><th>Name</th><th>Stock</th></tr></thead>
        <tbody>{FRUIT.map((name, at) => <tr key={name}><td><Radio checked={ticked === name} onChange={() => tick(name)} /></td><td>{name}</td><td>{at}</td></tr>)}</tbody>
      </table>
      <DialogActions><Button onClick={close}>Abbrechen</Button><Button disabled={!ticked} onClick={() => (set(ticked), close())}>Übernehmen</Button></DialogActions>
    </Dialog>
  );
}

function Relation({ one, set, opener }) {
  const [isOpen, setOpen] = React.useState(false);
  return <>{opener(one, () => setOpen(true))}{isOpen && <Chooser set={set} close={() => setOpen(false)} />}</>;
}

showReact({
  // Each line sets the whole record from the state that it was last drawn with.
  lines: ({ all, set }) => ["Sort", "Origin", "Crop"].map((label, at) => (
    <TextField key={label} label={label} value={all[at] ?? ""} onChange={(event) => set(Object.assign([...all], { [at]: event.target.value }))} />
  )),
  select: ({ one, set }) => <TextField select fullWidth label="Fruit" value={one ?? ""} onChange={(event) => set(event.target.value)}>{items}</TextField>,
  select_several: ({ all, set }) => <TextField select fullWidth label="Fruit" SelectProps={{ multiple: true }} value={all} onChange={(event) => set(event.target.value)}>{items}</TextField>,
  autocomplete: ({ one, set }) => <Autocomplete options={FRUIT} value={one ?? null} onChange={(_, name) => set(name)} renderInput={input} />,
  autocomplete_several: ({ all, set }) => <Autocomplete multiple options={FRUIT} value={all} onChange={(_, names) => set(names)} renderInput={input} />,
  autocomplete_empty: ({ one, set }) => <Autocomplete options={[]} value={one ?? null} onChange={(_, name) => set(name)} renderInput={input} />,
  switch: ({ one, set }) => <FormControlLabel label="Fruit" control={<Switch checked={Boolean(one)} onChange={(_, on) => set(on && "on")} />} />,
  date: Day,
  date_in_one_input: (given) => <Day {...given} enableAccessibleFieldDOMStructure={false} />,
  relation: (given) => <Relation {...given} opener={(one, open) => <TextField label="Fruit" value={one ?? ""} onClick={open} inputProps={{ readOnly: true, "aria-haspopup": "dialog" }} />} />,
  relation_button: (given) => (
    <Relation {...given} opener={(one, open) => <><div>Fruit</div><Button fullWidth variant="outlined" sx={{ justifyContent: "start", textTransform: "none" }} onClick={open}>{one ?? <span className="placeholder">Choose one</span>}</Button></>} />
  ),
});
