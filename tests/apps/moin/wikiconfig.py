from pathlib import Path
from typing import ClassVar

import moin
from moin.config import AclConfig, IndexStorageConfig
from moin.config.default import DefaultConfig
from moin.storage import create_mapping
from moin.utils import get_xstatic_module_path_map

EDITORS = AclConfig(before="", default="Known:read,write,create,destroy,admin All:read", after="", hierarchic=False)
NOBODY = AclConfig(before="All:", default="", after="", hierarchic=False)
NAMESPACES = {"": "default", "users": "users", "userprofiles": "userprofiles"}
STORE = f"stores:fs:{Path.cwd()}/wiki/data/%(backend)s/%(kind)s"


class Config(DefaultConfig):
    wikiconfig_dir = wiki_local_dir = str(Path.cwd())
    instance_dir = f"{wikiconfig_dir}/wiki"
    data_dir = f"{instance_dir}/data"
    index_storage = IndexStorageConfig(name="FileStorage", args=(f"{instance_dir}/index",), kwargs={})
    sitename = "Hilltop Observatory"
    interwikiname = "Hilltop"
    interwiki_map: ClassVar = {"Hilltop": "/", "Self": "/"}
    theme_default = "topside"
    default_root = "Home"
    root_mapping: ClassVar = {"users": "UserHome"}
    edit_locking_policy = None
    registration_only_by_superuser = True
    password_checker = None
    email_tracebacks = False
    results_per_page = 20
    user_defaults = DefaultConfig.user_defaults | {"results_per_page": 20}
    content_security_policy_report_only = ""
    namespaces, backends = NAMESPACES, dict.fromkeys(NAMESPACES.values(), STORE)
    acls: ClassVar = {"": EDITORS, "users": EDITORS, "userprofiles": NOBODY}
    namespace_mapping, backend_mapping, acl_mapping = create_mapping(STORE, namespaces, backends, acls)
    serve_files = get_xstatic_module_path_map(["font_awesome", "svgedit_moin", "pygments"])
    # The search page still asks for jQuery where earlier releases kept it.
    serve_files["jquery"] = str(Path(moin.__file__).parent / "static" / "js")


MOINCFG = Config
SECRET_KEY = "for-tests-only-and-long-enough"
