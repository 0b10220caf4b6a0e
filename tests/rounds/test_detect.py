import pytest

from swarm.records.base import InputError
from swarm.rounds.detect import with_surface
from tests.support.audit import prepared

API = "openapi: 3.0.3\npaths: {/a: {}}\n"


def detect(folder, files, url="http://localhost:1", **settings):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return with_surface(prepared(url, "unused", **settings), folder)


@pytest.mark.parametrize(
    ("files", "surface"),
    [
        ({"package.json": '{"devDependencies": {"playwright": "1"}}', "openapi.yaml": API}, "web"),
        ({"a/b/swagger.yaml": API, "electron-builder.json": "{}"}, "api"),
        ({"a/b/c/openapi.yaml": API, "node_modules/x/openapi.json": API, "app": "a file"}, "all"),
        ({"electron-builder.json": "{}", "app/main.js": ""}, "native"),
        ({"pages/index.js": "", "Cargo.toml": "[package]"}, "web"),
        ({"wrangler.toml": ""}, "web"),
    ],
)
def test_the_first_marker_decides(tmp_path, files, surface):
    assert detect(tmp_path, files).surface == surface
    assert detect(tmp_path, files, target="Web").surface == "web"


def test_the_files_of_a_description_travel_with_the_run(tmp_path):
    files = {"my api/openapi.yaml": "openapi: 3.0.3\npaths: {/a: {$ref: ../é.yaml}}", "é.yaml": "get: {}"}
    assert list(detect(tmp_path, files).documents.values()) == [text.encode() for text in files.values()]


@pytest.mark.parametrize(
    ("files", "settings", "message"),
    [
        ({"Cargo.toml": 'tauri = "2"'}, {}, "shows a Tauri app"),
        ({"CMakeLists.txt": "find_package(Qt6)"}, {"target": "native"}, "shows a Qt app"),
        ({}, {"target": "native", "read_only": True}, "cannot be audited read-only"),
        ({"openapi.yaml": "openapi: 3.0.3\n\tpaths:"}, {}, "openapi.yaml is neither JSON nor YAML at line 2"),
        ({"openapi.yaml": API + "x: {$ref: gone.yaml}"}, {}, "Cannot read .*gone.yaml"),
        ({"openapi.yaml": API + f"x: {[{'$ref': f'{n}.yaml'} for n in range(501)]}"}, {}, "than 500 documents. Bundle"),
        ({}, {"openapi": "http://localhost:2/openapi.json"}, "allowed_hosts"),
        ({}, {"url": "openapi.yaml", "target": "api"}, "Give the API's address"),
    ],
)
def test_what_cannot_be_audited_is_refused_before_anything_is_sent(tmp_path, files, settings, message):
    with pytest.raises(InputError, match=message):
        detect(tmp_path, files, **settings)
