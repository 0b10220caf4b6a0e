// Refine's stock List, Create, Edit and Show pages, for each resource in RESOURCES.
import {
  AuthPage, BooleanField, Create, DeleteButton, Edit, EditButton, ErrorComponent, List, Show, ShowButton, TagField,
  TextField, ThemedLayout, getDefaultSortOrder, useForm, useNotificationProvider, useSelect, useTable,
} from "@refinedev/antd";
import "@refinedev/antd/dist/reset.css";
import { Authenticated, Refine, useList, useShow } from "@refinedev/core";
import routerProvider, { CatchAllNavigate, DocumentTitleHandler, NavigateToResource } from "@refinedev/react-router";
import simpleRest, { axiosInstance } from "@refinedev/simple-rest";
import {
  App, Button, Checkbox, DatePicker, Form, Input, InputNumber, Radio, Select, Space, Switch, Table, Typography,
} from "antd";
import dayjs from "dayjs";
import { Fragment } from "react";
import { createRoot } from "react-dom/client";
import { BrowserRouter, Outlet, Route, Routes } from "react-router";

const ALL = { mode: "off" };
const options = (words) => words.map((word) => ({ label: word, value: word }));

function PickRecord({ resource, ...props }) {
  const { selectProps } = useSelect({ resource, optionLabel: "name", pagination: ALL });
  return <Select {...props} options={selectProps.options} showSearch optionFilterProp="label" allowClear />;
}

function NameOf({ resource, id }) {
  const { result } = useList({ resource, pagination: ALL });
  return <TextField value={result.data.find((record) => record.id === id)?.name} />;
}

// A kind of field: its control, what its Form.Item needs, and how a value reads.
const text = { control: <Input maxLength={80} /> };
const email = { ...text, rules: [{ type: "email" }] };
const prose = { control: <Input.TextArea rows={4} maxLength={1000} />, unlisted: true };
const count = { control: <InputNumber min={0} max={99999} precision={0} /> };
const money = { control: <InputNumber min={0} max={999999} precision={2} />, read: (value) => value?.toFixed(2) };
const tick = {
  control: <Checkbox />,
  item: { valuePropName: "checked" },
  read: (value) => (
    <Space>
      <BooleanField value={value} />
      {value ? "Yes" : "No"}
    </Space>
  ),
};
const toggle = { ...tick, control: <Switch /> };
const day = {
  control: <DatePicker />,
  item: {
    getValueProps: (value) => ({ value: value ? dayjs(value) : null }),
    normalize: (value) => value?.format("YYYY-MM-DD") ?? null,
  },
};
const radio = (...words) => ({ control: <Radio.Group options={options(words)} /> });
const choice = (...words) => ({ control: <Select options={options(words)} allowClear />, filter: true });
const choices = (...words) => ({
  control: <Select mode="multiple" options={options(words)} allowClear />,
  read: (values) => values?.map((value) => <TagField key={value} value={value} />),
  unsorted: true,
});
const link = (resource) => ({
  control: <PickRecord resource={resource} />,
  read: (id) => <NameOf resource={resource} id={id} />,
  unsorted: true,
});

const field = (name, label, kind, required = false) => ({ name, label, required, ...kind });
const RESOURCES = {
  tools: [
    field("name", "Name", text, true),
    field("supplier_id", "Supplier", link("suppliers")),
    field("power", "Power", choice("Battery", "Mains", "Petrol", "Hand")),
    field("daily_rate", "Daily rate", money),
    field("stock", "Stock", count),
    field("insured", "Insured", toggle),
    field("instructions", "Instructions", prose),
  ],
  bookings: [
    field("job", "Job", text, true),
    field("customer_id", "Customer", link("customers"), true),
    field("status", "Status", choice("Reserved", "Collected", "Returned")),
    field("pickup", "Pickup", day),
    field("deposit", "Deposit", money),
    field("extras", "Extras", choices("Delivery", "Fuel", "Gloves", "Goggles", "Cleaning")),
    field("remarks", "Remarks", prose),
  ],
  customers: [
    field("name", "Name", text, true),
    field("email", "Email", email),
    field("town", "Town", text),
    field("terms", "Terms", radio("Cash", "Card", "Invoice")),
    field("trade", "Trade customer", tick),
  ],
  suppliers: [
    field("name", "Name", text, true),
    field("contact", "Contact person", text),
    field("lead_days", "Lead days", count),
    field("address", "Address", prose),
  ],
  memos: [field("subject", "Subject", text, true), field("due", "Due", day), field("body", "Text", prose)],
};
const read = (field, value) => (field.read ? field.read(value) : <TextField value={value} />);

