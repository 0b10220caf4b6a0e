import simpleRestProvider from "ra-data-simple-rest";
import {
  Admin, AutocompleteArrayInput, AutocompleteInput, BooleanField, BooleanInput, Create, Datagrid, DateField,
  DateInput, Edit, EditButton, email, fetchUtils, List, minValue, NumberField, NumberInput, RadioButtonGroupInput,
  ReferenceArrayInput, ReferenceField, ReferenceInput, required, Resource, SearchInput, SelectField, SelectInput,
  Show, SimpleForm, SimpleShowLayout, TextField, TextInput,
} from "react-admin";
import { createRoot } from "react-dom/client";

const token = () => localStorage.getItem("token");
const dataProvider = simpleRestProvider("/api", (url, options) =>
  fetchUtils.fetchJson(url, { ...options, user: { authenticated: true, token: `Bearer ${token()}` } }),
);
const authProvider = {
  async login(account) {
    const { json } = await fetchUtils.fetchJson("/api/login", { method: "POST", body: JSON.stringify(account) });
    localStorage.setItem("token", json.token);
  },
  logout: async () => localStorage.removeItem("token"),
  checkAuth: () => (token() ? Promise.resolve() : Promise.reject({ message: false })),
  checkError: ({ status }) => (status === 401 ? Promise.reject() : Promise.resolve()),
};

const choices = (...names) => names.map((name) => ({ id: name.toLowerCase(), name }));
const STAGES = choices("Lead", "Offer", "Won", "Lost");
const SIZES = choices("Small", "Medium", "Large");
const search = <SearchInput source="q" alwaysOn />;
// Without its time zone, a date shows a day early west of UTC.
const day = (source) => <DateField source={source} options={{ timeZone: "UTC" }} />;

const resource = (name, { title, filters, columns, inputs, shown }) => (
  <Resource
    name={name}
    recordRepresentation={title}
    list={<List filters={filters}><Datagrid>{columns.props.children}<EditButton /></Datagrid></List>}
    create={<Create><SimpleForm>{inputs}</SimpleForm></Create>}
    edit={<Edit><SimpleForm>{inputs}</SimpleForm></Edit>}
    show={shown && <Show><SimpleShowLayout>{columns.props.children}{shown}</SimpleShowLayout></Show>}
  />
);

const deals = {
  title: "title",
  filters: [search, <SelectInput source="stage" choices={STAGES} alwaysOn />],
  columns: <>
    <TextField source="title" />
    <ReferenceField source="company_id" reference="companies" sortable={false} />
    <NumberField source="amount" />
    <SelectField source="stage" choices={STAGES} />
    {day("closing")}
  </>,
  shown: <TextField source="description" />,
  inputs: <>
    <TextInput source="title" validate={required()} />
    <ReferenceInput source="company_id" reference="companies"><AutocompleteInput /></ReferenceInput>
    <NumberInput source="amount" validate={minValue(0)} />
    <SelectInput source="stage" choices={STAGES} validate={required()} />
    <DateInput source="closing" />
    <ReferenceArrayInput source="tags" reference="tags"><AutocompleteArrayInput /></ReferenceArrayInput>
    <TextInput source="description" multiline />
  </>,
};
const contacts = {
  title: "name",
  filters: [search],
  columns: <>
    <TextField source="name" />
    <TextField source="email" />
    <TextField source="phone" />
    <BooleanField source="newsletter" />
  </>,
  inputs: <>
    <TextInput source="name" validate={required()} />
    <TextInput source="email" validate={email()} />
    <TextInput source="phone" />
    <DateInput source="birthday" />
    <BooleanInput source="newsletter" />
  </>,
};
const companies = {
  title: "name",
  filters: [search],
  columns: <>
    <TextField source="name" />
    <TextField source="city" />
    <NumberField source="employees" />
  </>,
  inputs: <>
    <TextInput source="name" validate={required()} />
    <TextInput source="city" />
    <NumberInput source="employees" />
    <RadioButtonGroupInput source="size" choices={SIZES} />
  </>,
};
const tags = {
  title: "name",
  columns: <><TextField source="name" /></>,
  inputs: <TextInput source="name" validate={required()} />,
};
const notes = {
  title: "subject",
  columns: <><TextField source="subject" /></>,
  inputs: <><TextInput source="subject" validate={required()} /><TextInput source="text" multiline /></>,
};

createRoot(document.getElementById("root")).render(
  <Admin title="Sales" dataProvider={dataProvider} authProvider={authProvider} requireAuth disableTelemetry>
    {resource("deals", deals)}
    {resource("contacts", contacts)}
    {resource("companies", companies)}
    {resource("tags", tags)}
    {resource("notes", notes)}
  </Admin>,
);
