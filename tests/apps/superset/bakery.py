"""Makes Superset's database, with a bakery chain's datasets, charts, dashboards, queries and annotations."""

import json
import os
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta
from itertools import product
from pathlib import Path

from flask_migrate import upgrade
from superset.app import create_app

SALES = Path(os.environ["SUPERSET_HOME"], "sales.db")
SHOPS = ["Harbour", "Airport", "Old Town", "Campus", "Market", "Station", "Riverside", "Westgate", "Lakeside"]
TOPICS = ["sales", "waste", "deliveries", "returns", "orders", "stock"]
GOODS = ["rye loaf", "croissant", "bagel", "apple tart", "pretzel"]
START = datetime(2025, 1, 6, 9)


def write_sales():
    with closing(sqlite3.connect(SALES)) as sales, sales:
        for topic in TOPICS:
            sales.execute(f"CREATE TABLE {topic} (shop TEXT, product TEXT, amount INTEGER)")
            rows = [(*pair, n * 37 % 200) for n, pair in enumerate(product(SHOPS, GOODS))]
            sales.executemany(f"INSERT INTO {topic} VALUES (?, ?, ?)", rows)


def add_users(security):
    roles = [security.find_role(name) for name in ("Alpha", "sql_lab")]
    return [
        security.add_user(name, name.title(), "Baker", f"{name}@example.com", roles, password)
        for name, password in [("swarm", "swarm-pass-1"), ("other", "swarm-pass-2")]
    ]


def add_content(session, users):
    # The models can be imported only once there is an app.
    from superset.connectors.sqla.models import SqlaTable, SqlMetric, TableColumn
    from superset.models.annotations import Annotation, AnnotationLayer
    from superset.models.core import CssTemplate, Database
    from superset.models.dashboard import Dashboard
    from superset.models.slice import Slice
    from superset.models.sql_lab import SavedQuery

    def add(model, n, **values):
        when, by = START + timedelta(days=n * 17 % 211), users[n % 5 == 4]
        row = model(created_on=when, changed_on=when, created_by=by, changed_by=by, **values)
        session.add(row)
        session.flush()
        return row

    database = add(Database, 0, database_name="Bakery", sqlalchemy_uri=f"sqlite:///file:{SALES}?mode=ro&uri=true")
    tables = {}
    for n, topic in enumerate(TOPICS):
        kinds = {"shop": "TEXT", "product": "TEXT", "amount": "INTEGER"}
        parts = {
            "columns": [TableColumn(column_name=name, type=kind) for name, kind in kinds.items()],
            "metrics": [SqlMetric(metric_name="total", expression="SUM(amount)")],
        }
        tables[topic] = add(SqlaTable, n, table_name=topic, schema="main", database=database, owners=users, **parts)
    layers = [
        add(AnnotationLayer, n, name=f"{shop} events", descr=f"Days of note at {shop}") for n, shop in enumerate(SHOPS)
    ]
    for n, (topic, shop) in enumerate(product(TOPICS, SHOPS)):
        name, table, kind = f"{shop} {topic}", tables[topic], ["table", "pie"][n % 2]
        params = {"viz_type": kind, "datasource": f"{table.id}__table", "groupby": ["product"], "metric": "total"}
        chart = add(
            Slice,
            n,
            slice_name=f"{name} by product",
            description=f"The weekly {topic} of the {shop} shop.",
            viz_type=kind,
            datasource_type="table",
            datasource_id=table.id,
            params=json.dumps(params | {"metrics": ["total"], "row_limit": 100}),
            cache_timeout=600,
            owners=users,
        )
        slug = name.lower().replace(" ", "-")
        add(
            Dashboard,
            n,
            dashboard_title=f"{name} overview",
            slug=slug,
            published=n % 3 > 0,
            slices=[chart],
            owners=users,
        )
        sql = f"SELECT * FROM {topic} WHERE shop = '{shop}'"
        add(
            SavedQuery,
            n,
            label=f"{name} rows",
            description=f"All {topic}",
            sql=sql,
            database=database,
            schema="main",
            user=users[0],
        )
        add(CssTemplate, n, template_name=f"{name} theme", css=f".header-title {{ font-size: {14 + n % 9}px; }}")
        day = START + timedelta(days=3 * n)
        texts = {"short_descr": f"{name} audit", "long_descr": f"The {topic} were counted by hand."}
        add(Annotation, n, layer=layers[n % 6 // 5], start_dttm=day, end_dttm=day + timedelta(hours=4), **texts)
    session.commit()


write_sales()
with create_app().app_context():
    from superset import appbuilder, db, security_manager

    upgrade()
    appbuilder.add_permissions(update_perms=True)
    security_manager.sync_role_definitions()
    add_content(db.session, add_users(security_manager))
