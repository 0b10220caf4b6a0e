"""python office.py seed, then python office.py PORT"""

import sys
from datetime import date
from pathlib import Path

from flask import Flask
from flask_appbuilder import SQLA, AppBuilder, Model, ModelView
from flask_appbuilder.models.sqla.interface import SQLAInterface
from sqlalchemy import Boolean, Column, Date, Float, ForeignKey, Integer, String, Table, Text
from sqlalchemy.orm import relationship
from waitress import serve
from werkzeug.security import generate_password_hash

SEEDING = sys.argv[1] == "seed"
LABELS = {
    "name": "名前",
    "floor": "階",
    "hired": "入社日",
    "remote": "在宅勤務",
    "department": "部署",
    "skills": "スキル",
    "address": "住所",
    "price": "価格",
    "quantity": "数量",
    "remarks": "備考",
}


class Named:
    id = Column(Integer, primary_key=True)
    name = Column(String(80), nullable=False)

    def __repr__(self):
        return self.name


class Department(Named, Model):
    floor = Column(Integer)


class Skill(Named, Model):
    pass


employee_skills = Table(
    "employee_skills",
    Model.metadata,
    Column("employee_id", ForeignKey("employee.id")),
    Column("skill_id", ForeignKey("skill.id")),
)


class Employee(Named, Model):
    address = Column(String(200))
    hired = Column(Date)
    remote = Column(Boolean, default=False)
    department_id = Column(Integer, ForeignKey("department.id"), nullable=False)
    department = relationship(Department)
    skills = relationship(Skill, secondary=employee_skills)


class Supply(Named, Model):
    price = Column(Float)
    quantity = Column(Integer, nullable=False)
    remarks = Column(Text)


def view(model, title, listed, more=()):
    settings = {f"{page}_columns": [*listed, *more] for page in ("add", "edit", "show", "search")}
    settings |= {
        f"{page}_title": title + word
        for page, word in (("list", "一覧"), ("add", "の追加"), ("edit", "の編集"), ("show", "の詳細"))
    }
    settings |= {"datamodel": SQLAInterface(model), "list_columns": listed, "label_columns": dict(LABELS)}
    settings |= {"route_base": f"/{model.__tablename__}", "page_size": 10, "base_order": ("id", "asc")}
    builder.add_view(type(f"{model.__name__}View", (ModelView,), settings), title)


def seed():
    # Not administrators: an explorer should not be able to change the accounts.
    role = builder.sm.add_role("Staff")
    for right in builder.sm.find_role("Admin").permissions:
        if right.view_menu.name in (
            "EmployeeView",
            "DepartmentView",
            "SkillView",
            "SupplyView",
            "社員",
            "部署",
            "スキル",
            "備品",
        ):
            builder.sm.add_permission_role(role, right)
    for name, password in (("swarm", "swarm-pass-1"), ("other", "swarm-pass-2")):
        # A strong hash would take the cores from the audit at each login.
        hashed = generate_password_hash(password, "pbkdf2:sha256:1000")
        builder.sm.add_user(name, name, "Staff", f"{name}@example.com", role, hashed_password=hashed)
    departments = [
        Department(name=name, floor=i * 5 % 12 + 1) for i, name in enumerate(("営業", "経理", "開発", "総務"))
    ]
    skills = [Skill(name=name) for name in ("英語", "簿記", "設計", "運転", "接客")]
    family, given = ("佐藤", "鈴木", "高橋", "田中", "伊藤", "渡辺", "山本"), ("陽子", "健", "美咲", "翔", "恵")
    for i in range(33):
        employee = Employee(name=f"{family[i % 7]} {given[i % 5]}", address=f"港区{i + 1}丁目", remote=i % 3 == 0)
        employee.hired, employee.department = date(2001 + i * 7 % 24, i % 12 + 1, i % 28 + 1), departments[i % 4]
        employee.skills = skills[i % 4 : i % 4 + 2]
        db.session.add(employee)
    for i in range(24):
        name = ("赤い", "青い", "白い", "黒い")[i // 6] + ("ペン", "ノート", "封筒", "椅子", "机", "電池")[i % 6]
        db.session.add(
            Supply(name=name, price=80.5 + i * 370 % 2900, quantity=i * 17 % 120 + 1, remarks="倉庫にあります。")
        )
    db.session.commit()


app = Flask(__name__)
app.config.update(
    APP_NAME="社内台帳",
    SECRET_KEY="local-benchmark-only",
    SQLALCHEMY_DATABASE_URI=f"sqlite:///{Path('site.db').absolute()}",
    SQLALCHEMY_TRACK_MODIFICATIONS=False,
    BABEL_DEFAULT_LOCALE="ja_JP",
    LANGUAGES={"ja_JP": {"flag": "jp", "name": "日本語"}},
)
db = SQLA(app)
with app.app_context():
    builder = AppBuilder(app, db.session, update_perms=SEEDING)
    db.create_all()
    view(Employee, "社員", ["name", "hired", "remote", "department"], ["address", "skills"])
    view(Department, "部署", ["name", "floor"])
    view(Skill, "スキル", ["name"])
    view(Supply, "備品", ["name", "price", "quantity"], ["remarks"])
    if SEEDING:
        seed()
if not SEEDING:
    serve(app, host="127.0.0.1", port=int(sys.argv[1]))
