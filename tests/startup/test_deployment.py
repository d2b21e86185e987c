"""The recipe in docs/deployment.md."""

import http.client
import re
import socket
import ssl
import subprocess
from urllib.parse import quote

from tests.support.daemons import Daemon, program
from tests.support.server import ROOT, Reply, Server, free_port

MANUAL = (ROOT / "docs/deployment.md").read_text(encoding="utf-8")
HOST = "touyou.example.org"


def test_djangos_deployment_check_is_clean_with_the_manuals_settings(tmp_path):
    settings = dict(re.findall(r"^(\w+_URL)=(\S+)$", MANUAL, re.MULTILINE))
    assert "no issues (0 silenced)" in Server(tmp_path, **settings).manage("check", "--deploy")


def nginx(folder, upstream, port):
    """The manual's configuration, with this test's ports and folder."""
    site = re.search(r"```nginx\n(.*?)```", MANUAL, re.DOTALL)[1]
    for theirs, ours in {
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "listen 443": f"listen 127.0.0.1:{port}",
        "127.0.0.1:8000": f"127.0.0.1:{upstream}",
        "/var/log/nginx": str(folder),
        "/etc/ssl/touyou": str(folder),
    }.items():
        site = site.replace(theirs, ours)
    spools = "".join(f"{kind}_temp_path spool;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    alone = "daemon off; master_process off; pid nginx.pid; events {}"
    (folder / "nginx.conf").write_text(f"{alone} http {{ access_log off; {spools}\n{site} }}")
    sign = f"req -x509 -newkey rsa:2048 -nodes -subj /CN={HOST} -keyout privkey.pem -out fullchain.pem"
    subprocess.run([program("openssl", "openssl"), *sign.split()], cwd=folder, check=True, capture_output=True)

    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    return Daemon([program("nginx", "nginx"), "-p", folder, "-c", "nginx.conf", "-e", "nginx.log"], is_listening)


def test_behind_nginx_forms_and_uploads_work_and_private_links_stay_out_of_the_logs(tmp_path):
    server, port = Server(tmp_path, TOUYOU_URL=f"https://{HOST}"), free_port()

    def request(method, path, body=None, **headers):
        trusting = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
        trusting.check_hostname = False
        connection = http.client.HTTPSConnection("127.0.0.1", port, context=trusting)
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request(method, path, body, {"Host": HOST, **headers})
        with connection.getresponse() as response:
            return Reply(response.status, response.headers, response.read())

    with nginx(tmp_path, server.port, port):
        with server:
            link = server.private_link
            assert "max-age" in request("GET", link).headers["Strict-Transport-Security"]
            request("GET", "/accounts/login/?next=" + quote(link, safe=""), Referer=f"https://{HOST}{link}")

            organizer, form = server.organizer, request("GET", "/accounts/login/")
            csrf = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', form.text)[1]
            signed_in = request(
                "POST",
                "/accounts/login/",
                f"csrfmiddlewaretoken={csrf}&username={organizer.username}&password={quote(organizer.password)}",
                Cookie=form.headers["Set-Cookie"].partition(";")[0],
                Origin=f"https://{HOST}",
                Content_Type="application/x-www-form-urlencoded",
            )
            assert signed_in.status == 302
            assert all("Secure" in cookie for cookie in signed_in.headers.get_all("Set-Cookie"))

            organizer_headers = {"Authorization": f"Token {organizer.token}", "Content_Type": "application/json"}
            event = '{"slug": "open", "name": "Open", "preset": "njfu"}'
            assert request("POST", "/api/v1/events/", iter([event.encode()]), **organizer_headers).status == 201
            large = '[{"players": [{"name": "Ann"}, {"name": "Bo"}]}]' + " " * 11_000_000
            assert request("POST", "/api/v1/events/open/teams/", large, **organizer_headers).status == 201
            refused = request("POST", "/api/v1/events/open/teams/?lang=en", large)
            assert (refused.status, "1 MB" in refused.text) == (413, True)
        assert request("GET", link).status == 502

    logs = "".join(path.read_text() for path in tmp_path.glob("*.log"))
    assert '"/k/***" 502' in logs
    assert link.strip("/").rpartition("/")[2] not in logs