function ListPage({ fields }) {
  const { tableProps, searchFormProps, sorters } = useTable({
    onSearch: (values) =>
      Object.entries(values).map(([field, value]) => ({ field, operator: "eq", value: value || undefined })),
  });
  const pagination = { ...tableProps.pagination, showSizeChanger: true, showTotal: (total) => `${total} in total` };
  return (
    <List>
      <Form {...searchFormProps} name="search" layout="inline" style={{ marginBottom: 16 }}>
        <Form.Item name="q" label="Search">
          <Input allowClear />
        </Form.Item>
        {fields.filter((field) => field.filter).map(({ name, label, control }) => (
          <Form.Item key={name} name={name} label={label} style={{ width: 220 }}>
            {control}
          </Form.Item>
        ))}
        <Button htmlType="submit">Search</Button>
      </Form>
      <Table {...tableProps} pagination={pagination} rowKey="id">
        {fields.filter((field) => !field.unlisted).map((field) => (
          <Table.Column
            key={field.name}
            dataIndex={field.name}
            title={field.label}
            sorter={!field.unsorted}
            defaultSortOrder={getDefaultSortOrder(field.name, sorters)}
            render={(value) => read(field, value)}
          />
        ))}
        <Table.Column
          key="actions"
          title="Actions"
          render={(_, { id }) => (
            <Space>
              <ShowButton hideText size="small" recordItemId={id} />
              <EditButton hideText size="small" recordItemId={id} />
              <DeleteButton hideText size="small" recordItemId={id} />
            </Space>
          )}
        />
      </Table>
    </List>
  );
}

function FormPage({ fields, Frame }) {
  const { formProps, saveButtonProps, formLoading } = useForm();
  // A cleared Select is undefined, which JSON would leave out.
  const save = (values) => formProps.onFinish(Object.fromEntries(fields.map(({ name }) => [name, values[name] ?? null])));
  return (
    <Frame saveButtonProps={saveButtonProps} isLoading={formLoading}>
      <Form {...formProps} onFinish={save} layout="vertical">
        {fields.map(({ name, label, required, rules = [], item, control }) => (
          <Form.Item key={name} name={name} label={label} rules={[{ required }, ...rules]} {...item}>
            {control}
          </Form.Item>
        ))}
      </Form>
    </Frame>
  );
}

function ShowPage({ fields }) {
  const { result, query } = useShow();
  if (query.isError) return <ErrorComponent />;
  return (
    <Show isLoading={query.isLoading}>
      {result && fields.map((field) => (
        <Fragment key={field.name}>
          <Typography.Title level={5}>{field.label}</Typography.Title>
          <div style={{ whiteSpace: "pre-wrap" }}>{read(field, result[field.name])}</div>
        </Fragment>
      ))}
    </Show>
  );
}

const authProvider = {
  async login({ email, password }) {
    try {
      await axiosInstance.post("/api/session", { email, password });
      return { success: true, redirectTo: "/" };
    } catch ({ message }) {
      return { success: false, error: { name: "Could not sign in", message } };
    }
  },
  async logout() {
    await fetch("/api/session", { method: "DELETE" });
    // A new page, so that the next account finds no cached memo.
    location.assign("/login");
    return { success: true };
  },
  check: async () => ({ authenticated: Boolean(await authProvider.getIdentity()) }),
  getIdentity: async () => (await fetch("/api/session")).json(),
  onError: async (error) => ({ logout: error.statusCode === 401 }),
};

const signedIn = (
  <Authenticated key="desk" fallback={<CatchAllNavigate to="/login" />}>
    <ThemedLayout>
      <Outlet />
    </ThemedLayout>
  </Authenticated>
);
const login = <AuthPage type="login" registerLink={false} forgotPasswordLink={false} rememberMe={false} />;

createRoot(document.getElementById("root")).render(
  <BrowserRouter>
    <App>
      <Refine
        dataProvider={simpleRest("/api")}
        authProvider={authProvider}
        routerProvider={routerProvider}
        notificationProvider={useNotificationProvider}
        resources={Object.keys(RESOURCES).map((name) => ({
          name,
          list: `/${name}`,
          create: `/${name}/create`,
          edit: `/${name}/edit/:id`,
          show: `/${name}/show/:id`,
          meta: { canDelete: true },
        }))}
        options={{
          disableTelemetry: true,
          syncWithLocation: true,
          title: { text: "Hire desk" },
          reactQuery: { clientConfig: { defaultOptions: { queries: { retry: false } } } },
        }}
      >
        <Routes>
          <Route path="/login" element={login} />
          <Route element={signedIn}>
            <Route index element={<NavigateToResource resource="tools" />} />
            {Object.entries(RESOURCES).map(([name, fields]) => (
              <Route key={name} path={name}>
                <Route index element={<ListPage key={name} fields={fields} />} />
                <Route path="create" element={<FormPage key={`new ${name}`} fields={fields} Frame={Create} />} />
                <Route path="edit/:id" element={<FormPage key={name} fields={fields} Frame={Edit} />} />
                <Route path="show/:id" element={<ShowPage key={name} fields={fields} />} />
              </Route>
            ))}
            <Route path="*" element={<ErrorComponent />} />
          </Route>
        </Routes>
        <DocumentTitleHandler />
      </Refine>
    </App>
  </BrowserRouter>,
);
