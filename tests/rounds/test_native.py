from tests.support.audit import PLAIN, audit
from tests.support.desktop import desktop_app
from tests.support.exported import outcomes
from tests.support.site import Answer, page

HOME = '<h1>Ledger</h1><nav><a href="export.html">Export</a></nav>'
EXPORT = """<h1>Export</h1><button onclick="fetch('{server}/sync', {{method: 'POST'}}); {defect}">Export all</button>"""


async def test_a_defect_in_an_attached_app_is_proved_and_the_app_stays_open(browser, serve, out, tmp_path):
    server = serve({"*": Answer("", 200, {"Access-Control-Allow-Origin": "*"})})
    (home := tmp_path / "index.html").write_text(page(HOME))
    export = tmp_path / "export.html"
    export.write_text(page(EXPORT.format(server=server.url, defect="ledger.rows.join()")))
    with desktop_app(browser[0], home.as_uri(), tmp_path / "profile") as app:
        run = await audit(app.address, out, persona=PLAIN, max_actions=4, allowed_hosts=server.host)

        assert [f["summary"] for f in run.findings if "ledger is not defined" not in f["summary"]] == []
        (finding,) = run.verified("no_console_errors")
        assert finding["evidence"]["repro_steps"] == [f"Go to {export.as_uri()}", 'Click button "Export all"']
        assert run.summary["surface"] == "native" and "main process" in run.report
        assert len(server.arrivals) == sum(request["host"] == server.host for request in run.requests) > 0
        assert list(outcomes(out / "repro", app.address).values()) == ["FAILED"]
        assert (app.process.poll(), app.windows()) == (None, [home.as_uri()])


async def test_what_is_not_a_debugging_port_is_refused_with_the_toolkits_named(serve, out):
    run = await audit(serve({"/": "<h1>A site</h1>"}).url, out, target="native", persona=PLAIN)
    assert run.summary["exitCode"] == 4
    assert "--remote-debugging-port" in run.summary["reason"] and "Tauri, Qt" in run.summary["reason"]
