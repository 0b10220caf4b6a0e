import React from "react";
import { DataGrid } from "@mui/x-data-grid";
import { showReact } from "./host.jsx";

const rows = Array.from({ length: 12 }, (_, at) => ({ id: at, name: `Crate ${at + 1}`, weight: 10 * at }));
const columns = [{ field: "name", headerName: "Name", editable: true }, { field: "weight", headerName: "Weight" }];

showReact({
  mui: () => <DataGrid checkboxSelection rows={rows} columns={columns} pageSizeOptions={[5, 10]} initialState={{ pagination: { paginationModel: { pageSize: 5 } } }} />,
});
